"""Small made-up inputs, each of a kind that has broken other camera tools."""
import json
import math
import re

import pytest

from fan import Fan
from harness import ROOT, assert_poses_match, degrees_between, numbers, rows, run

CASES = ROOT / "tests/cases"


def flags_of(case, *flags):
    config = [] if "--preset" in flags else ["--config", CASES / case / "cameras.toml"]
    return [CASES / case / "trace.csv", *config, *flags]


class Rendered:
    def __init__(self, case, *flags, feed="main"):
        done = run("render", *flags_of(case, *flags), "--feed", feed)
        self.warnings = done.stderr
        self.rows = rows(done.stdout)
        self.cuts = sum(row["cut"] == "1" for row in self.rows)
        self.places = [numbers(row, "x y z") for row in self.rows]
        self.rotations = [numbers(row, "qx qy qz qw") for row in self.rows]
        self.speeds = [60 * math.dist(*pair) for pair in zip(self.places, self.places[1:])]
        self.turns = [degrees_between(*pair) for pair in zip(self.rotations, self.rotations[1:])]
        self.trace = rows((CASES / case / "trace.csv").read_text())

    def with_subject(self):
        """Each pose's place and rotation, with the trace's row of the same time."""
        by_tick = {round(60 * float(row["time"])): row for row in self.trace}
        return [(self.places[tick], self.rotations[tick], row) for tick, row in by_tick.items()]

    def share_filled(self, above=0):
        """The most of a 60 degree frame that the point so far above the subject needs."""
        def share(place, rotation, row):
            point = [a - b for a, b in zip(numbers(row, "x y z"), place)]
            x, y, z = turned([point[0], point[1] + above, point[2]], inverse(rotation))
            return max(abs(x) * 9 / 16, abs(y)) / z / math.tan(math.pi / 6) if z > 0 else math.inf
        return max(share(*item) for item in self.with_subject())


def inverse(q):
    return [-q[0], -q[1], -q[2], q[3]]


def turned(v, q):
    def cross(a, b):
        return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
    t = [2 * part for part in cross(q, v)]
    return [a + q[3] * b + c for a, b, c in zip(v, t, cross(q, t))]


def test_held_samples_cause_no_cut_and_with_a_delay_no_stutter():
    delayed = Rendered("held-samples")
    assert delayed.cuts == 0 and delayed.warnings == ""
    assert delayed.speeds == pytest.approx([30] * 600, abs=0.01)
    assert Rendered("held-samples", "--set", "delay=0").cuts == 0


def test_noise_does_not_turn_the_camera_of_a_parked_car():
    shot = Rendered("noisy-heading")
    assert sum(shot.turns[180:]) < 30
    assert degrees_between(shot.rotations[0], shot.rotations[-1]) < 30


def test_a_phantom_ball_causes_no_cut_and_no_jump():
    for feed in ["program", "main"]:
        shot = Rendered("phantom-ball", "--preset", "football", feed=feed)
        assert shot.cuts == 0 and max(shot.speeds) < 5 and shot.warnings == ""


def test_sparse_rows_get_a_warning_whose_flag_bridges_them():
    warned = Rendered("sparse-rows", "--preset", "racing", feed="program").warnings
    assert re.search(r'at 20.0 s, "a" .* counts as absent.* --bridge-gaps 10 ', warned)
    bridged = Rendered("sparse-rows", "--preset", "racing", "--bridge-gaps", 10, feed="car-1")
    assert bridged.warnings == "" and bridged.cuts == 0
    assert bridged.speeds == pytest.approx([15] * 3600, abs=0.01)


@pytest.mark.parametrize("command", ["render", "score"])
def test_data_with_z_up_gets_a_warning_that_names_the_flag(command):
    flags = [command, *flags_of("z-up", "--preset", "football"), "--feed", "program"]
    assert "--axes" in run(*flags).stderr
    assert run(*flags, "--axes", "blender").stderr == ""


def test_a_vehicle_stays_upright_on_screen_through_a_loop():
    shot = Rendered("loop")
    assert 60 * max(shot.turns) < 180 and shot.cuts == 0 and shot.warnings == ""
    assert shot.share_filled() < 1
    for _, rotation, row in shot.with_subject():
        x, y, _ = turned(turned([0, 1, 0], numbers(row, "qx qy qz qw")), inverse(rotation))
        assert y > 0.8 and abs(x) < 1e-3


def test_a_rolling_ball_does_not_turn_the_camera():
    shot = Rendered("rolling-ball")
    assert sum(shot.turns) < 10 and min(y for _, y, _ in shot.places) > 0 and shot.warnings == ""
    warned = Rendered("rolling-ball", "--set", "cameras.main.heading=rotation").warnings
    assert re.search(r'at [\d.]+ s, camera "main" is under the floor.*heading = "travel"', warned)


