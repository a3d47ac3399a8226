import re
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest

from harness import BUILD, VECTORS, Process, Server, rows, run
from wire import TcpClient, common

TRACE = VECTORS / "chase" / "trace.csv"
CONFIG = VECTORS / "chase" / "cameras.toml"


def test_check_lists_the_cameras_or_names_the_fault(tmp_path):
    assert "main: chase" in run("check", CONFIG).stdout
    bad = tmp_path / "bad.toml"
    bad.write_text(CONFIG.read_text() + "half_live = 1\n")
    assert run("check", bad, status=1).stderr.startswith(f'{bad}:11: unknown key "half_live"')


def test_check_prints_a_config_that_renders_as_its_overrides_did(tmp_path):
    level, tuned = tmp_path / "it's a \"wall\".obj", tmp_path / "tuned.toml"
    level.write_text("v -99 -9 -3\nv 99 -9 -3\nv 0 99 -3\nf 1 2 3\n")
    overrides = ["--set", "cameras.main.chase.distance=9", "--level", level]
    tuned.write_text(run("check", CONFIG, *overrides, "--print").stdout)
    assert "The level has 1 triangles" in run("check", tuned).stdout
    saved, given, untuned = (run("render", TRACE, "--feed", "main", "--config", *args).stdout
                             for args in ([tuned], [CONFIG, *overrides], [CONFIG]))
    assert saved == given != untuned


def test_publish_warns_that_overrides_alone_replace_the_servers_config(server):
    flags = ["--speed", "max", "--set", "buffer=0.1"]
    assert "replaces the server's config" in server.publish("a", TRACE, *flags).stderr
    assert "warning" not in server.publish("b", TRACE, *flags, "--config", CONFIG).stderr


@pytest.mark.parametrize("args, cause", [
    (["render", "missing.csv", "--feed", "program"], "missing.csv: cannot be read: No such file"),
    (["render", VECTORS, "--feed", "program"], "cannot be read"),
    (["render", TRACE, "--feed", "main"], 'no camera "main"; the cameras are overview'),
    (["render", TRACE, "--feed", "program", "--inputs", VECTORS / "fly" / "inputs.csv"],
     'inputs.csv:2: there is no camera "main"'),
    (["publish", TRACE, "--session", "s", "--speed", "fast"], "--speed"),
    (["serve", "--listen", "7710"], "HOST:PORT"),
])
def test_a_failure_names_its_cause_and_prints_no_table(args, cause):
    done = run(*args, status=1)
    assert cause in done.stderr
    assert done.stdout == ""


def test_render_warns_of_a_target_that_matches_nothing():
    done = run("render", TRACE, "--config", CONFIG, "--feed", "main",
               "--set", "cameras.main.targets.tags=heor")
    assert 'tag "heor", which matches no entity' in done.stderr


def test_with_no_config_program_frames_every_entity():
    table = rows(run("render", VECTORS / "group" / "trace.csv", "--feed", "program").stdout)
    assert len(table) == 361
    assert len({row["x"] for row in table}) > 100


def test_a_publisher_with_no_config_gets_the_servers_and_its_axes():
    case = VECTORS / "group-unreal"
    with Server(env={"CAMDIRECTOR_CONFIG": str(case / "cameras.toml")}) as server:
        with server.watch("s", "main") as watcher:
            server.publish("s", case / "trace.csv", "--speed", "max")
            assert watcher.finish() == run("render", case / "trace.csv", "--feed", "main",
                                           "--config", case / "cameras.toml").stdout


def test_many_sessions_run_side_by_side_on_several_threads():
    def broadcast(number):
        flags = ["--config", CONFIG, "--set", f"cameras.main.chase.distance={number + 2}"]
        with server.watch(f"s{number}", "main") as watcher:
            server.publish(f"s{number}", TRACE, *flags, "--speed", "max")
            return watcher.finish() == run("render", TRACE, *flags, "--feed", "main").stdout

    with Server("--threads", 3) as server, ThreadPoolExecutor(6) as pool:
        assert all(pool.map(broadcast, range(6)))


def test_watch_fails_on_a_timeout_and_on_an_unknown_feed(server):
    with server.watch("never", "main", "--timeout", 1) as watcher:
        watcher.finish(status=1)
        assert "no pose of session never came in 1 s" in watcher.messages
    with server.watch("s", "mian") as watcher:
        server.publish("s", TRACE, "--config", CONFIG, "--speed", "max")
        watcher.finish(status=1)
        assert "the cameras are main" in watcher.messages


def test_a_port_in_use_is_named(server):
    done = run("serve", "--listen", "127.0.0.1:0", "--http", server.http, status=1)
    assert f'cannot listen on --http "{server.http}": Address already in use' in done.stderr


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_the_server_stops_cleanly_and_tells_its_clients_why(server, stop):
    clients = [TcpClient(server.tcp, "spectator")]
    server.popen.send_signal(stop)
    for client in clients:
        assert client.next("close").code == common.CODE_SHUTTING_DOWN
        client.close()
    server.finish()


def test_the_demo_prints_one_address_and_is_directed():
    with Process("demo", "--listen", "127.0.0.1:0", "--http", "127.0.0.1:0") as demo:
        watcher = TcpClient(demo.wait_for(r"watch --server (\S+)")[1], "spectator", "demo")
        watcher.send(subscribe={"feed": "program"})
        while not watcher.next("frame").cut:
            watcher.send(ping={})
        watcher.close()
        demo.popen.send_signal(signal.SIGINT)
        demo.finish()
    assert len(re.findall(r"\w+://", demo.messages)) == 1


def test_the_examples_publish_and_watch(server):
    with Process(server.tcp, program=BUILD / "example_spectator") as spectator:
        spectator.wait_for("waiting for the game")
        with Process(server.tcp, 2, program=BUILD / "example_publisher") as publisher:
            publisher.finish()
            assert publisher.messages == ""
        assert "filming red from" in spectator.finish()
