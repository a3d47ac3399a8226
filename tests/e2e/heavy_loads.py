"""Loads that are within every count limit, and more than a core can carry."""
import contextlib
import random
import socket
import threading
import time

from harness import eventually
from wire import ClientMessage, TcpClient, framed

COSTLY_ORBIT = "orbit.distance = 50\nwalls = { radius = 10, min_distance = 50 }"
MANY_MEMBERS = "[group]\n" + "".join(
    f"[[group.members]]\ntargets.tags = ['a{n}', 'b{n}', 'c{n}', 'd{n}']\n" for n in range(256))


def groups(count, foresight=6):
    cameras = "".join(
        f"[[cameras]]\nname = 'g{n}'\ngroup.yaw = {n}\nframing.foresight = {foresight}\n"
        for n in range(count))
    return f"delay = {foresight}\n{cameras}"


def overlapping_level(triangles):
    """A `set_level` whose triangles each span 200 m round the origin."""
    draw = random.Random(1)
    return {"vertices": [draw.uniform(-100, 100) for _ in range(9 * triangles)],
            "triangles": list(range(3 * triangles))}


class Listener:
    """Reads a client on a thread, and keeps what is not a frame."""

    def __init__(self, client):
        self.client = client
        self.errors, self.warnings, self.done = [], [], []
        self.frames = []  # (arrival time, tick)
        self._thread = threading.Thread(target=self._read, daemon=True)
        self._thread.start()

    def _read(self):
        try:
            while message := self.client.read():
                kind = message.WhichOneof("body")
                if kind == "frame":
                    self.frames.append((time.monotonic(), message.frame.tick))
                elif kind == "done":
                    self.done.append(message.done.sequence)
                elif kind in ("error", "warning"):
                    getattr(self, kind + "s").append(getattr(message, kind).message)
        except (OSError, ValueError):
            pass  # the server has gone

    def hang_up(self):
        with contextlib.suppress(OSError):
            self.client.socket.shutdown(socket.SHUT_RDWR)


def watcher(server, session, role="spectator", feed="program"):
    client = TcpClient(server.tcp, role, session)
    client.send(subscribe={"feed": feed})
    return Listener(client)


def open_cameras(server, session, toml, connections=20):
    """As many private cameras as each of those connections may have."""
    crowd = [Listener(TcpClient(server.tcp, "spectator", session)) for _ in range(connections)]
    for number in range(8):
        for fan in crowd:
            fan.client.send(open_camera={"name": f"own{number}", "toml": toml})
        eventually(lambda: all(len(fan.done) > number for fan in crowd))
    return crowd


class Swarm(Listener):
    """A publisher on a thread, whose entities all move in real time. `ahead` is how many seconds of
    play it sends at once as it starts, so that a delay has filled."""

    def __init__(self, server, session, config, entities, rate=20, ahead=0, level=None):
        super().__init__(TcpClient(server.for_games.tcp, "publisher", session,
                                   config={"toml": config}))
        self._sending = threading.Lock()
        self._stop = threading.Event()
        if level:
            self.send(set_level=level)
        ids = range(1, entities + 1)
        for entity in ids:
            self.send(spawn={"id": entity, "tags": ["player"]})
        # Repeating a few snapshots leaves Python little to do for each.
        self._snapshots = [ClientMessage() for _ in range(8)]
        for phase, message in enumerate(self._snapshots):
            message.snapshot.ids.extend(ids)
            message.snapshot.positions.extend(
                part for n in ids for part in (n % 64 + abs(phase - 4) / 10, 0, n // 64))
        self._streamer = threading.Thread(target=self._stream, args=(rate, ahead))
        self._streamer.start()

    def send(self, **message):
        with self._sending:
            self.client.send(**message)

    def _stream(self, rate, ahead):
        start, step = time.monotonic() - ahead, 0
        while not self._stop.wait(start + step / rate - time.monotonic()):
            message = self._snapshots[step % len(self._snapshots)]
            message.snapshot.time_us = round(step * 1e6 / rate)
            step += 1
            try:
                with self._sending:
                    self.client.socket.sendall(framed(message.SerializeToString()))
            except OSError:
                return  # the server has gone

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._stop.set()
        self._streamer.join()
