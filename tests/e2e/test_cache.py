"""Spectators who read segments through nginx, and through a cache that spoils one."""
import contextlib
import http.server
import threading
import time

import pytest

from cache import Cache
from harness import (SECRET, VECTORS, Process, Server, assert_poses_match, eventually, rows, run,
                     token_for)
from live_game import CAMERAS, LiveGame
from segment_reader import bodies, fetch, follow, list_path, listed, unpack

CHASE = [VECTORS / "chase" / "trace.csv", "--config", VECTORS / "chase" / "cameras.toml"]


def watch(address):
    watcher = Process("watch", "--server", f"http://{address}", "--session", "s",
                      "--feed", "program")
    watcher.wait_for("waiting for feed")
    return watcher


def rendered():
    return rows(run("render", *CHASE, "--feed", "program").stdout)


def test_nothing_comes_through_the_cache_before_the_public_delay(server):
    with Cache(server) as cache:
        first = listed(cache)["next"]
        started = time.monotonic()
        with LiveGame(server, config="public_delay = 2\n" + CAMERAS):
            for _, data in zip(range(3), follow(cache, first)):
                age = time.monotonic() - started
                assert bodies([unpack(data)], "frame")[-1].time_us / 1e6 <= age - 2


def test_the_server_hears_one_request_for_a_segment_that_many_ask_for(server):
    with Cache(server) as cache, LiveGame(server):
        eventually(lambda: listed(server)["segments"])
        path = listed(server)["segments"][0]["path"]
        before = server.metrics()["segment_requests_total"]
        assert len({fetch(cache, path)[:2] for _ in range(20)}) == 1
        assert server.metrics()["segment_requests_total"] == before + 1
        assert cache.get("/feed")[0] == 200
        assert cache.get("/v1/sessions")[0] == 404


def test_the_cache_gives_nobody_the_list_that_another_token_got():
    with Server(env={"CAMDIRECTOR_SECRET": SECRET}) as server, Cache(server) as cache:
        listed(cache, headers={"Authorization": f"Bearer {token_for('spectator')}"})
        assert fetch(cache, list_path())[0] == 401


def test_a_spectator_loses_nothing_when_the_cache_restarts(server):
    with Cache(server) as cache, watch(cache.http) as watcher:
        with Process("publish", *CHASE, "--server", server.tcp, "--session", "s") as game:
            eventually(lambda: server.metrics()["segments_made_total"] >= 2)
            cache.kill()
            watcher.wait_for("trying again")
            cache.start()
            game.finish()
        assert_poses_match(rows(watcher.finish()), rendered())


@contextlib.contextmanager
def spoiling(server, spoil):
    """A proxy that passes on the third and fourth segments as `spoil` returns them."""
    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            status, body, headers = fetch(server, self.path)
            if status == 200 and self.path.startswith("/v1/segments/") and any(
                    frame.tick in (100, 150) for frame in bodies([unpack(body)], "frame")):
                status, body = spoil(body)
            self.send_response(status)
            self.send_header("Content-Type", headers["Content-Type"])
            self.end_headers()
            self.wfile.write(body)

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as proxy:
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        yield "%s:%d" % proxy.server_address
        proxy.shutdown()


@pytest.mark.parametrize("spoil, cause", [
    (lambda body: (200, body[:60] + bytes([body[60] ^ 1]) + body[61:]), "is damaged: .*checksum"),
    (lambda body: (200, body[:-20]), "is damaged: it is cut short"),
    (lambda body: (200, b"<html>Log in</html>"), "is damaged: it is not in gzip"),
    (lambda body: (404, b"gone"), "is missing: .*404")])
def test_a_bad_segment_is_named_and_skipped_with_a_cut(server, spoil, cause):
    with spoiling(server, spoil) as address, watch(address) as watcher:
        server.publish("s", *CHASE, "--speed", "max")
        got, whole = rows(watcher.finish()), rendered()
        watcher.wait_for(f"segment /v1/segments/\\S+ {cause}.*; skipping it")
    assert_poses_match(got, whole[:100] + whole[200:])
    assert got[100]["cut"] == "1"
