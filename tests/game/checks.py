"""Compares frames that a client drew with what the game server had, and with what a feed aired."""
import itertools
import math
import re

import arena
from logs import Aired, Drawn, Feed, Played, Vector

# A player runs 16 units in one of the server's frames. The game rounds positions to whole units.
BODY_TOLERANCE = 4
FRAME_MS = 50
TICK_MS = 1000 / 60


def expected_places(before: dict, after: dict, elapsed: float, step: float) -> list[Vector]:
    """Between two frames; or, for a client that lacks the second, carried on from the first."""
    start, share = before["position"], elapsed / step if step else 0
    return [[a + share * (b - a) for a, b in zip(start, after["position"])],
            [a + min(elapsed, FRAME_MS) / 1000 * v for a, v in zip(start, before["velocity"])]]


def assert_players_in_place(frames: list[Drawn], played: Played) -> list[float]:
    """Each living player's own model is where the server had them. Returns the distances."""
    errors = []
    for frame in frames:
        before, after = played.around(frame.map, frame.time)
        later = {player["number"]: player for player in after["players"]}
        for player in before["players"]:
            then = later.get(player["number"], player)
            if not (player["alive"] and then["alive"] and player["teleport"] == then["teleport"]):
                continue
            places = expected_places(player, then, frame.time - before["time"],
                                     after["time"] - before["time"])
            model = player["model"].split("/")[0].lower()
            error = min((math.dist(place, body) for name, body in frame.bodies for place in places
                         if name.lower() == model), default=math.inf)
            assert error < BODY_TOLERANCE, (player, frame)
            errors.append(error)
    assert errors
    return errors


def corner_scores(frame: Drawn) -> list[int]:
    """The two boxes at the bottom right, without a limit that is written before them."""
    line = [line for line in frame.lines if re.fullmatch(r"[-\d ]+", line)][-1]
    return [int(number) for number in re.findall(r"-?\d+", line)][-2:]


def scoreboard(frame: Drawn) -> dict[str, int]:
    rows = (re.fullmatch(r"(-?\d+) \d+ \d+ (\w+)", line) for line in frame.lines)
    return {row[2]: int(row[1]) for row in rows if row and row[2] in arena.BOTS}


def scores_of(row: dict) -> dict[str, int]:
    return {player["name"]: player["score"] for player in row["players"]}


def assert_scores_of_the_time_shown(frames: list[Drawn], played: Played) -> None:
    assert frames
    for frame in frames:
        row = played.around(frame.map, frame.time)[0]
        if len(row["players"]) < 2:
            continue
        assert corner_scores(frame) == row["scores"], frame
        if board := scoreboard(frame):
            assert board == scores_of(row), frame


def has_camera_of(frame: Drawn, shot: list[Aired]) -> bool:
    """Past a shot's last frame, the library carries its motion on until the next shot's first."""
    def numbers(aired: Aired) -> Vector:
        return [*aired.position, *aired.axis(1, 0, 0), *aired.axis(0, 1, 0), aired.fov]

    poses = [numbers(aired) for aired in shot]
    if len(shot) > 1 and frame.time >= shot[-1].shown - 1:
        poses.append([2 * last - before for before, last in zip(*poses[-2:])])
    drawn = [*frame.position, *frame.forward, *frame.left, frame.fov]
    return all(min(aired) - slack <= got <= max(aired) + slack
               for got, aired, slack in zip(drawn, zip(*poses), [1] * 3 + [0.01] * 6 + [0.1]))


def assert_in_step_with(frames: list[Drawn], feed: Feed) -> None:
    """Each frame shows a time that the feed was airing as it was drawn, through that camera."""
    assert frames
    for frame in frames:
        aired = [each for each in feed.arrived_near(frame.clock, 1)
                 if each.map == frame.map and each.replay == frame.replay
                 and abs(each.shown - frame.time) <= 2 * TICK_MS + 1]
        shots = itertools.groupby(aired, lambda each: each.shot)
        assert any(has_camera_of(frame, list(shot)) for _, shot in shots), (frame, aired)


def assert_drawn_right(frames: list[Drawn], played: Played, feed: Feed) -> None:
    assert_in_step_with(frames, feed)
    assert_players_in_place(frames, played)
    assert_scores_of_the_time_shown(frames, played)


def assert_drawn_to_its_end(frames: list[Drawn], map_name: str, end: int, speed: int = 1) -> Drawn:
    """The last frame of the map stayed on screen until its end. `frames` has those of text too."""
    last = max(n for n, frame in enumerate(frames) if frame.map == map_name)
    on_screen_ms = 1000 * speed * (frames[last + 1].clock - frames[last].clock)
    assert end - frames[last].time < min(on_screen_ms + 250 * speed, 3000 * speed)
    return frames[last]
