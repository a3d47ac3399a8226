"""Judges what a camera could see, by the engine's own collision traces and the map's own cells."""
import math
import struct
import zipfile

import numpy

import arena
from logs import Aired, Feed, Kill, Log, Played, Vector
from probed import OUTPUT, game_server, wait_until

MOMENTS = (500, 150)  # ms before a kill
HEAD, CHEST, HEIGHT = 26, 8, 56  # The first two are above a player's position.
ASPECT = 16 / 9
Line = tuple[Vector, Vector]


def in_frame(camera: Aired, point: Vector) -> bool:
    """In the middle 90% of the frame, where a player would fill 8% or more of its height."""
    offset = [a - b for a, b in zip(point, camera.position)]
    ahead, left, up = (sum(a * b for a, b in zip(offset, camera.axis(*axis)))
                       for axis in ((1, 0, 0), (0, 1, 0), (0, 0, 1)))
    half_height = ahead * math.tan(math.radians(camera.fov / 2))
    return (ahead > 0 and abs(up) <= 0.9 * half_height and abs(left) <= 0.9 * ASPECT * half_height
            and HEIGHT >= 0.08 * 2 * half_height)


def sight_lines(kill: Kill, when: int, played: Played, camera: Aired) -> list[Line]:
    """From the camera to each living participant's head and chest, where those are in frame."""
    players = played.around(kill.map, when)[0]["players"]
    points = [[*player["position"][:2], player["position"][2] + height] for player in players
              if player["alive"] and player["number"] in (kill.killer, kill.victim)
              for height in (HEAD, CHEST)]
    return [(camera.position, point) for point in points if in_frame(camera, point)]


def trace(map_name: str, lines: list[Line]) -> list[bool]:
    """Whether each line is clear, in the stock game on that map, with nobody in it."""
    name = f"traces-{map_name}"
    path = OUTPUT / f"{name}.txt"
    path.write_text("".join(" ".join(map(str, [*start, *end])) + "\n" for start, end in lines))
    log: Log[dict] = Log(OUTPUT / f"{name}.jsonl", dict)
    stock = arena.GAME / "baseoa" / arena.module("qagame").name
    with game_server(name, f"{arena.map_commands(map_name, 0)}; trace_lines\n", stock,
                     PROBE_LINES=str(path)) as game:
        wait_until(lambda: any("clear" in row for row in log.rows()), game)
    clear = next(row["clear"] for row in log.rows() if "clear" in row)
    assert len(clear) == len(lines)
    return [flag == "1" for flag in clear]


def judge_kills(map_name: str, played: Played, feed: Feed) -> list[tuple[Kill, bool]]:
    """Whether a participant was in view at both moments before each kill that the director had."""
    lines: dict[int, list[list[Line]]] = {}
    kills = played.kills(map_name)
    for n, kill in enumerate(kills):
        cameras = [feed.on_air_at(map_name, kill.time - before) for before in MOMENTS]
        if not any(camera.taken or camera.replay for camera in cameras):
            lines[n] = [sight_lines(kill, kill.time - before, played, camera)
                        for before, camera in zip(MOMENTS, cameras)]
    clear = iter(trace(map_name, [line for moments in lines.values() for moment in moments
                                  for line in moment]))
    return [(kills[n], all([any([next(clear) for _ in moment]) for moment in moments]))
            for n, moments in lines.items()]


class Cells:
    """A map's division of space. A cell in a wall or outside the map belongs to no cluster."""

    def __init__(self, map_name: str) -> None:
        for package in sorted((arena.GAME / "baseoa").glob("*.pk3")):  # A later one overrides.
            with zipfile.ZipFile(package) as files:
                if f"maps/{map_name}.bsp" in files.namelist():
                    data = files.read(f"maps/{map_name}.bsp")

        def table(index: int, layout: str) -> list[tuple]:
            start, size = struct.unpack_from("<ii", data, 8 + 8 * index)
            return list(struct.iter_unpack(layout, data[start:start + size]))

        self._planes, self._nodes, self._cells = table(2, "<4f"), table(3, "<9i"), table(4, "<12i")

    def is_inside(self, point: Vector) -> bool:
        node = 0
        while node >= 0:
            plane, front, back = self._nodes[node][:3]
            *normal, distance = self._planes[plane]
            node = front if sum(a * b for a, b in zip(normal, point)) >= distance else back
        return self._cells[-node - 1][0] >= 0


class Level:
    """The triangles that the director takes for walls."""

    def __init__(self, parts: list) -> None:
        place = parts[0].place
        corners = numpy.frombuffer(b"".join(part.corners for part in parts), "<f4")
        self.triangles = corners.reshape(-1, 3, 3).astype(float) + [place.x, place.y, place.z]

    def count_escapes(self, start: Vector, directions: numpy.ndarray) -> int:
        """How many rays from one point meet no triangle."""
        a, b, c = (self.triangles - start).transpose(1, 0, 2)
        # A ray meets a triangle if it is inside the three planes through its start and the edges.
        facing = numpy.sign((numpy.cross(a, b) * c).sum(axis=1))[:, None]
        inside = [(facing * numpy.cross(p, q)) @ directions.T > 0
                  for p, q in ((a, b), (b, c), (c, a))]
        return int((~(inside[0] & inside[1] & inside[2]).any(axis=0)).sum())
