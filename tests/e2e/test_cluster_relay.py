"""Whichever node a client uses, it gets what a single server gives."""
import json
import time

import pytest

from fan import Fan
from harness import VECTORS, Server, assert_poses_match, eventually, rows, run
from live_game import LiveGame
from slalom import STEP_US, Slalom, assert_one_stream, config, place
from wire import TcpClient, common

TRIANGLES = 40_000  # 1.4 MB at the least, where a NATS message has 1 MiB
DIRECTED = """
[[cameras]]
name = "close"  # a blend to "wide" would cross the wall, and so be a cut
targets.names = ["ann"]
orbit = { distance = 2 }

[[outputs]]
name = "auto"
director = { cameras = ["behind", "wide"], min_shot = 0.5, max_shot = 1 }
"""
KINDS = ["session_info", "frame", "entity_frame", "entity_changes", "event", "plan", "level_part",
         "error"]


@pytest.mark.parametrize("speed", ["max", "2"])
def test_spectators_on_two_other_nodes_get_a_single_servers_poses(nodes, speed):
    a, b, c = nodes
    case = VECTORS / "chase-source"
    with b.watch("s", "main") as same, c.watch("s", "program", "--axes", "godot") as converted:
        a.publish("s", case / "trace.csv", "--config", case / "cameras.toml", "--speed", speed)
        assert_poses_match(rows(same.finish()), rows((case / "expected.csv").read_text()), 1 / 25.4)
        assert_poses_match(rows(converted.finish()),
                           rows((VECTORS / "chase-godot/expected.csv").read_text()))
    assert ["session s started" in node.messages for node in nodes] == [True, False, False]


def level():
    """A wall 4 m behind the course, and far more triangles out of the way."""
    vertices = [-99, -9, -4, 999, -9, -4, 0, 999, -4]
    for n in range(1, TRIANGLES):
        x, z = n % 200 * 3, 100 + n // 200 * 3
        vertices += [x, 0, z, x + 1, 0, z, x, 1, z]
    return {"vertices": vertices, "triangles": list(range(3 * TRIANGLES)), "time_us": 0}


def everything_watched(a, b, c):
    """Plays one unpaced script on `a`. Returns each watcher, on `b` or `c`, once it has ended."""
    def play(steps, shift=0):
        for step in steps:
            x, y, z = place(step)
            game.send(snapshot={"time_us": step * STEP_US, "ids": [1, 2],
                                "positions": [x + shift, y, z, shift, 0, step / 9]})
        operator.wait("frame", lambda frame: frame.time_us == steps[-1] * STEP_US)

    operator = Fan(b, "program", "operator", entities=True)
    fans = {"operator": operator,
            "planner": Fan(c, "auto", "operator", plan=True),
            "unreal": Fan(c, hello={"axes": "AXES_UNREAL"}, entities=True, events=True, level=True),
            "crew": Fan(b, "wide", "crew", events=True),
            "batched": Fan(b, max_rate=5, batch=0.2, entities=True),
            "private": Fan(c, "behind")}
    fans["private"].send(open_camera={
        "name": "mine", "toml": "targets.names = ['ann']\norbit = { distance = 8, pitch = 0 }"})
    game = TcpClient(a.tcp, "publisher", unpaced=True, config={"toml": config() + DIRECTED})
    game.send(sequence=1, set_level=level())
    game.next("done")
    time.sleep(2)  # for that long, an owner sends everything, whether it is wanted or not
    game.send(spawn={"id": 1, "name": "ann", "tags": ["skier"], "radius": 0.5})
    game.send(spawn={"id": 2, "name": "bo"})
    play(range(40))
    game.send(event={"kind": "gate", "subject": 1, "time_us": 42 * STEP_US, "importance": 1,
                     "position": {"x": 1, "y": 2, "z": 3}})
    operator.command(take={"camera": "close", "duration": 0.5})
    play(range(40, 60))
    game.send(shift_origin={"time_us": 60 * STEP_US, "offset": {"x": -1000}})
    play(range(60, 80), shift=-1000)
    operator.command(replay={"back": 1.5, "camera": "behind", "speed": 2})
    play(range(80, 120), shift=-1000)
    game.send(despawn={"id": 2})
    game.send(snapshot={"time_us": 130 * STEP_US})
    game.send(end={})
    for fan in fans.values():
        fan.wait_for_end()
    game.close()
    return fans


