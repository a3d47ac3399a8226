import json
import resource
import signal
import subprocess
from pathlib import Path

import pytest

from harness import ROOT, VECTORS, Server, assert_poses_match, eventually, rows, run
from live_game import LiveGame
from wire import TcpClient

TRACE, CONFIG = VECTORS / "chase/trace.csv", VECTORS / "chase/cameras.toml"
OTHER_CONFIG = VECTORS / "follow/cameras.toml"
KEPT = ROOT / "tests/recordings/format-1.camrec"


def render(*args, feed="program"):
    return rows(run("render", *args, "--feed", feed).stdout)


def only_file(folder):
    [path] = folder.glob("*.camrec")
    return path


@pytest.fixture(scope="module")
def recording(tmp_path_factory):
    folder = tmp_path_factory.mktemp("recordings") / "made/by/the/server"
    with Server("--record", folder) as server:
        with server.watch("race", "program") as watcher:
            server.publish("race", TRACE, "--config", CONFIG, "--speed", "max")
            watcher.finish()
    return only_file(folder)


def test_render_gives_what_was_watched_with_the_operators_actions(tmp_path):
    with Server("--record", tmp_path) as server:
        watchers = {feed: server.watch("s", feed) for feed in ["program", "behind"]}
        with LiveGame(server) as game:
            for after, path, body in [
                    (0.4, "take", {"camera": "wide"}),
                    (0.8, "replay", {"back": 0.3, "camera": "behind"}),
                    (1.2, "retarget", {"camera": "behind", "targets": {"ids": [2]}})]:
                eventually(lambda: game.sent > after and "LIVE" in server.get("/v1/sessions")[1])
                assert server.request("POST", f"/v1/sessions/s/{path}", json.dumps(body))[0] == 200
            eventually(lambda: '"bo"' in server.get("/v1/sessions/s/cameras")[1] and game.sent > 2)
        watched = {feed: watcher.finish() for feed, watcher in watchers.items()}
    for feed, table in watched.items():
        done = run("render", only_file(tmp_path), "--feed", feed)
        assert (done.stdout, done.stderr) == (table, "")
    assert sum(row["cut"] == "1" for row in rows(watched["program"])) >= 2


def test_another_config_shoots_the_match_again(recording):
    settings = ["--config", OTHER_CONFIG, "--set", "cameras.main.targets={}"]
    assert render(recording, *settings) == render(TRACE, *settings)
    change = ["--set", "cameras.main.chase.distance=9"]
    assert render(recording, *change) == render(TRACE, "--config", CONFIG, *change)


def test_from_and_to_choose_a_range_of_a_trace_or_a_recording(recording):
    whole = render(TRACE, "--config", CONFIG)
    part = [row for row in whole if 1 <= float(row["time"]) <= 2.5]
    assert render(TRACE, "--config", CONFIG, "--from", 1, "--to", 2.5) == part
    assert render(recording, "--from", 1, "--to", 2.5) == part
    for source in [TRACE, recording]:
        failed = run("render", source, "--feed", "program", "--from", 999, status=1)
        assert "has no tick in that range" in failed.stderr and not failed.stdout


def test_score_and_publish_take_a_recording(recording, server):
    assert run("score", recording, "--json").stdout == run("score", TRACE, "--config", CONFIG,
                                                           "--json").stdout
    with server.watch("again", "main") as watcher:
        server.publish("again", recording, "--speed", "max")
        assert_poses_match(rows(watcher.finish()), render(recording, feed="main"))


def test_inspect_writes_files_that_render_the_same(recording, tmp_path):
    trace, config = tmp_path / "trace.csv", tmp_path / "c.toml"
    summary = run("inspect", recording, "--trace", trace, "--config", config).stdout
    assert 'session   "race"' in summary and "state     ended" in summary
    assert_poses_match(render(trace, "--config", config), render(recording))
    for flag, kept in [("--trace", recording), ("--events", trace), ("--config", config)]:
        before = kept.read_bytes()
        assert "is not overwritten" in run("inspect", recording, flag, kept, status=1).stderr
        assert kept.read_bytes() == before


def test_format_1_opens_whole_for_good(tmp_path):
    assert render(KEPT) == rows((KEPT.parent / "program.csv").read_text())
    assert_poses_match(render(KEPT, feed="behind"), rows((KEPT.parent / "behind.csv").read_text()))
    late = render(KEPT, "--from", 7.5, feed="behind")
    assert late[0]["cut"] == "0"
    assert_poses_match(late, [row for row in render(KEPT, "--epoch", 1, feed="behind")
                              if float(row["time"]) >= 7.5])
    trace, events = tmp_path / "trace.csv", tmp_path / "events.csv"
    done = run("inspect", KEPT, "--trace", trace, "--events", events)
    assert "epoch 2" in done.stdout and "warning" not in done.stderr
    assert {row["entity"] for row in rows(trace.read_text())} == {"ann", "ann#2", "'=1+1"}
    assert events.read_text().splitlines()[1:] == ['2.000000,"goal, at last",ann,ann#2,0.9']


