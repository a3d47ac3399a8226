"""What nodes can still do while one NATS server is away."""
import time

import pytest

from audience import Audience
from fan import Fan
from harness import eventually
from hosts import Cluster
from live_game import LiveGame
from match import Match

LOG = "camdirector-log-s"


@pytest.mark.parametrize("fault", ["drain", "kill"])
def test_a_node_and_a_session_start_and_the_log_later_gets_its_third_replica(cluster, fault):
    away, node = cluster.nats_servers[0], cluster.nodes[0]
    getattr(away, fault)()
    node.for_games = node
    eventually(lambda: all(stream["cluster"].get("leader") not in (None, away.name)
                           for stream in cluster.nats_servers[1].streams().values()))
    node.drain()
    node.start()
    with LiveGame(node):
        Fan(cluster.nodes[1]).wait_until(1)
        away.start()
        eventually(lambda: away.streams().get(LOG, {}).get("state", {}).get("messages"))
        assert away.streams()[LOG]["config"]["num_replicas"] == 3


def test_every_hand_over_is_quick_while_a_server_is_dead(cluster, tmp_path):
    match = Match(tmp_path, seconds=400)
    with match.publish(cluster.tcp):
        audience = Audience(cluster.nodes)
        cluster.nats_servers[0].kill()
        time.sleep(12)  # the longest election
        audience.wait_for_calm()
        began = time.monotonic()
        for _ in range(12):
            owner = cluster.owner()
            audience.excuse(owner)
            owner.drain()
            owner.start()
            audience.seat(owner)
        assert sum(node.messages.count("taken over") for node in cluster.nodes) >= 12
        silence = max(watcher.longest_silence_between(began, time.monotonic())
                      for watcher in audience.all)
        print(f"12 hand-overs were silent for {silence:.2f} s at most")
        audience.assert_whole(match)
        assert silence < 0.5


def test_with_one_replica_nodes_are_unready_while_a_logs_server_is_away(network, tmp_path):
    with Cluster(network, tmp_path, replicas=1) as cluster:
        node = cluster.nodes[0]
        node.for_games = node
        assert "give every node --nats-replicas 3" in node.messages
        with LiveGame(node, name="game"):
            fan = Fan(node)
            fan.wait_until(0.5)
            [holder] = [server for server in cluster.nats_servers if LOG in server.streams()]
            holder.kill()
            eventually(lambda: "NATS does not answer for" in node.get("/readyz")[1])
            assert node.get("/readyz")[0] == 503
            holder.start()
            eventually(node.is_well)
            fan.wait_for_takeover()
