"""Feeds as files: their format and routes, on one server and in a cluster."""
import gzip
import http.client
import json
import math
import signal

import pytest

from fan import Fan
from harness import (PATIENCE, SECRET, VECTORS, Process, Server, assert_poses_match,
                     degrees_between, eventually, make_certificate, rows, run, token_for)
from live_game import CAMERAS, LiveGame
from segment_reader import bodies, fetch, follow, list_path, listed, unpack

CHASE = [VECTORS / "chase" / "trace.csv", "--config", VECTORS / "chase" / "cameras.toml"]


def watch(address, *flags):
    watcher = Process("watch", "--server", address, "--session", "s", "--feed", "program", *flags)
    watcher.wait_for("waiting for feed")
    return watcher


def parts(message, names="xyz"):
    return [getattr(message, name) for name in names]


def assert_same_frames(ours, theirs, millimetre=1e-3):
    for our, their in zip(ours, theirs, strict=True):
        assert (our.tick, our.time_us, our.shot, our.cut) == (
            their.tick, their.time_us, their.shot, their.cut)
        assert math.dist(parts(our.position), parts(their.position)) < millimetre
        assert degrees_between(parts(our.rotation, "xyzw"), parts(their.rotation, "xyzw")) < 0.01


@pytest.mark.both_forms
def test_a_reader_written_from_the_protocol_page_gets_what_the_stream_has(server):
    first = listed(server, "entities=1&axes=unreal")
    assert first["segments"] == [] and not first["ended"]
    fan = Fan(server, hello={"axes": "AXES_UNREAL"}, entities=True)
    server.publish("s", *CHASE, "--speed", "max")
    fan.wait_for_end()
    packs = [unpack(data) for data in follow(server, first["next"])]
    assert_same_frames(bodies(packs, "frame"), fan.all("frame"), millimetre=0.1)
    for our, their in zip(bodies(packs, "entity_frame"), fan.all("entity_frame"), strict=True):
        assert (our.tick, our.ids, our.stretches) == (their.tick, their.ids, their.stretches)
        assert math.dist(our.positions, their.positions) < 0.1
        assert degrees_between(our.rotations, their.rotations) < 0.01

    last = listed(server, "entities=1&axes=unreal")
    assert last["ended"]
    assert [(int(item["from_us"]), int(item["to_us"])) for item in last["segments"][:2]] == [
        (0, 980000), (1000000, 1980000)]
    start = unpack(fetch(server, packs[3].start)[1])
    assert [message.WhichOneof("body") for message in start.messages] == [
        "session_info", "entity_changes"]


@pytest.mark.both_forms
def test_watch_gets_each_session_of_a_name_from_its_first_frame_to_its_last(server):
    rendered = rows(run("render", *CHASE, "--feed", "program").stdout)
    for speed in ("max", 4):
        with watch(f"http://{server.http}") as watcher:
            server.publish("s", *CHASE, "--speed", speed)
            assert_poses_match(rows(watcher.finish()), rendered)


def test_watch_reads_segments_over_tls_and_a_draining_server_waits_for_it(tmp_path):
    cert, key = make_certificate(tmp_path, "server", "IP:127.0.0.1")
    with Server("--tls-cert", cert, "--tls-key", key) as server:
        with watch(f"https://{server.http}/", "--ca", cert) as watcher:
            server.publish("s", *CHASE, "--ca", cert, "--speed", "max")
            server.popen.send_signal(signal.SIGTERM)
            assert len(rows(watcher.finish())) == 301
        server.finish()


def test_every_node_serves_the_same_bytes_which_one_of_them_made(nodes):
    with LiveGame(nodes[0]):
        eventually(lambda: listed(nodes[1])["segments"])
        paths = {listed(node)["segments"][0]["path"] for node in nodes}
        assert len(paths) == 1
        assert len({fetch(node, *paths)[:2] for node in nodes}) == 1
        assert [node.metrics()["segments_made_total"] > 0 for node in nodes] == [False, True, False]


def test_a_spectator_goes_on_when_the_node_that_made_its_segments_is_killed(nodes):
    with LiveGame(nodes[0]) as game:
        eventually(lambda: listed(nodes[1])["segments"])
        with watch(f"http://{nodes[2].http}") as watcher:
            eventually(lambda: len(listed(nodes[1])["segments"]) > 2)
            nodes[1].kill()
            watcher.wait_for("is missing")
            end = game.sent
            game.client.send(end={})
            assert float(rows(watcher.finish())[-1]["time"]) > end - 0.5