def test_exports_keep_an_epochs_last_event_ids_as_names_and_a_replays_entities(tmp_path):
    with Server("--record", tmp_path) as server:
        config = "replay_window = 20\n[[cameras]]\nname = 'a'\ntargets.ids = [7]\nfollow = {}"
        game = TcpClient(server.tcp, "publisher", unpaced=True, config={"toml": config})
        game.send(spawn={"id": 7, "name": "ann"})
        for kind, seconds in [("goal", 21), ("win", 1)]:
            for time in range(seconds):
                game.send(snapshot={"time_us": time * 10**6 + 1, "ids": [7],
                                    "positions": [time] * 3})
                if time == 18:
                    eventually(lambda: '"time_us":"18000000"' in server.get("/v1/sessions")[1])
                    server.request("POST", "/v1/sessions/s/replay", '{"back": 15}')
            game.send(snapshot={"time_us": seconds * 10**6 + 1})
            game.send(event={"kind": kind, "subject": 7})
            game.send(**{"end" if kind == "win" else "start_epoch": {}})
        server.wait_for("ended after")
        game.close()
    path = only_file(tmp_path)
    for epoch, kind in [(1, "goal"), (2, "win")]:
        trace, events, config = (tmp_path / (kind + end) for end in [".csv", "s.csv", ".toml"])
        run("inspect", path, "--epoch", epoch, "--trace", trace, "--events", events,
            "--config", config)
        [event] = rows(events.read_text())
        assert (event["kind"], event["subject"]) == (kind, "ann")
        assert render(trace, "--config", config)[-1]["subject"] == "ann"
    export = run("render", path, "--feed", "program", "--format", "gltf", "--from", 19, "--to", 20)
    [ann] = [node for node in json.loads(export.stdout)["nodes"] if node["name"] == "ann"]
    assert ann["translation"] == pytest.approx([-4, 4, 4], abs=0.05)


def test_after_kill_9_at_most_the_last_second_is_missing(tmp_path):
    with Server("--record", tmp_path) as server, LiveGame(server):
        fan = TcpClient(server.tcp, "spectator")
        fan.send(subscribe={"feed": "program"})
        while (seen := fan.next("frame").time_us / 1e6) < 3:
            pass
        server.popen.send_signal(signal.SIGKILL)
        server.finish(-signal.SIGKILL)
    done = run("render", only_file(tmp_path), "--feed", "behind")
    assert float(rows(done.stdout)[-1]["time"]) >= seen - 1
    assert "cut short" in done.stderr


def test_a_full_disk_is_logged_and_counted_and_the_recording_goes_on(tmp_path):
    def allow(size):
        resource.prlimit(server.popen.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    with Server("--record", tmp_path) as server:
        allow(20_000)
        with server.watch("s", "behind") as watcher:
            with LiveGame(server) as game:
                server.wait_for("its recording is losing data: .*File too large")
                assert server.metrics()["recording_lost_bytes_total"] > 0
                allow(resource.RLIM_INFINITY)
                server.wait_for("the recording goes on")
                resumed = game.sent
                eventually(lambda: game.sent > resumed + 2)
            watched = rows(watcher.finish())
    assert len(watched) > 60 * (game.sent - 0.2)
    done = run("render", only_file(tmp_path), "--feed", "behind")
    assert "lacks what the disk could not take" in done.stderr
    assert_poses_match(rows(done.stdout)[-1:], watched[-1:])


def test_what_cannot_be_used_is_refused_with_its_cause(recording, tmp_path):
    (tmp_path / "empty.camrec").touch()
    for args, words in [(["inspect", TRACE], "is not a recording"),
                        (["inspect", tmp_path / "none"], "No such file"),
                        (["render", tmp_path / "empty.camrec", "--feed", "a"], "not a recording"),
                        (["render", recording, "--feed", "a"], "the cameras are main"),
                        (["render", recording, "--feed", "main", "--to", "nan"], "take numbers"),
                        (["score", recording, "--events", TRACE], "has its own events"),
                        (["serve", "--record", TRACE, "--listen", "127.0.0.1:0", "--http",
                          "127.0.0.1:0"], "cannot write there")]:
        assert words in run(*args, status=1).stderr


@pytest.mark.parametrize("source", [
    [KEPT], [TRACE, "--config", CONFIG, "--from", 1], [VECTORS / "group/trace.csv", "--config",
                                                       VECTORS / "group/cameras.toml"]])
def test_the_gltf_export_is_valid_and_three_js_finds_the_camera(source, tmp_path):
    source = [*source, "--feed", "program"]
    (tmp_path / "out.gltf").write_text(run("render", *source, "--format", "gltf").stdout)
    poses = rows(run("render", *source).stdout)
    (tmp_path / "poses.json").write_text(json.dumps(poses))
    subprocess.run(["node", Path(__file__).parent / "check_gltf.mjs", tmp_path / "out.gltf",
                    tmp_path / "poses.json"], check=True)
