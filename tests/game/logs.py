"""Reads what the probes log, and what a feed airs. Times are in ms, and clocks in s."""
import bisect
import json
import socket
import threading
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Callable, Generic, Optional, TypeVar

from wire import TcpClient

Vector = list[float]
Row = TypeVar("Row")


class Log(Generic[Row]):
    """A file of lines of JSON that may still be growing."""

    def __init__(self, path: Path, parse: Callable[[dict], Row]) -> None:
        self.path, self._parse = path, parse
        self._rows: list[Row] = []
        self._read = 0

    def rows(self) -> list[Row]:
        if self.path.exists():
            with self.path.open("rb") as file:
                file.seek(self._read)
                text = file.read()
            whole = text[:text.rfind(b"\n") + 1]
            self._read += len(whole)
            self._rows += [self._parse(json.loads(line)) for line in whole.splitlines()]
        return self._rows


@dataclass
class Drawn:
    """One frame of a client. With no `map`, it drew only text."""
    clock: float  # as it began
    sounds: int
    bodies: list[tuple[str, Vector]]
    lines: list[str]  # from the top of the screen down
    map: str = ""
    time: int = 0
    position: Vector = field(default_factory=list)
    forward: Vector = field(default_factory=list)
    left: Vector = field(default_factory=list)
    fov: float = 0
    area: list[int] = field(default_factory=list)  # x, y, width and height, in pixels
    crosshair: bool = False
    held: list[Vector] = field(default_factory=list)  # the parts of a weapon in its holder's view
    corner: Optional["Drawn"] = None  # a second view, with the models and text that are its own

    @property
    def replay(self) -> bool:
        return "REPLAY" in self.lines


def lines_of(letters: list[dict]) -> list[str]:
    rows: dict[float, list[dict]] = {}
    for letter in sorted(letters, key=lambda letter: (letter["y"], letter["x"])):
        rows.setdefault(letter["y"], []).append(letter)
    return ["".join((" " if n and this["x"] - row[n - 1]["x"] > 1.2 * this["width"] else "") +
                    chr(this["letter"]) for n, this in enumerate(row)).strip()
            for row in rows.values()]


def parse_view(row: dict, models: list[dict], view: dict, marks: list[dict]) -> Drawn:
    return Drawn(row["clock"], row["sounds"],
                 [(item["legs"], item["position"]) for item in models if "legs" in item],
                 lines_of([item for item in marks if "letter" in item]),
                 crosshair=any("crosshair" in item for item in marks),
                 held=[item["position"] for item in models if "held" in item], **view)


def parse_drawn(row: dict) -> Drawn:
    """A view's models come before it, and its text after it."""
    items = row["items"]
    views = [n for n, item in enumerate(items) if "map" in item]
    if not views:
        return parse_view(row, [], {}, items)
    assert len(views) <= 2
    edges = [0, *views, len(items)]
    whole, *others = (parse_view(row, items[before:at], items[at], items[at:after])
                      for before, at, after in zip(edges, views, edges[2:]))
    whole.corner = others[0] if others else None
    return whole


@dataclass
class Kill:
    map: str
    time: int
    killer: int  # 1022 for the map itself, as by lava
    victim: int


class Played:
    """What the game server had: a row for each of its frames."""

    def __init__(self, path: Path) -> None:
        self._log: Log[dict] = Log(path, dict)
        self._by_map: dict[str, list[dict]] = {}
        self._sorted = 0

    def on(self, map_name: str) -> list[dict]:
        rows = self._log.rows()
        for row in rows[self._sorted:]:
            self._by_map.setdefault(row["map"], []).append(row)
        self._sorted = len(rows)
        return self._by_map.get(map_name, [])

    def around(self, map_name: str, when: float) -> tuple[dict, dict]:
        """The last frame at or before that time, and the next if there is one."""
        rows = self.on(map_name)
        index = bisect.bisect_right(rows, when, key=lambda row: row["time"])
        assert index > 0, f"{map_name} had not begun at {when} ms"
        return rows[index - 1], rows[min(index, len(rows) - 1)]

    def kills(self, map_name: str) -> list[Kill]:
        return [Kill(map_name, row["time"], *pair) for row in self.on(map_name)
                for pair in row["kills"]]


def turned(rotation: Vector, x: float, y: float, z: float) -> Vector:
    i, j, k, w = rotation
    a, b, c = 2 * (j * z - k * y), 2 * (k * x - i * z), 2 * (i * y - j * x)
    return [x + w * a + j * c - k * b, y + w * b + k * a - i * c, z + w * c + i * b - j * a]


@dataclass
class Aired:
    """One frame of a feed."""
    clock: float  # as it arrived
    map: str
    on_air: float
    shown: float
    shot: int
    position: Vector
    rotation: Vector
    fov: float
    camera: str
    taken: bool
    replay: bool
    hidden: int  # an id, or 0
    worth_showing: bool
    epoch: int
    subject: str

    def axis(self, x: float, y: float, z: float) -> Vector:
        """One of the camera's own directions, in the world. X is forward, Y left and Z up."""
        return turned(self.rotation, x, y, z)


class Feed:
    """A spectator in raw Protobuf, which shares no code with the client module."""

    def __init__(self, address: str, session: str, feed: str, role: str = "spectator") -> None:
        self.frames: list[Aired] = []
        self.events: list = []
        self.game_data: list = []
        self.levels: list[list] = []  # the parts of each
        self._client = TcpClient(address, role, session, axes="AXES_SOURCE")
        self._client.send(
            subscribe={"feed": feed, "events": True, "game_data": True, "level": True})
        self._thread = threading.Thread(target=self._read, daemon=True)
        self._thread.start()

    def _read(self) -> None:
        pinged = time.monotonic()
        while message := self._client.read():
            now = time.monotonic()
            if message.HasField("frame"):
                self._add(message.frame, now)
            elif message.HasField("event"):
                self.events.append(message.event)
            elif message.HasField("game_data"):
                self.game_data.append(message.game_data)
            elif message.HasField("level_part") and message.level_part.parts:
                if message.level_part.part == 0:
                    self.levels.append([])
                self.levels[-1].append(message.level_part)
            if now > pinged + 5:
                self._client.send(ping={})
                pinged = now

    def _add(self, frame, now: float) -> None:
        replay, place, turn = frame.HasField("replay"), frame.position, frame.rotation
        control = frame.DESCRIPTOR.fields_by_name["control"].enum_type.values_by_number
        self.frames.append(Aired(
            now, frame.epoch_label, frame.time_us / 1e3,
            (frame.replay if replay else frame).time_us / 1e3, frame.shot,
            [place.x, place.y, place.z], [turn.x, turn.y, turn.z, turn.w], frame.fov, frame.camera,
            control[frame.control].name == "CONTROL_TAKEN", replay, frame.hidden,
            frame.worth_showing, frame.epoch, frame.subject_name))

    def arrived_near(self, clock: float, seconds: float) -> list[Aired]:
        first, end = (bisect.bisect(self.frames, at, key=lambda frame: frame.clock)
                      for at in (clock - seconds, clock + seconds))
        return self.frames[first:end]

    def on_air_at(self, map_name: str, when: float) -> Optional[Aired]:
        return next((frame for frame in self.frames if frame.map == map_name
                     and frame.on_air >= when), None)

    def __enter__(self) -> "Feed":
        return self

    def __exit__(self, *error: object) -> None:
        self._client.socket.shutdown(socket.SHUT_RD)
        self._thread.join()
        self._client.close()
