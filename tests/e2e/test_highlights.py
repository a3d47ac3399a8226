"""The highlights command, on a small match made here."""
import math

import pytest

from harness import Server, degrees_between, numbers, rows, run

# Time, killer and victim. Ann and bo are red and blue in one yard, and cy and di in another.
KILLS = [(5, "bo", "ann"), (15, "ann", "bo"), (25, "cy", "di"), (35, "di", "cy"),
         (45, "ann", "bo"), (47, "ann", "bo")]


@pytest.fixture
def match(tmp_path):
    lines = ["time,entity,x,y,z,tags"]
    for step in range(1041):
        t = step / 20
        x, z = 4 * math.sin(t), 4 * math.cos(t)
        for red, blue, yard in (("ann", "bo", 0), ("cy", "di", 200)):
            lines += [f"{t},{red},{yard + x},0,{z},player|red",
                      f"{t},{blue},{yard - x},0,{-z},player|blue"]
    (tmp_path / "trace.csv").write_text("\n".join(lines))
    (tmp_path / "events.csv").write_text(
        "time,kind,subject,object,importance\n10,hit,cy,di,0.3\n"
        + "".join(f"{t},kill,{killer},{victim},0.8\n" for t, killer, victim in KILLS))
    return [tmp_path / "trace.csv", "--events", tmp_path / "events.csv", "--preset", "arena"]


def test_the_best_clips_are_a_run_of_kills_and_a_change_of_lead(match):
    clips = rows(run("highlights", *match, "--count", 2, "--list").stdout)
    assert [(clip["from"], clip["to"]) for clip in clips] == [("22.000", "26.500"),
                                                              ("42.000", "48.500")]
    assert clips[0]["reason"] == "kill: cy and di, red takes the lead"
    assert "3 in a row" in clips[1]["reason"]


def test_the_poses_have_game_times_and_a_cut_at_each_clip(match):
    poses = rows(run("highlights", *match, "--count", 99).stdout)
    assert [float(pose["time"]) for pose in poses if pose["cut"] == "1"] == [2, 12, 22, 32, 42]
    for time, killer, _ in KILLS:
        [pose] = [pose for pose in poses if float(pose["time"]) == time]
        assert abs(float(pose["x"]) - (200 if killer in ("cy", "di") else 0)) < 30


def test_a_reel_is_no_longer_than_asked(match):
    clips = rows(run("highlights", *match, "--seconds", 12, "--list").stdout)
    assert 7.5 < sum(float(clip["to"]) - float(clip["from"]) for clip in clips) <= 12


def test_a_recording_gives_the_same_reel_as_its_trace(match, tmp_path):
    with Server("--record", tmp_path / "kept") as server:
        server.publish("s", *match, "--speed", "max")
    [recording] = (tmp_path / "kept").iterdir()
    clips = run("highlights", *match, "--list").stdout
    assert run("highlights", recording, "--list").stdout == clips


def test_a_published_reel_shows_spectators_the_printed_poses(server, match):
    flags = ["highlights", *match, "--count", 2]
    printed = {round(float(pose["time"]) * 60): pose for pose in rows(run(*flags).stdout)}
    with server.watch("reel", "program") as watcher:
        done = run(*flags, "--session", "reel", "--server", server.tcp)
        assert "published 2 clips, 11.0 s in all" in done.stderr
        watched = rows(watcher.finish())
    assert len(watched) == pytest.approx(len(printed), abs=4)
    for pose in watched:
        filmed = printed[round(float(pose["time"]) * 60)]
        assert math.dist(numbers(pose, "x y z"), numbers(filmed, "x y z")) < 0.01
        assert degrees_between(*(numbers(row, "qx qy qz qw") for row in (pose, filmed))) < 0.1


@pytest.mark.parametrize("flags, status, cause", [
    (["--seconds", 2], 1, "no clip as short as --seconds"), (["--count", 0], 2, "--count"),
    (["--seconds", "nan"], 2, "not a number"), (["--list", "--session", "s"], 2, "excludes")])
def test_a_reel_that_cannot_be_made_says_why(match, flags, status, cause):
    assert cause in run("highlights", *match, *flags, status=status).stderr


def test_a_match_with_no_events_names_the_flag(match):
    assert "--events" in run("highlights", match[0], status=1).stderr