def test_the_list_needs_a_token_and_a_segment_needs_only_its_path():
    with Server(env={"CAMDIRECTOR_SECRET": SECRET}) as server:
        def bearer(*args):
            return {"Authorization": f"Bearer {token_for(*args)}"}
        assert fetch(server, list_path())[0] == 401
        assert fetch(server, list_path(), bearer("spectator", "other"))[0] == 403
        assert fetch(server, list_path(), bearer("peer"))[0] == 403
        with LiveGame(server, token=token_for("publisher")):
            fan = bearer("spectator")
            eventually(lambda: listed(server, headers=fan)["segments"])
            _, body, headers = fetch(server, list_path(), fan)
            assert headers["Cache-Control"] == "public, max-age=1"
            assert "Authorization" in headers["Vary"]
            path = json.loads(body)["segments"][0]["path"]
            status, _, headers = fetch(server, path)
            assert status == 200 and headers["Cache-Control"].startswith("public, immutable")
            assert "Vary" not in headers and "Set-Cookie" not in headers
            guess = path[:-1] + ("0" if path[-1] != "0" else "1")
            assert [fetch(server, other)[0] for other in (guess, "/v1/segments/../x")] == [404] * 2
        denied = run("watch", "--server", f"http://{server.http}", "--session", "s",
                     "--feed", "program", status=1)
        assert "token" in denied.stderr


def test_segments_are_made_only_when_wanted_and_over_one_connection(server):
    with LiveGame(server):
        Fan(server).wait_until(1.5)
        assert server.metrics()["segments_made_total"] == 0
        connection = http.client.HTTPConnection(server.http, timeout=PATIENCE)
        connection.request("GET", list_path())
        path = json.load(connection.getresponse())["next"]
        socket = connection.sock
        for _ in range(2):
            connection.request("GET", path)
            assert connection.getresponse().read() is not None
            assert connection.sock is socket is not None


@pytest.mark.parametrize("path, status, cause", [
    (list_path(feed="nobody"), 404, "nobody"),
    (list_path("entities=1"), 403, "spectator_entities"),
    (list_path("game_data=1"), 403, "spectator_game_data"),
    (list_path("entites=1"), 400, "entites=1"),
    (list_path("level=yes"), 400, "1 or 0"),
    (list_path("axes=maya"), 400, "maya"),
    (list_path(feed="a.b"), 400, "a.b")])
def test_a_list_that_cannot_be_had_says_why(server, path, status, cause):
    with LiveGame(server, config="spectator_entities = false\n" + CAMERAS):
        Fan(server).wait_until(0)
        eventually(lambda: fetch(server, path)[0] == status and cause in server.get(path)[1])


def test_series_past_the_limit_are_refused():
    with Server("--max-segment-series", 1) as server:
        listed(server)
        status, body = server.get(list_path("events=1"))
        assert status == 503 and "--max-segment-series" in body


@pytest.mark.parametrize("address, cause", [
    ("http://{tcp}", "--http port"), ("http://{http}/elsewhere", "check the address"),
    ("http://{http}?x", "must be http://HOST")])
def test_watch_says_what_is_wrong_with_an_address(server, address, cause):
    address = address.format(tcp=server.tcp, http=server.http)
    assert cause in run("watch", "--server", address, "--session", "s", "--feed", "program",
                        status=1).stderr


def test_a_packed_stream_has_every_frame_and_its_subscribers_share_the_packs(server):
    plain = Fan(server)
    packed = [Fan(server, packed=True, batch=0.5) for _ in range(2)]
    server.publish("s", *CHASE, "--speed", 2)
    for fan in [plain, *packed]:
        fan.wait_for_end()
    assert packed[0].all("packed") == packed[1].all("packed") != []
    frames = bodies(map(unpack, packed[0].all("packed")), "frame")
    assert len(packed[0].all("frame")) <= 48, "only the first batch is plain"
    assert_same_frames(sorted(frames + packed[0].all("frame"), key=lambda frame: frame.tick),
                       plain.all("frame"))


def test_pages_are_compressed_for_those_who_take_gzip(server):
    plain = fetch(server, "/feed", {"Accept-Encoding": "gzip;q=0, br"})
    zipped = fetch(server, "/feed", {"Accept-Encoding": "br, gzip;q=0.8"})
    assert "Content-Encoding" not in plain[2] and zipped[2]["Content-Encoding"] == "gzip"
    assert gzip.decompress(zipped[1]) == plain[1]
