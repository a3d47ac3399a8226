import json
import re
import subprocess

import pytest

from cluster import serving
from harness import ROOT, SECRET, eventually, run, token_for
from live_game import CAMERAS, LiveGame


def call(server, method, path, body=None, token=None):
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    text = body if body is None or isinstance(body, str) else json.dumps(body)
    status, answer, _ = server.request(method, f"/v1/sessions{path}", text, headers)
    return status, json.loads(answer)


def tally_becomes(server, token=None, session="s", **wanted):
    eventually(lambda: wanted.items() <= call(server, "GET", f"/{session}/tally",
                                              token=token)[1].items())


@pytest.fixture
def game(server):
    with LiveGame(server) as running:
        tally_becomes(server, state="live")
        yield running


@pytest.mark.both_forms
def test_it_lists_sessions_and_cameras(server, game):
    with LiveGame(server, "a-later-one", "delay = 900"):
        sessions = call(server, "GET", "")[1]["sessions"]
        waiting = call(server, "GET", "/a-later-one/tally")[1]
    assert list(waiting) == ["program", "preview", "control", "subject", "state", "tick",
                             "camera_overview"]
    assert (waiting["state"], waiting["camera_overview"]) == ("waiting", "off")
    assert [(s["name"], s["delay"]) for s in sessions] == [("a-later-one", 900), ("s", 0)]
    assert sessions[0]["state"] == "FRAME_STATE_UNSPECIFIED" and "config" not in sessions[1]
    cameras = call(server, "GET", "/s/cameras")[1]["cameras"]
    assert [(c["name"], c["rig"], c["subject_name"], c["outputs"]) for c in cameras] == [
        ("behind", "follow", "ann", ["program"]), ("wide", "group", "", ["preview"])]


@pytest.mark.both_forms
def test_each_command_shows_in_the_flat_tally(server, game):
    for command, body, wanted in [
            ("take", None, dict(program="wide", preview="behind", control="taken")),
            ("take", {"camera": "behind", "duration": 60}, dict(camera_wide="program")),
            ("take", {"camera": "behind", "duration": 0}, dict(camera_wide="off", subject="ann")),
            ("retarget", {"camera": "behind", "targets": {"ids": [2]}}, dict(subject="bo")),
            ("release", None, dict(control="rules")),
            ("replay", {"back": 0, "speed": 0}, dict(control="replay")),
            ("stop_replay", None, dict(control="rules")),
            ("director", None, dict(control="director", program="")),
            ("hold", None, dict(control="held")),
            ("director", {"enabled": True}, dict(control="director"))]:
        status, answer = call(server, "POST", f"/s/{command}", body)
        assert (status, int(answer["tick"]) > 0) == (200, True), answer
        tally_becomes(server, **wanted)
    assert all(isinstance(value, str) for value in call(server, "GET", "/s/tally")[1].values())


@pytest.mark.both_forms
def test_a_take_outlasts_the_directors_patience(server):
    config = CAMERAS + "[[outputs]]\nname = 'program'\ndirector.resume_after = 0"
    with LiveGame(server, config=config):
        tally_becomes(server, control="director")
        tick = int(call(server, "POST", "/s/take", {"camera": "wide"})[1]["tick"])
        eventually(lambda: int(call(server, "GET", "/s")[1]["tick"]) > tick + 30)
        assert call(server, "GET", "/s/tally")[1]["program"] == "wide"


@pytest.mark.both_forms
def test_cameras_are_put_and_deleted_and_the_config_exports(server, game, tmp_path):
    assert call(server, "PUT", "/s/cameras/new", {"chase": {"distance": 9}})[0] == 200
    assert call(server, "DELETE", "/s/cameras/wide")[0] == 200
    assert call(server, "GET", "/s/config")[1]["cameras"][1]["chase"]["distance"] == 9
    camera = call(server, "GET", "/s/cameras/new")[1]
    camera["lens"]["fov"] = 20
    assert call(server, "PUT", "/s/cameras/new", camera)[0] == 200
    assert call(server, "GET", "/s/cameras/new") == (200, camera)
    assert camera["chase"]["distance"] == 9
    assert call(server, "PUT", "/s/cameras/each", {"slots": 2, "chase": {}})[0] == 200
    assert call(server, "GET", "/s/cameras/each-2")[1]["name"] == "each"
    (tmp_path / "c.toml").write_text(server.get("/v1/sessions/s/config.toml")[1])
    checked = run("check", tmp_path / "c.toml")
    assert "new: chase" in checked.stdout + checked.stderr


