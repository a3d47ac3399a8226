"""The owner freezes, or NATS does, or NATS restarts."""
import signal

import pytest

from cluster import Nats, nodes_on
from fan import Fan
from harness import assert_poses_match, eventually, rows, run
from slalom import STEP_US, Slalom, assert_one_stream

EVERYTHING = {"entities": True, "events": True}


def test_an_owner_that_wakes_from_a_freeze_airs_no_second_stream(nodes, tmp_path):
    a, b, c = nodes
    match = Slalom(tmp_path, 12, delay=2)
    on_the_frozen, *others = [Fan(node, **EVERYTHING) for node in nodes]
    with match.published(nodes) as game:
        others[0].wait_until(1)
        a.popen.send_signal(signal.SIGSTOP)
        match.balancer.drop(a)
        others[0].wait_for_takeover()
        a.popen.send_signal(signal.SIGCONT)
        game.finish()
    for fan in others:
        match.assert_whole(fan)
    assert_one_stream(on_the_frozen)
    assert on_the_frozen.live_frames()[-1].time_us == match.steps[-1] * STEP_US
    assert sum(node.metrics()["takeovers_total"] for node in nodes) == 1


@pytest.mark.parametrize("fail, recover", [(Nats.freeze, Nats.thaw), (Nats.kill, Nats.start)],
                         ids=["frozen", "restarted"])
def test_nodes_answer_while_nats_is_away_and_then_miss_nothing(nats, tmp_path, fail, recover):
    match = Slalom(tmp_path, 12, delay=2)
    # With one thread, a pong shows that the thread that ticks is free.
    with nodes_on(nats, 2, "--threads", 1) as nodes:
        fans = [Fan(node, **EVERYTHING) for node in nodes]
        with match.published(nodes) as game:
            fans[1].wait_until(1)
            fail(nats)
            nodes[0].wait_for("this node stops running it")
            for node, fan in zip(nodes, fans):
                eventually(lambda: node.get("/readyz")[0] == 503)
                assert node.get("/healthz")[0] == 200
                fan.ping()
            assert nodes[1].get("/v1/sessions")[0] == nodes[1].get("/v1/sessions/s")[0] == 503
            recover(nats)
            game.finish()
        for node, fan in zip(nodes, fans):
            match.assert_whole(fan)
            assert node.get("/readyz")[0] == 200


def test_a_restart_of_nats_that_is_shorter_than_a_lease_loses_no_step(nats, tmp_path):
    match = Slalom(tmp_path, 8, delay=2)
    with nodes_on(nats, 2) as nodes:
        fans = [Fan(node, **EVERYTHING) for node in nodes]
        with match.published(nodes) as game:
            fans[1].wait_until(1)
            nats.kill()
            nats.start()
            game.finish()
        for fan in fans:
            match.assert_whole(fan)


def test_the_session_starts_anew_when_nats_has_lost_its_data(nats, tmp_path):
    match = Slalom(tmp_path, 12)
    with nodes_on(nats, 2) as (a, b), b.watch("s", "behind") as watcher:
        with match.published([a]) as game:
            Fan(b).wait_until(1)
            nats.kill()
            nats.lose_data()
            nats.start()
            game.finish()
        watched = rows(watcher.finish())
        assert (a.messages + b.messages).count("session s started") == 2
        eventually(lambda: set(nats.streams()) == {"KV_camdirector-leases", "camdirector-levels"})
    times = [float(row["time"]) for row in watched]
    assert times == sorted(times)
    rendered = rows(run("render", *match.args, "--feed", "behind").stdout)
    assert_poses_match(watched[-10:], rendered[-10:])


def test_a_node_stops_while_nats_is_frozen(nats, tmp_path):
    with nodes_on(nats, 1) as [node], Slalom(tmp_path, 60).published([node]):
        Fan(node).wait_until(0.5)
        nats.freeze()
        node.popen.send_signal(signal.SIGINT)
        node.finish()


def test_a_node_that_stops_with_messages_waiting_frees_them(nats):
    """It is the leak checker that would fail this, by the node's exit status."""
    slow_to_refuse = b"\x08\x01" * 200 + b"\xff"
    for _ in range(3):
        with nodes_on(nats, 1) as [node]:
            eventually(lambda: "camdirector.offer" in nats.monitor("/subsz?subs=1"))
            nats.publish("camdirector.offer", slow_to_refuse, times=50_000)
            node.popen.send_signal(signal.SIGINT)
            node.finish(status=0)