def test_a_car_that_rolls_over_stays_in_frame():
    for shot in [Rendered("rollover"), Rendered("rollover", "--preset", "racing", feed="car-1")]:
        assert shot.share_filled() < 1 and min(y for _, y, _ in shot.places) > 0
        assert shot.cuts == 0 and sum(shot.turns) < 45 and shot.warnings == ""
    warned = Rendered("rollover", "--set", "cameras.main.heading=rotation").warnings
    assert re.search(r'camera "main" has its subject out of frame.*heading = "travel"', warned)


def test_a_fast_fall_stays_in_frame_or_gets_a_warning_that_names_framing(tmp_path):
    shot = Rendered("fast-fall")
    assert shot.share_filled(above=0.9) < 1 and shot.warnings == ""
    config = tmp_path / "orbit.toml"
    config.write_text('[[cameras]]\nname = "main"\norbit = {}\n')
    flags = ["render", CASES / "fast-fall/trace.csv", "--config", config, "--feed", "main"]
    assert re.search(r'at [\d.]+ s, camera "main" .*out of frame.*framing', run(*flags).stderr)
    assert run(*flags, "--set", "cameras.main.framing.safe_area=0.9").stderr == ""


@pytest.mark.parametrize("flags", [[], ["--set", "cameras.main.framing.foresight=0"]])
def test_poles_do_not_pull_the_camera_in(flags):
    shot = Rendered("poles", *flags)
    assert min(math.dist(place, numbers(row, "x y z"))
               for place, _, row in shot.with_subject()) > 6.5


def test_a_tiny_figure_gets_a_warning_and_with_its_height_stays_in_its_room(tmp_path):
    assert re.search(r'camera "main" is outside the level.*walls.radius, walls.sight_height',
                     Rendered("tiny").warnings)
    header, *lines = (CASES / "tiny/trace.csv").read_text().splitlines()
    trace = tmp_path / "trace.csv"
    trace.write_text("\n".join([header + ",entity_height", lines[0] + ",0.0875", *lines[1:]]))
    done = run("render", trace, "--config", CASES / "tiny/cameras.toml", "--feed", "main")
    assert done.stderr == "" and max(float(row["y"]) for row in rows(done.stdout)) < 0.15


def test_no_car_of_a_long_track_is_past_the_far_clip(server):
    fan = Fan(server, feed="overview", entities=True)
    server.publish("s", *flags_of("long-track", "--preset", "racing"), "--speed", "max")
    fan.wait("entity_frame", lambda frame: frame.time_us == 4_000_000)
    checked = 0
    for frame, cars in zip(fan.all("frame"), fan.all("entity_frame")):
        eye, q = frame.position, frame.rotation
        for i in range(0, len(cars.positions), 3):
            way = [a - b for a, b in zip(cars.positions[i:i + 3], [eye.x, eye.y, eye.z])]
            assert frame.near_clip < turned(way, [-q.x, -q.y, -q.z, q.w])[2] < frame.far_clip
            checked += 1
    assert checked >= 5 * 240


def test_score_counts_no_cut_in_a_fast_straight_flight():
    done = run("score", *flags_of("fast-jet"), "--feed", "main", "--json")
    assert json.loads(done.stdout)["cuts"] == 0 and done.stderr == ""


def test_a_quantised_level_loads(server):
    fan = Fan(server, feed="main", level=True)
    server.publish("s", *flags_of("quantised-level"), "--speed", "max")
    part = fan.wait("level_part")
    assert sorted(part.place.x + x for x in memoryview(part.corners).cast("f")[::3]) == [-9, 0, 9]


@pytest.mark.parametrize("case, flags, feed", [
    ("held-samples", [], "main"), ("noisy-heading", [], "main"), ("loop", [], "main"),
    ("phantom-ball", ["--preset", "football"], "main"), ("rollover", [], "main")])
def test_live_poses_are_those_of_render(server, case, flags, feed):
    with server.watch("s", feed) as watcher:
        server.publish("s", *flags_of(case, *flags), "--speed", "max")
        assert_poses_match(rows(watcher.finish()), Rendered(case, *flags, feed=feed).rows)


@pytest.mark.parametrize("case, flags, words", [
    ("z-up", ["--preset", "football"], "--axes"), ("tiny", [], 'camera "main" is outside')])
def test_a_publisher_is_warned_live(server, case, flags, words):
    assert words in server.publish("s", *flags_of(case, *flags), "--speed", 4).stderr
