"""Judges of what a client draws, sample after sample."""
import math
import time

from scene import microseconds, pixel_of

TICK_RATE = 60  # Hz, in every case
MOST_SLEW = 0.051  # of the speed of play


class ShotJudge:
    """Each sample is of one of the shots, never between two, and each cut is marked once."""

    def __init__(self, scene, feed, shots):
        self._scene, self._feed, self._shots = scene, feed, shots
        self._seen = []

    @property
    def done(self):
        return len(set(self._seen)) == len(self._shots)

    def draw(self, sample, time_us):
        drawn = sample(feed=self._feed, time_us=time_us)
        fits = [n for n, shot in enumerate(self._shots) if self._scene.shows(drawn, shot)]
        assert fits, f"this sample is of no shot: {drawn}"
        if self._seen:
            assert drawn["cut"] == (fits[0] != self._seen[-1]), f"{drawn}"
        self._seen.append(fits[0])
        return drawn

    def conclude(self, report):
        assert self.done, f"only shots {set(self._seen)} were drawn"


class SmoothJudge(ShotJudge):
    """The same by the SDK's own clock, which must play for `smooth_for` seconds on end
    between frames and at an even speed. A busy machine only puts that off."""

    def __init__(self, scene, feed, shots, smooth_for):
        super().__init__(scene, feed, shots)
        self._wanted_ticks = smooth_for * TICK_RATE
        self._last = None  # tick, and the times just before and after it was sampled
        self._run = self._longest_run = 0  # ticks
        self._longest_wait = 0  # s between two samples
        self._methods = []

    @property
    def done(self):
        return super().done and self._longest_run >= self._wanted_ticks

    def draw(self, sample, time_us):
        before = time.monotonic()
        drawn = super().draw(lambda feed, time_us: sample(feed=feed), time_us)
        tick, after = drawn["exact_tick"], time.monotonic()
        last_tick, last_before, last_after = self._last or (tick, before, after)
        self._last = tick, before, after
        self._methods.append(drawn["method"])
        self._longest_wait = max(self._longest_wait, after - last_after)
        step = tick - last_tick
        even = ((before - last_after) * (1 - MOST_SLEW) <= step / TICK_RATE
                <= (after - last_before) * (1 + MOST_SLEW))
        # Only a shot's last tick is carried on, towards a cut that has arrived.
        between = drawn["method"] != "held" and drawn["margin_us"] >= 0
        self._run = self._run + step if even and between else 0
        self._longest_run = max(self._longest_run, self._run)
        if drawn["method"] == "interpolated":
            entity, = drawn["entities"]
            assert math.dist(entity["position"],
                             self._scene.position(entity["name"], drawn["time_us"])) < 1e-3
        return drawn

    def conclude(self, report):
        assert self._longest_run >= self._wanted_ticks, (
            f"{self._feed} had only {self._longest_run:.0f} smooth ticks on end, in "
            f"{counts_of(self._methods)}, sampled up to {self._longest_wait:.2f} s apart")
        super().conclude(report)
        report(f"{self._feed}, own clock",
               f"{self._longest_run / TICK_RATE:.1f} s smooth on end; {counts_of(self._methods)}")


class AnchorJudge:
    """With the anchor the subject keeps its place, though the clock is off; without, it strays."""

    done = True

    def __init__(self, scene, feed, entity, rate, clock_error, place, within, strays_without):
        self._scene, self._feed, self._entity, self._rate = scene, feed, entity, rate
        self._error_us, self._place = microseconds(clock_error), place
        self._within, self._strays = within, strays_without
        self._with, self._without, self._methods = [], [], []

    def draw(self, sample, time_us):
        position = self._scene.as_drawn(self._entity, time_us, self._rate)
        anchor = {"id": self._scene.entities[self._entity]["id"], "position": position}
        for errors, more in ((self._without, {}), (self._with, {"anchor": anchor})):
            drawn = sample(feed=self._feed, time_us=time_us + self._error_us, **more)
            errors.append(math.dist(pixel_of(position, drawn), self._place))
        assert self._with[-1] < self._within, f"{drawn}"
        self._methods.append(drawn["method"])
        return drawn

    def conclude(self, report):
        assert max(self._without) > self._strays, "the anchor had nothing to correct"
        report(f"{self._feed}, clock {self._error_us / 1000:+.0f} ms",
               f"{max(self._with):.4f} px at worst with the anchor, {max(self._without):.0f} "
               f"without; {counts_of(self._methods)}")


def data_of(step):
    """The game data of a step, in hex. It is not UTF-8, and has a zero in it."""
    return f"ff00{step:08x}"


class GameDataJudge:
    """By the SDK's own clock, game data comes whole, in order and never early, and the next one is
    there for `smooth_for` seconds on end. A busy machine only puts that off."""

    def __init__(self, scene, feed, smooth_for, game_data):
        self._feed, self._in_replay = feed, game_data == "replayed"
        self._wanted_ticks = smooth_for * TICK_RATE
        self._step = self._tick = None
        self._run = self._longest_run = 0  # ticks

    @property
    def done(self):
        return self._longest_run >= self._wanted_ticks

    def draw(self, sample, time_us):
        drawn = sample(feed=self._feed)
        for item in drawn["game_data"]:
            if item["restart"] or self._step is None:
                assert item["key"] or not item["restart"]
                self._step = int(item["data"][4:], 16) - 1
            self._step += 1
            assert item["data"] == data_of(self._step)
        if drawn["game_data"]:
            assert drawn["game_data"][-1]["time_us"] <= drawn["shown_time_us"], f"{drawn}"
        ahead = drawn.get("next_game_data")
        if ahead:
            assert ahead["time_us"] > drawn["shown_time_us"], f"{drawn}"
            assert self._step is None or ahead["data"] == data_of(self._step + 1), f"{drawn}"
        counts = ahead and self._tick and self._in_replay == bool(drawn.get("replay_time_us"))
        self._run = self._run + drawn["exact_tick"] - self._tick if counts else 0
        self._tick = drawn["exact_tick"]
        self._longest_run = max(self._longest_run, self._run)

    def conclude(self, report):
        assert self.done, f"the next game data was there for only {self._longest_run:.0f} ticks"


def counts_of(methods):
    return {method: methods.count(method) for method in sorted(set(methods))}


def judges_of(scene, descriptions):
    def kind_of(each):
        if "game_data" in each:
            return GameDataJudge
        if "smooth_for" in each:
            return SmoothJudge
        return ShotJudge if "shots" in each else AnchorJudge
    return [kind_of(each)(scene, **each) for each in descriptions]
