"""A crew member and a spectator on each node, and what they must have been shown."""
import math
import time

from fan import LIVE, Fan
from harness import degrees_between, eventually, numbers
from match import EVENT_STEPS, PUBLIC_DELAY, STEP_US


class Watcher(Fan):
    def __init__(self, node, role):
        super().__init__(node, "program", role, entities=True, events=True, game_data=True)
        self.name = f"the {role} on {node.name}"
        self.node = node
        self.trusted_until = math.inf  # when its own node failed

    def trusted(self, kind):
        return [(at, body) for at, body in self.timed(kind) if at < self.trusted_until]

    def steps(self):
        return [(at, frame) for at, frame in self.trusted("frame") if frame.state == LIVE]

    def lag(self):
        """How long ago, less its game time, its last step came; s. It grows in a silence."""
        for _, message in reversed(self._heard):
            if message.frame.state == LIVE:
                return time.monotonic() - message.frame.time_us / 1e6
        return math.inf

    def longest_silence_between(self, start, end):
        times = [at for at, _ in self.steps()]
        return max((later - earlier for earlier, later in zip(times, times[1:])
                    if start < later and earlier < end), default=0)

    def assert_one_stream(self):
        """Even after its own node has failed."""
        for numbers_seen in ([frame.tick for frame in self.all("frame")],
                             [frame.time_us for frame in self.live_frames()]):
            assert numbers_seen == sorted(set(numbers_seen)), self.name

    def assert_every_step(self):
        steps = [frame.time_us // STEP_US for _, frame in self.steps()]
        assert_consecutive(steps, 1, f"steps of {self.name}")
        return steps

    def assert_whole(self):
        steps = self.assert_every_step()
        events = [aired.event.time_us // STEP_US for _, aired in self.trusted("event")]
        assert_consecutive(events, EVENT_STEPS, f"events of {self.name}")
        assert events == [] or events[0] - steps[0] < EVENT_STEPS >= steps[-1] - events[-1]
        data = [aired for _, aired in self.trusted("game_data")]
        assert_consecutive([aired.time_us // STEP_US for aired in data], 1, f"data of {self.name}")
        assert not any(aired.restart for aired in data[1:]), self.name
        assert data[-1].time_us // STEP_US >= steps[-1] - 1

    def strays_from(self, undisturbed):
        """The most, in metres and in degrees. Every cut must be the same."""
        metres = degrees = 0
        for _, frame in self.steps()[1:]:
            row = undisturbed[frame.time_us // STEP_US]
            assert frame.cut == (row["cut"] == "1"), (self.name, row)
            place, turn = frame.position, frame.rotation
            metres = max(metres, math.dist([place.x, place.y, place.z], numbers(row, "x y z")))
            degrees = max(degrees, degrees_between([turn.x, turn.y, turn.z, turn.w],
                                                   numbers(row, "qx qy qz qw")))
        return metres, degrees


def assert_consecutive(items, stride, what):
    breaks = [pair for pair in zip(items, items[1:]) if pair[1] - pair[0] != stride]
    assert not breaks, what


class Audience:
    def __init__(self, nodes):
        self.all = []
        self._usual_lags = {}
        for node in nodes:
            self.seat(node)
        self._usual_lags = {watcher.name: watcher.lag() for watcher in self.all}

    def present(self):
        return [watcher for watcher in self.all if watcher.trusted_until == math.inf]

    def seat(self, node):
        watchers = [Watcher(node, role) for role in ("crew", "spectator")]
        eventually(lambda: all(watcher.all("game_data") for watcher in watchers))
        self.all += watchers

    def excuse(self, node):
        """Its node is about to fail."""
        for watcher in self.present():
            if watcher.node is node:
                watcher.trusted_until = time.monotonic()

    def wait_for_calm(self):
        """Until all have been on time for so long that no stall is on its way to spectators."""
        def is_calm():
            nonlocal since
            if any(one.lag() > self._usual_lags[one.name] + 0.5 for one in self.present()):
                since = time.monotonic()
            return time.monotonic() - since > PUBLIC_DELAY + 0.5

        since = time.monotonic()
        eventually(is_calm)

    def assert_whole(self, match):
        """Returns how far any frame strayed from an undisturbed run's, in metres and degrees."""
        now = time.monotonic()
        last = max(frame.time_us for watcher in self.all for frame in watcher.live_frames()[-1:])
        undisturbed = match.undisturbed("program", last // STEP_US + 1)
        strays = []
        for watcher in self.all:
            watcher.trusted_until = min(watcher.trusted_until, now - 1)
            watcher.assert_one_stream()
            if len(watcher.steps()) > 1:
                watcher.assert_whole()
                strays.append(watcher.strays_from(undisturbed))
        metres, degrees = map(max, zip(*strays))
        assert metres < 0.05 and degrees < 0.5
        return metres, degrees
