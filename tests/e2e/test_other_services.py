"""Tokens that other backends mint, web pages from other origins, and a clone on Windows."""
import configparser
import subprocess
import time

import jwt
import pytest

from harness import ROOT, SECRET, Server, run

WITH_SECRET = {"CAMDIRECTOR_SECRET": SECRET}
PANEL = "https://panel.example.com"


def bearer(**claims):
    claims = {"role": "operator", "session": "*", "exp": time.time() + 600, **claims}
    return {"Authorization": "Bearer " + jwt.encode(claims, SECRET, "HS256")}


def test_a_token_from_a_backend_whose_clock_is_a_little_ahead_is_taken():
    with Server(env=WITH_SECRET) as server:
        assert server.get("/v1/sessions", bearer(nbf=time.time() + 30))[0] == 200
        status, said = server.get("/v1/sessions", bearer(nbf=time.time() + 300))
        assert status == 401 and "nbf" in said


def test_with_an_audience_a_token_for_another_service_is_refused():
    with Server("--audience", "cameras", env=WITH_SECRET) as server:
        for claims in [{}, {"aud": "chat"}, {"aud": ["chat"]}, {"aud": 7}]:
            status, said = server.get("/v1/sessions", bearer(**claims))
            assert status == 401 and "--audience" in said
        for audience in ["cameras", ["chat", "cameras"]]:
            assert server.get("/v1/sessions", bearer(aud=audience))[0] == 200
        own = run("token", "--role", "crew", "--session", "*", "--audience", "cameras",
                  env=WITH_SECRET).stdout.strip()
        assert server.get("/v1/sessions", {"Authorization": f"Bearer {own}"})[0] == 200


@pytest.mark.parametrize("env", [WITH_SECRET, {}])
def test_only_an_allowed_origin_may_read_the_api(env):
    origins = {"CAMDIRECTOR_ALLOW_ORIGIN":
               "http://other.example:8080,HTTPS://Panel.example.com:443/"}
    with Server(env={**env, **origins}) as server:
        status, _, headers = server.request("OPTIONS", "/v1/sessions/s/take", None,
                                            {"Origin": PANEL})
        assert (status, headers["Access-Control-Allow-Origin"]) == (204, PANEL)
        assert "Authorization" in headers["Access-Control-Allow-Headers"]
        for path, expected in [("/v1/sessions", 200), ("/v1/sessions/absent", 404)]:
            status, _, headers = server.request("GET", path, None, {"Origin": PANEL, **bearer()})
            assert (status, headers["Access-Control-Allow-Origin"]) == (expected, PANEL)
        status, _, headers = server.request("GET", "/v1/sessions", None,
                                            {"Origin": PANEL + ".evil.example", **bearer()})
        assert status == (200 if env else 403) and "Access-Control-Allow-Origin" not in headers


@pytest.mark.parametrize("flag, value, cause", [
    ("--allow-origin", "panel.example.com", "is not an origin"),
    ("--allow-origin", PANEL + "/show", "is not an origin"),
    ("--allow-origin", "*", "would let any web page run this server"),
    ("--audience", "cameras", "needs CAMDIRECTOR_SECRET"),
])
def test_a_flag_that_cannot_work_is_refused_with_the_cause(flag, value, cause):
    done = run("serve", "--listen", "127.0.0.1:0", "--http", "127.0.0.1:0", flag, value, status=1)
    assert cause in done.stderr


def test_a_clone_on_windows_keeps_the_line_ends_that_scripts_need(tmp_path):
    def git(*args):
        subprocess.run(["git", "-C", tmp_path, "-c", "core.autocrlf=true", *args], check=True,
                       capture_output=True)

    names = [".gitattributes", "run", "cmake/debian-packages.txt", "docker/runtime-packages.txt"]
    for name in names:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes((ROOT / name).read_bytes())
    git("init")
    git("add", ".")
    git("checkout-index", "--all", "--prefix=clone/")
    assert [name for name in names if b"\r" in (tmp_path / "clone" / name).read_bytes()] == []


def test_the_systemd_unit_outlasts_nats_and_hands_its_user_roots_keys():
    unit = configparser.ConfigParser(interpolation=None)
    unit.read(ROOT / "cmake/camdirector.service")
    assert unit["Unit"]["StartLimitIntervalSec"] == "0"
    assert unit["Service"].getfloat("RestartSec") >= 1
    name, folder = unit["Service"]["LoadCredential"].split(":")
    manual = (ROOT / "docs/deployment.md").read_text()
    assert folder in manual and f"/run/credentials/camdirector.service/{name}_" in manual