@pytest.mark.both_forms
def test_a_bad_request_gets_a_status_a_code_and_its_cause(server, game):
    for method, path, body, status, words in [
            ("POST", "/s/take", {"camera": "none"}, 404, "the cameras are behind, wide"),
            ("POST", "/s/take", {"camra": "wide"}, 400, "camra"),
            ("POST", "/s/take", "camera=wide", 400, "not a Take in JSON"),
            ("POST", "/other/take", None, 404, "there is no session"),
            ("GET", "/other/tally", None, 404, "there is no session"),
            ("GET", "/s/cameras/none", None, 404, "the cameras are behind, wide"),
            ("POST", "/s/cameras/wide", None, 405, "takes GET, PUT, DELETE"),
            ("GET", "/s/take", None, 405, "takes POST"),
            ("POST", "/s/tally", None, 405, "takes GET"),
            ("GET", "/s/nothing", None, 404, "start from /v1/sessions"),
            ("GET", "/%2e%2e/tally", None, 400, "session"),
            ("PUT", "/s/cameras/a", {"name": "b", "fly": {}}, 400, "but the body")]:
        got, error = call(server, method, path, body)
        assert (got, error["code"][:5]) == (status, "CODE_") and words in error["message"], path
    error = call(server, "PUT", "/s/cameras/a", {"chase": {"distance": -1}})[1]
    assert error["key"] == "camera.chase.distance"
    too_long = {"Content-Length": "1000000"}
    assert server.request("POST", "/v1/sessions/s/take", None, too_long)[0] == 413
    elsewhere = {"Origin": "https://example.com"}
    assert server.request("POST", "/v1/sessions/s/take", None, elsewhere)[0] == 403
    assert call(server, "GET", "/s/tally")[1]["control"] == "rules"


@pytest.mark.both_forms
def test_tokens_roles_and_the_public_delay_hold(form):
    with serving(form, env={"CAMDIRECTOR_SECRET": SECRET}) as server:
        tokens = {role: token_for(role) for role in
                  ["operator", "crew", "spectator", "publisher", "peer"]}
        with LiveGame(server, config="public_delay = 900\n" + CAMERAS, token=tokens["publisher"]):
            tally_becomes(server, tokens["crew"], state="live")
            for method, path, expected in [("GET", "/s/tally", [200, 200, 404, 200, 403]),
                                           ("GET", "/s/config", [200, 403, 403, 200, 403]),
                                           ("GET", "/s/cameras/wide", [200, 403, 403, 200, 403]),
                                           ("POST", "/s/take", [200, 403, 403, 403, 403]),
                                           ("POST", "/s/snap", [200, 403, 403, 403, 403])]:
                assert [call(server, method, path, token=t)[0] for t in tokens.values()] == expected
                assert call(server, method, path)[0] == 401
                assert call(server, method, path, token=token_for("operator", "other"))[0] == 403
            for role, session, count in [("crew", "*", 1), ("crew", "x", 0), ("spectator", "*", 0)]:
                listed = call(server, "GET", "", token=token_for(role, session))[1]["sessions"]
                assert len(listed) == count


@pytest.mark.both_forms
def test_the_manuals_curl_lines_work(server):
    lines = re.findall(r"(?m)^curl .*", (ROOT / "docs/http.md").read_text())
    assert len(lines) > 8
    with LiveGame(server, "final") as game:
        eventually(lambda: game.sent > 0.5)
        tally_becomes(server, session="final", state="live")
        for line in lines:
            subprocess.run(line.replace("curl ", "curl -sf --noproxy '*' "), shell=True, check=True,
                           env={"API": f"http://{server.http}/v1/sessions"}, capture_output=True)


def test_pages_come_with_a_policy_and_only_feeds_may_be_framed(server):
    for path in ["/", "/feed?session=s", "/overlay"]:
        status, page, headers = server.request("GET", path)
        assert (status, headers.get_content_type()) == (200, "text/html") and "<script" in page
        policy = headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy and ("frame-ancestors" in policy) == (path == "/")
    assert server.request("HEAD", "/")[:2] == (200, "")
    assert server.get("/../CMakeLists.txt")[0] == 404
