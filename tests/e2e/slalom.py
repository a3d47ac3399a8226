"""A match in which every step differs, so that a lost or doubled snapshot shows."""
import contextlib
import math

import pytest

from balancer import Balancer
from harness import Process
from live_game import CAMERAS

RATE = 20  # snapshots, and ticks, a second
STEP_US = 1_000_000 // RATE
WALL = "v -99 -9 50\nv 999 -9 50\nv 999 9 50\nv -99 9 50\nf 1 2 3 4\n"


def place(step):
    return [step / 4, 0, round(math.sin(step / 3), 4)]


def snapshot(step):
    return {"time_us": step * STEP_US, "ids": [1], "positions": place(step)}


def config(**settings):
    lines = [f"{key} = {value!r}" for key, value in {"tick_rate": RATE, **settings}.items()]
    return "\n".join(lines) + CAMERAS


class Slalom:
    """`ann` weaves for so many seconds, and passes a gate half way through each."""

    def __init__(self, folder, seconds, **settings):
        self.seconds = seconds
        self.steps = range(seconds * RATE + 1)
        files = {
            "trace.csv": ["time,entity,x,y,z", *(
                ",".join(map(str, [step / RATE, "ann", *place(step)])) for step in self.steps)],
            "events.csv": ["time,kind,subject,object,importance", *(
                f"{second + 0.5},gate-{second},ann,,0.5" for second in range(seconds))],
            "cameras.toml": [config(level="wall.obj", **settings)],
            "wall.obj": [WALL]}
        for name, lines in files.items():
            (folder / name).write_text("\n".join(lines))
        self.args = [folder / "trace.csv", "--events", folder / "events.csv",
                     "--config", folder / "cameras.toml"]

    @contextlib.contextmanager
    def published(self, nodes):
        """By the SDK, in real time, to the first of `nodes` that lives."""
        with Balancer(nodes) as self.balancer, Process(
                "publish", *self.args, "--server", self.balancer.tcp, "--session", "s") as game:
            yield game

    def assert_whole(self, fan, cuts=0):
        """For a fan with entities and events: every step and event, once and in order."""
        assert_whole(fan, self.steps, cuts)
        kinds = [aired.event.kind for aired in fan.all("event")]
        assert kinds == [f"gate-{second}" for second in range(self.seconds)]


def assert_one_stream(fan):
    """Up to the end, no tick or step came twice, and `ann` was where the game had her."""
    fan.wait_for_end()
    ticks = [frame.tick for frame in fan.all("frame")]
    assert ticks == sorted(set(ticks))
    times = [frame.time_us for frame in fan.live_frames()]
    assert times == sorted(set(times))
    assert [entities.tick for entities in fan.all("entity_frame")] == ticks
    for entities in fan.all("entity_frame"):
        assert list(entities.positions) == pytest.approx(place(entities.time_us // STEP_US),
                                                         abs=1e-3), entities


def assert_whole(fan, steps, cuts=0):
    assert_one_stream(fan)
    assert [frame.time_us / STEP_US for frame in fan.live_frames()] == list(steps)
    frames = fan.all("frame")
    changes = [frame.tick for last, frame in zip(frames, frames[1:]) if frame.shot != last.shot]
    assert [frame.tick for frame in frames[1:] if frame.cut] == changes
    assert len(changes) == cuts
