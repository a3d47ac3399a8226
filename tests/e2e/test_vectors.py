import re

import pytest

from harness import VECTORS, assert_poses_match, rows, run

MILLIMETRE = {"unreal": 0.1, "source": 1 / 25.4}


def expected(case):
    return rows((case / "expected.csv").read_text())


@pytest.mark.parametrize("case", sorted(VECTORS.iterdir()), ids=lambda case: case.name)
def test_render_matches(case):
    inputs = ["--inputs", case / "inputs.csv"] if (case / "inputs.csv").exists() else []
    done = run("render", case / "trace.csv", "--config", case / "cameras.toml", "--feed", "main",
               *inputs)
    assert_poses_match(rows(done.stdout), expected(case),
                       MILLIMETRE.get(case.name.split("-")[-1], 1e-3))
    # The classic group lets a member out of frame while it damps, and render says so.
    allowed = r"(warning: a target is out of frame .*\n)?" if "group" in case.name else ""
    assert re.fullmatch(allowed, done.stderr)


@pytest.mark.parametrize("speed", ["max", "4"])
@pytest.mark.both_forms
def test_chase_matches_through_serve_publish_and_watch(server, speed):
    case = VECTORS / "chase"
    with server.watch("race", "main") as watcher:
        server.publish("race", case / "trace.csv", "--config", case / "cameras.toml",
                       "--speed", speed)
        assert_poses_match(rows(watcher.finish()), expected(case))


@pytest.mark.both_forms
def test_a_watcher_gets_poses_in_its_own_axes(server):
    case = VECTORS / "chase-source"
    with server.watch("race", "program", "--axes", "godot") as watcher:
        server.publish("race", case / "trace.csv", "--config", case / "cameras.toml",
                       "--speed", "max")
        assert_poses_match(rows(watcher.finish()), expected(VECTORS / "chase-godot"))
