"""Judges of what a client draws, sample after sample."""
import math

from scene import microseconds, pixel_of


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
        methods = {method: self._methods.count(method) for method in sorted(set(self._methods))}
        report(f"{self._feed}, clock {self._error_us / 1000:+.0f} ms",
               f"{max(self._with):.4f} px at worst with the anchor, {max(self._without):.0f} "
               f"without; {methods}")


def judges_of(scene, descriptions):
    return [(ShotJudge if "shots" in each else AnchorJudge)(scene, **each) for each in descriptions]
