"""Prints a session's program and its game data, through the C library.

usage: spectator.py SESSION [HOST:PORT]
"""
import sys
import time
from ctypes import (CDLL, Structure, byref, c_bool, c_char_p, c_double, c_int32, c_int64, c_size_t,
                    c_uint32, c_uint64, c_void_p, sizeof, string_at)

LINK_ENDED, LINK_FAILED = 3, 4


class Sized(Structure):
    """The library uses only `size` bytes of a struct, so each may stop at its last needed field."""

    def __init__(self, **fields: object) -> None:
        super().__init__(size=sizeof(self), **fields)


class Options(Sized):
    _fields_ = [("size", c_size_t), ("role", c_int32), ("axes", c_int32), ("server", c_char_p),
                ("session", c_char_p)]


class Extras(Sized):
    _fields_ = [("size", c_size_t), ("game_data", c_bool)]


class Status(Sized):
    _fields_ = [("size", c_size_t), ("link", c_int32), ("code", c_int32), ("reason", c_char_p)]


class Frame(Sized):
    _fields_ = [("size", c_size_t), ("feed", c_char_p), ("epoch_label", c_char_p),
                ("epoch", c_uint32), ("shot", c_uint32), ("time_us", c_int64),
                ("shown_us", c_int64), ("tick", c_uint64), ("exact_tick", c_double),
                ("position", c_double * 3)]


class GameData(Sized):
    _fields_ = [("size", c_size_t), ("data", c_void_p), ("bytes", c_size_t), ("time_us", c_int64),
                ("epoch", c_uint32), ("key", c_bool), ("restart", c_bool)]


def main(session: str, server: str = "127.0.0.1:7710") -> None:
    lib = CDLL("libcamdirector.so.0")
    lib.camdirector_open.restype = c_void_p
    lib.camdirector_sample.restype = lib.camdirector_next_game_data.restype = c_bool
    options = Options(server=server.encode(), session=session.encode())
    client = c_void_p(lib.camdirector_open(byref(options)))
    lib.camdirector_subscribe(client, b"program", byref(Extras(game_data=True)))
    lib.camdirector_flush(client, 5000)
    print("waiting for the game", file=sys.stderr, flush=True)

    status, frame, data = Status(), Frame(), GameData()
    while status.link not in (LINK_ENDED, LINK_FAILED):
        time.sleep(0.1)
        lib.camdirector_get_status(client, byref(status))
        lib.camdirector_poll(client)
        if lib.camdirector_sample(client, b"program", None, byref(frame)):
            while lib.camdirector_next_game_data(client, byref(data)):
                print("restart" if data.restart else "data", string_at(data.data, data.bytes)[:16])
            print(f"{frame.epoch_label.decode()!r} at {frame.shown_us / 1e6:.2f} s:",
                  *(f"{part:.2f}" for part in frame.position))
    failure = status.reason.decode() if status.link == LINK_FAILED else None
    lib.camdirector_close(client)
    sys.exit(failure)


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) in (2, 3) else sys.exit(__doc__)
