"""Traces in their owners' words give the poses of the same match in ours."""
import datetime
import math

import pytest

from harness import assert_poses_match, rows, run

CONFIG = """[[cameras]]
name = "main"
targets = { tags = ["player"] }
group = {}
"""
KICK_OFF = datetime.datetime(2026, 5, 30, 17, 0, tzinfo=datetime.timezone.utc)
# Frame at 25 Hz, team, shirt, and a place on the ground in metres.
MATCH = [(frame, team, 7, round(side * (5 + 3 * math.sin(frame / 20)), 2), round(frame / 10, 2))
         for frame in range(51) for team, side in [("Home", 1), ("Away", -1)]]


def table(header, row):
    return "\n".join([header, *(row(*item) for item in MATCH)]) + "\n"


OURS = table("time,entity,x,y,z,tags", lambda f, t, s, x, z: f"{f / 25},{t} {s},{x},0,{z},player")
THEIRS = table("Frame,Team,ShirtNo,posX,posY",
               lambda f, t, s, x, z: f"{f},{t},{s},{x * 100:.0f},{z * 100:.0f}")
THEIR_FLAGS = ["--columns", "time=Frame,entity=Team+ShirtNo,x=posX,y=posY", "--rate", 25,
               "--unit", 0.01, "--tags", "*=player"]


@pytest.fixture
def command(tmp_path):
    (tmp_path / "cameras.toml").write_text(CONFIG)

    def call(name, text, *flags, status=0):
        (tmp_path / "t.csv").write_text(text)
        return run(name, tmp_path / "t.csv", "--config", tmp_path / "cameras.toml", *flags,
                   status=status)
    return call


@pytest.fixture
def render(command):
    return lambda text, *flags, **status: command("render", text, "--feed", "main", *flags,
                                                  **status)


def poses_of(done, start=0):
    assert done.stderr == ""
    return [{**row, "time": round(float(row["time"]) - start, 5)} for row in rows(done.stdout)]


@pytest.mark.parametrize("text, flags", [
    (THEIRS, THEIR_FLAGS),
    (THEIRS, ["--columns", "TIME = frame", "--columns", "entity=team + shirtno, x=POSX, z=posY",
              *THEIR_FLAGS[2:]]),
    (OURS.replace("x,y,z", "x,z,y", 1), ["--columns", "y=z,z=y"]),
    (OURS.replace("tags", "Role"), ["--columns", "tags=Role"]),
    (OURS.replace(",0,", ",9,"), ["--columns", "y="]),
    (table("time,entity,x,y,tags", lambda f, t, s, x, z: f"{f * 40},{t} {s},{x},{z},player"),
     ["--rate", 1000]),
])
def test_other_columns_rates_and_units_give_the_same_poses(render, text, flags):
    assert_poses_match(poses_of(render(text, *flags)), poses_of(render(OURS)))


@pytest.mark.parametrize("form, start", [
    ("%Y-%m-%dT%H:%M:%S.%fZ", KICK_OFF.timestamp()),
    ("%Y-%m-%d %H:%M:%S.%f", KICK_OFF.timestamp()),
    ("%Y-%m-%dT%H:%M:%S.%f+02:00", KICK_OFF.timestamp() - 7200),
    ('"%Y%m%dT%H%M%S,%f-0130"', KICK_OFF.timestamp() + 5400),
    ("%H:%M:%S.%f", 17 * 3600)])
def test_iso_8601_times_work_as_they_are(render, form, start):
    text = table("time,entity,x,y,z,tags", lambda f, t, s, x, z: (
        f"{(KICK_OFF + datetime.timedelta(seconds=f / 25)).strftime(form)},{t},{x},0,{z},player"))
    assert_poses_match(poses_of(render(text), start), poses_of(render(OURS)))


@pytest.mark.parametrize("axes, up", [("godot", "y"), ("unreal", "z"), ("blender", "z")])
def test_two_coordinates_lie_on_the_ground_in_any_axes(render, axes, up):
    scale = 100 if axes == "unreal" else 1
    whole = table(f"time,entity,x,{up},{'z' if up == 'y' else 'y'},tags",
                  lambda f, t, s, x, z: f"{f / 25},{t} {s},{x * scale},0,{z * scale},player")
    assert_poses_match(poses_of(render(THEIRS, *THEIR_FLAGS, "--axes", axes)),
                       poses_of(render(whole, "--axes", axes)), millimetre=scale / 1000)


