"""Measures 1,000 spectators of the OpenArena match that `./run game-test` recorded.

The server has one thread, on a core of its own. The recording is published to it in real time, once
for spectators of poses alone and once for spectators of its game data too."""
import argparse
import contextlib
import os
import resource
import select
import socket
import struct
import time
import zlib
from pathlib import Path

from trial import FLAGS, LOAD_CORE, SERVER_CORE, cpu_seconds, kilobytes, pinned

# `trial` puts these on the path.
from harness import BUILD, PATIENCE, ROOT, Process, Server
from wire import ServerMessage, connect, encode, framed, hello

CONFIG = ROOT / "examples" / "openarena" / "arena.toml"
CHECKERS = 4
SETTLING = 15  # s on air before the measuring starts, in which the bots join
GAME_FRAME_US = 50_000
STATE_BYTES = 237_196  # of the example's World
PING = framed(encode(ping={}))


class Checker:
    """Reads all that one spectator gets, and rebuilds the game's state from it."""

    def __init__(self) -> None:
        self.frames = self.states = 0
        self._unread = b""
        self._tick = self._epoch = self._time_us = None

    def take(self, received: bytes) -> None:
        self._unread += received
        while len(self._unread) >= 4:
            end = 4 + struct.unpack_from(">I", self._unread)[0]
            if len(self._unread) < end:
                return
            message = ServerMessage.FromString(self._unread[4:end])
            self._unread = self._unread[end:]
            assert message.WhichOneof("body") not in ("error", "warning", "close"), message
            if message.HasField("frame"):
                self._check_frame(message.frame)
            elif message.HasField("game_data"):
                self._check_data(message.game_data)

    def _check_frame(self, frame) -> None:
        assert self._tick in (None, frame.tick - 1), "a pose is missing"
        self._tick = frame.tick
        self.frames += 1
        if self._epoch == frame.epoch:
            assert 0 <= frame.time_us - self._time_us <= GAME_FRAME_US, "data is early or late"

    def _check_data(self, data) -> None:
        assert data.restart == (data.epoch != self._epoch), "only an epoch may restart the data"
        if not data.restart:
            assert data.time_us == self._time_us + GAME_FRAME_US, "data is missing or out of order"
        self._epoch, self._time_us = data.epoch, data.time_us
        if data.key:
            self._stream, self._state = zlib.decompressobj(), bytearray(STATE_BYTES)
        runs, read, at = self._stream.decompress(data.data[4:]), 0, 0
        while read < len(runs):
            at, count = at + runs[read], runs[read + 1]
            self._state[at:at + count] = runs[read + 2:read + 2 + count]
            read, at = read + 2 + count, at + count
        assert zlib.crc32(self._state).to_bytes(4, "little") == data.data[:4], "data is damaged"
        self.states += 1


class Crowd:
    """Spectators of `program`. The first few check what they get, and the rest only count it."""

    def __init__(self, server: Server, count: int, game_data: bool) -> None:
        self._sockets: dict[int, socket.socket] = {}
        self._poller = select.epoll()
        for _ in range(count):
            link = connect(server.tcp)
            link.sendall(framed(encode(hello=hello("spectator", "arena"))) +
                         framed(encode(subscribe={"feed": "program", "game_data": game_data})))
            link.setblocking(False)
            self._sockets[link.fileno()] = link
            self._poller.register(link, select.EPOLLIN)
        self.checkers = {number: Checker() for number in list(self._sockets)[::count // CHECKERS]}
        self.received = dict.fromkeys(self._sockets, 0)
        self._pinged = time.monotonic()

    def drain(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        while (now := time.monotonic()) < end:
            for number, _ in self._poller.poll(0.1):
                data = self._sockets[number].recv(1 << 16)
                assert data, "the server closed a spectator's connection"
                self.received[number] += len(data)
                if number in self.checkers:
                    self.checkers[number].take(data)
            if now > self._pinged + 10:
                self._pinged = now
                for link in self._sockets.values():
                    link.send(PING)
            time.sleep(0.02)  # Fewer and larger reads keep Python ahead of the server.

    def close(self) -> None:
        self._poller.close()
        for link in self._sockets.values():
            link.close()


def measure(recording: Path, spectators: int, seconds: float, game_data: bool) -> str:
    with Server(*FLAGS, **pinned(SERVER_CORE)) as server:
        empty = kilobytes(server)
        with contextlib.closing(Crowd(server, spectators, game_data)) as crowd, Process(
                "publish", recording, "--server", server.tcp, "--session", "arena",
                "--config", CONFIG):
            checkers = crowd.checkers.values()
            deadline = time.monotonic() + PATIENCE
            while not all(checker.frames for checker in checkers):
                assert time.monotonic() < deadline, "nothing has aired"
                crowd.drain(0.1)
            crowd.drain(SETTLING)
            before, cpu, start = dict(crowd.received), cpu_seconds(server), time.monotonic()
            crowd.drain(seconds)
            elapsed = time.monotonic() - start
            cpu, memory = cpu_seconds(server) - cpu, kilobytes(server) - empty
        server.messages = ""
    rates = [8e-3 * (crowd.received[number] - old) / elapsed for number, old in before.items()]
    assert min(rates) > 0.98 * max(rates), "some spectators got less than those that checked"
    due = 1e6 * seconds / GAME_FRAME_US
    assert all(each.states > due if game_data else each.states == 0 for each in checkers)
    return (f"| {'Poses and game data' if game_data else 'Poses'} | {cpu / elapsed:.1%} | "
            f"{sum(rates) / spectators:.0f} kbit/s | {sum(rates) / 1e3:.0f} Mbit/s | "
            f"{memory / 1e3:.1f} MB |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recording", nargs="?", type=Path,
                        default=BUILD / "game-test" / "match.camrec")
    parser.add_argument("--spectators", type=int, default=1000)
    parser.add_argument("--seconds", type=float, default=60)
    options = parser.parse_args()
    if not options.recording.exists():
        parser.error(f"there is no {options.recording}; ./run game-test leaves one")
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    os.sched_setaffinity(0, {LOAD_CORE})
    print(f"| {options.spectators} spectators of | CPU | Traffic for each | In all | Memory |\n"
          "|---|---|---|---|---|", flush=True)
    for game_data in (False, True):
        print(measure(options.recording, options.spectators, options.seconds, game_data))


if __name__ == "__main__":
    main()
