"""Full nodes, draining relays, and what is left in NATS."""
import time
from contextlib import closing

from cluster import Node, nodes_on
from fan import PAUSED, Fan
from harness import eventually
from live_game import LiveGame
from slalom import Slalom, config, snapshot
from wire import TcpClient, common

LOG = "camdirector-log-s"


def test_a_full_node_has_another_start_the_session_and_refuses_once_all_are_full(nats):
    with nodes_on(nats, 2, "--max-sessions", 1) as (full, other):
        with LiveGame(full, "first"), LiveGame(full):
            other.wait_for("session s started")
            Fan(full).wait_until(0.2)
            with closing(TcpClient(full.tcp, "publisher", "third")) as game:
                assert "--max-sessions" in game.welcome.close.message


def test_a_node_that_only_relays_lets_its_watchers_finish_as_it_drains(nats, tmp_path):
    match = Slalom(tmp_path, 4)
    with nodes_on(nats, 2, "--drain-seconds", 600) as (owner, relay):
        fan = Fan(relay, entities=True, events=True)
        with match.published([owner]) as game:
            fan.wait_until(0.2)
            relay.popen.terminate()
            relay.wait_for("draining: 1 sessions")
            assert relay.get("/readyz")[0] == 503
            game.finish()
        match.assert_whole(fan)
        relay.finish()


def test_a_pause_does_not_make_the_log_grow_and_its_steering_outlives_the_owner(nats):
    def stored():
        return nats.streams()[LOG]

    cameras = config(reconnect_grace=600) + '[[cameras]]\nname = "free"\nfly = {}'
    with nodes_on(nats, 2) as (a, b):
        desk = Fan(b, "free", "operator")
        with closing(TcpClient(a.tcp, "publisher", name="game", config={"toml": cameras})) as game:
            game.send(spawn={"id": 1, "name": "ann"})
            for step in range(5):
                game.send(snapshot=snapshot(step))
            game.send(pause={})
            start = desk.wait("frame", lambda frame: frame.state == PAUSED)
            desk.send(steer={"camera": "free", "move_z": 1})
            most = 0
            while stored()["last_seq"] < 130:
                most = max(most, stored()["messages"])
                game.send(ping={})
                time.sleep(0.2)
            assert most < 90
            flown = desk.all("frame")[-1]
            a.kill()
        after = desk.wait_for_takeover()
        assert start.position != flown.position == after.position and not after.cut


def test_a_session_that_nobody_asks_for_is_played_out_and_its_stream_deleted(nats):
    with nodes_on(nats, 2) as (a, b):
        with closing(TcpClient(a.tcp, "publisher")):
            assert LOG in nats.streams()
            a.kill()
        b.wait_for("session s taken over")
        eventually(lambda: LOG not in nats.streams())


def test_a_relayed_level_counts_against_the_relays_limits(nats):
    level = {"vertices": [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1], "triangles": [0, 1, 2, 0, 1, 3]}
    with Node(nats) as owner, Node(nats) as roomy, Node(nats, "--max-level-triangles", 1) as tight:
        with LiveGame(owner, level=level):
            assert Fan(roomy, level=True).level()
            assert roomy.metrics()["history_bytes"] > 0
            fan = Fan(tight)
            fan.send(subscribe={"feed": "wide", "level": True})
            tight.wait_for("watchers wait for its level: .* --max-level-triangles")
            fan.wait_until(fan.wait("frame").time_us / 1e6 + 0.5)
            assert not any(part.corners for part in fan.all("level_part"))
        assert fan.wait("close").code == common.CODE_SESSION_ENDED
        eventually(lambda: roomy.metrics()["history_bytes"] == 0)