def test_publish_and_score_take_the_same_flags(command, render, server, tmp_path):
    with server.watch("s", "main") as watcher:
        command("publish", THEIRS, *THEIR_FLAGS, "--server", server.tcp, "--session", "s",
                "--speed", "max")
        assert_poses_match(rows(watcher.finish()), rows(render(OURS).stdout))

    def score(text, events, *flags):
        (tmp_path / "e.csv").write_text(events)
        return command("score", text, "--json", "--events", tmp_path / "e.csv", *flags).stdout

    ours = score(OURS, "time,kind,subject,importance\n1.2,goal,Home 7,1\n")
    assert '"key_events": 1' in ours.replace('":1', '": 1')
    # Events count frames under the trace's name for time, and seconds under ours.
    assert score(THEIRS, "Frame,Type,subject,importance\n30,goal,Home 7,1\n", *THEIR_FLAGS,
                 "--columns", "kind=Type") == ours
    assert score(THEIRS, "time,kind,subject,importance\n1.2,goal,Home 7,1\n", *THEIR_FLAGS) == ours


def test_a_log_of_one_thing_needs_no_entity_column(command):
    done = command("render", "time,x,y\n0,0,0\n1,2,0\n", "--columns", "entity=", "--tags",
                   "t=player", "--feed", "main")
    assert len(poses_of(done)) == 61


@pytest.mark.parametrize("text, flags, cause", [
    (THEIRS, [], 't.csv:1: the header has no column time, entity, x; it has "Frame", "Team", '
                 '"ShirtNo", "posX", "posY". Say which is which, as in --columns'),
    (THEIRS, ["--columns", "time=Frame,entity=Team,x=posX,y=pos_y"], "has no column pos_y; it has"),
    (THEIRS, THEIR_FLAGS[:2], "seems to count frames; give their rate with --rate"),
    (THEIRS, ["--columns", "time=Frame,entity=ShirtNo,x=posX,y=posY", "--rate", 25],
     "--columns entity=Team+Shirt"),
    (THEIRS, ["--columns", "time=Frame,entity=Team,x=posX,y=posX", "--rate", 25],
     'column "posX" would be both x and y'),
    (THEIRS, ["--columns", "time=Frame,entity=Team,x=posX", "--rate", 25],
     "no row has two other coordinates"),
    (OURS, ["--columns", "Frame=time"], "before each = write one of time, entity"),
    (OURS, ["--columns", "x"], "write each item as in x=posX"),
    (OURS, ["--columns", "x=y,x=z"], "names x twice"),
    (OURS, ["--columns", "time="], "leaves out time"),
    ("time,entity,x,y\n2026-02-30T10:00:00Z,a,0,0\n", [], "t.csv:2: time is"),
    ("time,entity,x,y\n30/05/2026 10:00:00,a,0,0\n", [], "ISO 8601"),
    ("time,entity,x,y\n12:30.5,a,0,0\n", [], "ISO 8601"),
    ("time,entity,x,y\n10:00:00Z,a,0,0\n10:00:01,a,0,0\n", [], "a zone in every row or in none"),
    ("time,entity,x,y\n10:00:00,a,0,0\n", ["--rate", 25], "leave out --rate"),
    ("time,entity,x,y,origin_share\n0,a,0,0,0.5\n", [], "a share of entity_height"),
])
def test_what_cannot_be_read_names_the_cause_and_the_flag(render, text, flags, cause):
    assert cause in render(text, *flags, status=1).stderr


@pytest.mark.parametrize("flag", ["--rate", "--unit", "--bridge-gaps"])
@pytest.mark.parametrize("value", ["nan", "-1", "25fps"])
def test_a_flag_needs_a_number_in_its_range(render, flag, value):
    assert flag in render(OURS, flag, value, status=2).stderr


@pytest.mark.parametrize("text, flags, words", [
    (OURS.replace("x,y,z", "x,y,posZ"), [], 'lie on the ground, but has a column "posZ"'),
    (OURS, ["--tags", "player=*"], '"player" in --tags is the first match for no entity'),
    (OURS.replace("Home 7", "HOME 7", 1), [], ':2: "HOME 7" has only this row'),
])
def test_a_doubtful_reading_gets_a_warning(render, text, flags, words):
    assert words in render(text, *flags).stderr


@pytest.mark.parametrize("scale, unit", [(100, 0.01), (0.01, 100)])
def test_data_in_another_unit_gets_a_warning_that_names_the_flag(render, scale, unit):
    text = "time,entity,x,y,z,tags\n" + "".join(
        f"{i / 10},p{k},{scale * (9 * k + 5 * math.sin(i / 12 + k))},0,"
        f"{scale * 5 * math.cos(i / 9)},player\n" for i in range(120) for k in range(4))
    assert "--unit" in render(text).stderr
    assert render(text, "--unit", unit).stderr == ""
