"""Compares frames that a client drew with what the game server had, and with what a feed aired.

A busy machine sometimes starves a client of data for a moment. It then carries on from the last
that it has, as it should. A frame like that must match that earlier moment, and there may be few.
No frame may match only a later moment."""
import itertools
import math
import re
from typing import Callable

import arena
from logs import Aired, Drawn, Feed, Played, Vector

# A player runs 16 units in one of the server's frames. The game rounds positions to whole units.
BODY_TOLERANCE = 4
EYE_REACH = 64  # An eye is 26 above its player's position, which may be a frame old.
FRAME_MS = 50
TICK_MS = 1000 / 60
MOST_STARVED_MS = 1000


def count_starved(frames: list[Drawn], matches: Callable[[Drawn, int], bool]) -> int:
    """`matches` takes a frame, and how many ms before it the client's data ended."""
    assert frames
    starved = [frame for frame in frames if not matches(frame, 0)]
    for frame in starved:
        assert any(matches(frame, lag) for lag in range(10, MOST_STARVED_MS, 10)), frame
    assert len(starved) <= 2 + len(frames) // 100, starved[:3]
    return len(starved)


def players_left_out(frame: Drawn, before: dict, after: dict) -> list[dict]:
    """The living players whose own model is not between its places in two of the server's frames;
    nor, for a client that lacks the second, carried on from the first."""
    elapsed, later = frame.time - before["time"], {p["number"]: p for p in after["players"]}
    share = min(1, elapsed / max(1, after["time"] - before["time"]))
    seconds = min(elapsed, FRAME_MS) / 1000
    left_out = []
    for player in before["players"]:
        then = later.get(player["number"], player)
        if not (player["alive"] and then["alive"] and player["teleport"] == then["teleport"]):
            continue
        start, model = player["position"], player["model"].split("/")[0].lower()
        places = [[a + share * (b - a) for a, b in zip(start, then["position"])],
                  [a + seconds * v for a, v in zip(start, player["velocity"])]]
        if not any(name.lower() == model and math.dist(place, body) < BODY_TOLERANCE
                   for name, body in frame.bodies for place in places):
            left_out.append(player)
    return left_out


def has_players_of(frame: Drawn, before: dict, after: dict) -> bool:
    """In both of its views. A player's own view lacks that player alone, who is at the camera."""
    left_out = players_left_out(frame, before, after)
    own = (frame.crosshair and len(left_out) == 1
           and math.dist(left_out[0]["position"], frame.position) < EYE_REACH)
    return (own or not left_out) and (not frame.corner
                                      or has_players_of(frame.corner, before, after))


def corner_scores(frame: Drawn) -> list[int]:
    """The two boxes at the bottom right, without a limit that is written before them."""
    line = [line for line in frame.lines if re.fullmatch(r"[-\d ]+", line)][-1]
    return [int(number) for number in re.findall(r"-?\d+", line)][-2:]


def scoreboard(frame: Drawn) -> dict[str, int]:
    rows = (re.fullmatch(r"(-?\d+) \d+ \d+ (\w+)", line) for line in frame.lines)
    return {row[2]: int(row[1]) for row in rows if row and row[2] in arena.BOTS}


def scores_of(row: dict) -> dict[str, int]:
    return {player["name"]: player["score"] for player in row["players"]}


def has_scores_of(frame: Drawn, row: dict) -> bool:
    return len(row["players"]) < 2 or (corner_scores(frame) == row["scores"]
                                       and scoreboard(frame) in ({}, scores_of(row)))


def assert_as_played(frames: list[Drawn], played: Played) -> int:
    """Each frame has the players and the scores of its time. Returns how many were starved."""
    def matches(frame: Drawn, lag: int) -> bool:
        before, after = played.around(frame.map, max(0, frame.time - lag))
        return has_players_of(frame, before, after) and has_scores_of(frame, before)

    return count_starved(frames, matches)


def has_camera_of(frame: Drawn, shot: list[Aired]) -> bool:
    """Past the last pose that it has of a shot, the library carries the motion on."""
    def numbers(aired: Aired) -> Vector:
        return [*aired.position, *aired.axis(1, 0, 0), *aired.axis(0, 1, 0), aired.fov]

    if frame.crosshair not in {bool(aired.hidden) for aired in shot}:
        return False
    poses = [numbers(aired) for aired in shot]
    if len(shot) > 1 and frame.time >= shot[-1].shown - 1:
        ticks = 1 + (frame.time - shot[-1].shown) / TICK_MS
        poses.append([last + ticks * (last - before) for before, last in zip(*poses[-2:])])
    drawn = [*frame.position, *frame.forward, *frame.left, frame.fov]
    return all(min(aired) - slack <= got <= max(aired) + slack
               for got, aired, slack in zip(drawn, zip(*poses), [1] * 3 + [0.01] * 6 + [0.1]))


def assert_as_aired(frames: list[Drawn], feed: Feed) -> int:
    """Each frame shows a time that the feed was airing within a second of its being drawn, through
    the camera of that time. Returns how many were starved."""
    def matches(frame: Drawn, lag: int) -> bool:
        aired = [each for each in feed.arrived_near(frame.clock, 1)
                 if each.map == frame.map and each.replay == frame.replay
                 and abs(each.shown - frame.time + lag) <= 2 * TICK_MS + 1]
        shots = itertools.groupby(aired, lambda each: each.shot)
        return any(has_camera_of(frame, list(shot)) for _, shot in shots)

    return count_starved(frames, matches)


def assert_in_own_eyes(frames: list[Drawn], played: Played, number: int) -> None:
    """That player's body is never drawn. While the player lives, the weapon is at the camera."""
    armed = 0
    for frame in frames:
        before, after = played.around(frame.map, frame.time)
        player, later = (next(each for each in row["players"] if each["number"] == number)
                         for row in (before, after))
        assert frame.crosshair
        if player["alive"] and later["alive"] and player["teleport"] == later["teleport"]:
            assert player in players_left_out(frame, before, after)
            armed += bool(frame.held) and math.dist(frame.held[0], frame.position) < EYE_REACH
    assert armed >= 10


def assert_drawn_right(frames: list[Drawn], played: Played, feed: Feed) -> None:
    assert_as_aired(frames, feed)
    assert_as_played(frames, played)


def assert_drawn_to_its_end(frames: list[Drawn], map_name: str, end: int, speed: int = 1) -> Drawn:
    """The last frame of the map stayed on screen until its end. `frames` has those of text too."""
    last = max(n for n, frame in enumerate(frames) if frame.map == map_name)
    on_screen_ms = 1000 * speed * (frames[last + 1].clock - frames[last].clock)
    assert end - frames[last].time < min(on_screen_ms + 250 * speed, 3000 * speed)
    return frames[last]
