"""What the server keeps for a crew: the past, the cue, patches, exports and late commands."""
import json
import tomllib

import pytest

from fan import Fan
from harness import Server, eventually, run
from live_game import CAMERAS, LiveGame
from wire import common


def call(server, method, path, body=None):
    status, answer, _ = server.request(method, f"/v1/sessions{path}",
                                       None if body is None else json.dumps(body))
    return status, json.loads(answer)


def events_in(server, query=""):
    return call(server, "GET", f"/s/events{query}")[1].get("events", [])


@pytest.mark.both_forms
def test_the_past_has_named_events_and_shots_until_they_leave_the_window(server):
    with LiveGame(server, config="replay_window = 3\n" + CAMERAS) as game:
        Fan(server).wait_until(0.1)
        assert call(server, "GET", "/s/events")[1]["events"] == []
        game.client.send(event={"kind": "<kill>", "subject": 1, "object": 2, "importance": 0.8})
        call(server, "POST", "/s/take", {"camera": "wide"})
        eventually(lambda: events_in(server))
        eventually(lambda: len(call(server, "GET", "/s/events")[1]["shots"]) > 1)
        past = call(server, "GET", "/s/events")[1]
        assert [(e["kind"], e["subject_name"], e["object_name"]) for e in past["events"]] == [
            ("<kill>", "ann", "bo")]
        assert [(s["output"], s["camera"]) for s in past["shots"]] == [("program", "behind"),
                                                                       ("program", "wide")]
        eventually(lambda: not events_in(server))


@pytest.mark.both_forms
def test_spectators_learn_nothing_of_the_past_before_their_delay(server):
    with LiveGame(server, config="public_delay = 2\n" + CAMERAS) as game:
        Fan(server).wait_until(0.1)
        game.client.send(event={"kind": "kill", "subject": 1})
        eventually(lambda: events_in(server, "?role=crew"))
        [event] = events_in(server)
        while not (past := call(server, "GET", "/s/events?role=spectator")[1])["events"]:
            assert int(past["time_us"]) <= int(event["time_us"]) + 50_000
        assert int(past["time_us"]) >= int(event["time_us"])
        assert call(server, "GET", "?role=spectator")[1]["sessions"][0]["delay"] == 2
        assert call(server, "GET", "/s/config?role=crew")[0] == 403
        assert call(server, "GET", "/s?role=operator")[0] == 400


@pytest.mark.both_forms
def test_every_operator_is_told_the_cue_and_the_restrictions_and_the_crew_is_not(server):
    with LiveGame(server, config=CAMERAS + "[[outputs]]\nname = 'program'\ndirector = {}"):
        first, crew = Fan(server, role="operator"), Fan(server, role="crew")
        first.wait_until(1)
        first.command(cue={"back": 0.5, "subject_name": "bo"})
        done = first.command(restrict={"exclude": {"names": ["ann"]}})
        second = Fan(server, role="operator")
        info = second.wait("session_info", lambda info: info.restrictions)
        assert (info.cue.subject, info.restrictions[0].exclude.names) == (2, ["ann"])
        crew.wait("frame", lambda frame: frame.tick > done.tick)
        assert not any(info.HasField("cue") for info in crew.all("session_info"))
        assert call(server, "POST", "/s/play_cue", {"number": info.cue_number + 1})[0] == 409
        second.command(play_cue={"number": info.cue_number})
        first.wait("frame", lambda frame: frame.replay.from_us == info.cue.from_us)


@pytest.mark.both_forms
def test_a_command_that_comes_after_its_last_tick_has_no_effect(server):
    with LiveGame(server):
        operator = Fan(server, role="operator")
        tick = operator.wait_until(0.5).tick
        operator.send(take={"camera": "wide"}, last_tick=tick - 1)
        assert operator.wait("error").code == common.CODE_TOO_LATE
        done = operator.command(hold={}, last_tick=tick + 10**6)
        assert operator.wait("frame", lambda frame: frame.tick >= done.tick).camera == "behind"


@pytest.mark.both_forms
def test_a_patch_changes_only_its_keys_and_null_resets_one(server):
    with LiveGame(server):
        Fan(server).wait_until(0.1)
        path = "/s/cameras/behind"
        usual = call(server, "GET", path)[1]
        for body in ({"follow": {"distance": 3, "minHeight": 1}}, {"lens": {"fov": 30}}, {},
                     {"follow": {"distance": None}}):
            assert call(server, "PATCH", path, body)[0] == 200
        usual["lens"]["fov"], usual["follow"]["min_height"] = 30, 1
        assert call(server, "GET", path)[1] == usual
        status, error = call(server, "PATCH", path, {"lens": {"fov": 900}})
        assert (status, error["key"]) == (400, "camera.lens.fov")
        for body in (None, {"lense": None}):
            assert call(server, "PATCH", path, body)[0] == 400
        assert call(server, "PATCH", "/s/cameras/gone", {})[0] == 404


def test_an_export_names_the_level_and_keeps_a_flown_camera_where_it_is(tmp_path):
    level = tmp_path / "my map.obj"
    level.write_text("v 0 -5 0\nv 9 -5 0\nv 0 -5 9\nf 1 2 3\n")
    config = CAMERAS + "[[cameras]]\nname = 'flown'\nfly.position = [1, 2, 3]"
    with Server("--level", level) as server, LiveGame(server, config=config):
        operator = Fan(server, "flown", "operator")
        operator.wait_until(0.1)
        operator.send(steer={"camera": "flown", "move_y": 1, "turn_yaw": 40})
        steered = operator.wait("frame", lambda frame: frame.position.y > 2)
        rest = operator.wait_until(steered.time_us / 1e6 + 1).position
        text = server.request("GET", "/v1/sessions/s/config.toml")[1]
    exported = tomllib.loads(text)
    assert exported["level"] == str(level)
    assert exported["cameras"][2]["fly"] == {"position": pytest.approx([1, rest.y, 3], abs=1e-3),
                                             "yaw": 40}
    (tmp_path / "export.toml").write_text(text)
    assert "The level has 1 triangles" in run("check", tmp_path / "export.toml").stdout


def test_an_operator_who_comes_late_can_read_the_warnings_and_the_load(server):
    with LiveGame(server, config="[[cameras]]\nname = 'a'\ntargets.tags = ['none']\nchase = {}"):
        eventually(lambda: call(server, "GET", "/s")[1].get("warnings"))
        status = call(server, "GET", "/s")[1]
        assert '"a"' in status["warnings"][0]["message"] and status["load"] > 0
        assert call(server, "GET", "/s?role=spectator")[1]["warnings"] == []