def assert_close(got, expected, where):
    """Poses cross NATS in the precision of the wire, and are converted after that."""
    if hasattr(expected, "DESCRIPTOR"):
        for field in {field for message in (got, expected) for field, _ in message.ListFields()}:
            assert_close(getattr(got, field.name), getattr(expected, field.name),
                         f"{where}.{field.name}")
    elif isinstance(expected, float):
        assert got == pytest.approx(expected, abs=1e-4), where
    elif isinstance(expected, (int, str, bytes)):
        assert got == expected, where
    else:
        assert len(got) == len(expected), where
        for index, pair in enumerate(zip(got, expected)):
            assert_close(*pair, f"{where}[{index}]")


def test_every_kind_of_message_is_a_single_servers(nodes):
    with Server() as single:
        expected = everything_watched(single, single, single)
    frames = expected["unreal"].all("frame")
    for field in ["blending", "origin", "replay"]:
        assert any(frame.HasField(field) for frame in frames), field
    assert len(expected["unreal"].level()) == 36 * TRIANGLES
    assert expected["planner"].all("plan") and expected["crew"].all("event")
    assert 0 < len(expected["batched"].all("frame")) < len(frames) / 2
    private = [frame for frame in expected["private"].all("frame") if frame.feed == "mine"]
    assert -4 < min(frame.position.z for frame in private) < -3, "the wall holds it in"

    for name, fan in everything_watched(*nodes).items():
        for kind in KINDS:
            assert_close(fan.all(kind), expected[name].all(kind), f"{name}: {kind}")


def test_a_latecomer_and_a_publisher_that_moves_to_another_node_miss_nothing(nodes, tmp_path):
    a, b, c = nodes
    match = Slalom(tmp_path, 7, delay=0.5)
    early = Fan(a, "wide", entities=True, events=True)
    with match.published([a, b]) as game:
        early.wait_until(1)
        match.balancer.drop(a)
        early.wait_until(2.5)
        late = Fan(c, "behind", entities=True, level=True)
        with b.watch("s", "behind") as watcher:
            watched = rows(watcher.finish())
        game.finish()
    match.assert_whole(early)
    assert_one_stream(late)
    assert [entity.name for entity in late.all("entity_changes")[0].described] == ["ann"]
    assert len(late.level()) == 2 * 36
    rendered = rows(run("render", *match.args, "--feed", "behind").stdout)
    assert_poses_match(watched, rendered[-len(watched):])
    assert [node.metrics()["takeovers_total"] for node in nodes] == [0, 0, 0]


def test_senders_on_other_nodes_are_answered_by_the_owner(nodes):
    a, b, c = nodes
    too_early = TcpClient(c.tcp, "peer")
    assert too_early.welcome.close.code == common.CODE_NO_SESSION
    first = TcpClient(a.tcp, "publisher", name="game", instance=1)
    first.send(sequence=1, spawn={"id": 1})
    first.next("ack")
    peer = TcpClient(c.tcp, "peer", name="guest")
    peer.send(despawn={"id": 1})
    assert "another sender" in peer.next("error").message
    second = TcpClient(b.tcp, "publisher", name="game", instance=1)
    assert (second.welcome.welcome.resumed, second.welcome.welcome.acknowledged) == (True, 1)
    assert first.next("close").code == common.CODE_REPLACED
    second.send(sequence=2, end={})
    assert second.next("done").sequence == 2
    for client in (second, peer):
        assert client.next("close").code == common.CODE_SESSION_ENDED
    for client in (too_early, first, second, peer):
        client.close()


def test_every_node_lists_every_session_until_it_ends(nats, nodes):
    def listed(node):
        sessions = json.loads(node.get("/v1/sessions")[1])["sessions"]
        return [(session["name"], session["watchers"]) for session in sessions]

    a, b, c = nodes
    with LiveGame(a, "s"), LiveGame(b, "t"):
        for node in nodes:
            Fan(node).wait("frame")
        for node in nodes:
            eventually(lambda: listed(node) == [("s", 3), ("t", 0)])
        assert [node.metrics()["sessions"] for node in nodes] == [1, 1, 0]
        assert {"camdirector-log-s", "camdirector-log-t"} < set(nats.streams())
    for node in nodes:
        eventually(lambda: listed(node) == [])
    eventually(lambda: set(nats.streams()) == {"KV_camdirector-leases", "camdirector-levels"})
