"""Game data through real sockets, a cluster's relay and log, and recordings."""
import asyncio
import base64
import json
import time

import pytest
import websockets

from balancer import Balancer
from cluster import nodes_on
from fan import Fan
from harness import Process, Server, eventually, run
from slalom import STEP_US, config, snapshot
from wire import TcpClient, framed, hello

KEY_EVERY = 20  # steps


def data_of(step):
    """One key is larger than a piece on NATS may be."""
    return bytes([0, 255]) + str(step).encode() * (340_000 if step == 100 else 20)


def play(game, steps):
    for step in steps:
        game.send(game_data={"time_us": step * STEP_US, "key": step % KEY_EVERY == 0,
                             "data": base64.b64encode(data_of(step)).decode()})
        game.send(snapshot=snapshot(step))


def start(server, **settings):
    game = TcpClient(server.tcp, "publisher", unpaced=True, config={"toml": config(**settings)})
    game.send(start_epoch={"label": "dunes"})
    game.send(spawn={"id": 1, "name": "ann"})
    return game


def runs(fan):
    """The first and last step of each run of data, all of which is checked."""
    found = []
    for data in fan.all("game_data"):
        step = data.time_us // STEP_US
        assert (data.data, data.key) == (data_of(step), step % KEY_EVERY == 0)
        if data.restart:
            assert data.key
            found.append([step, step - 1])
        assert step == found[-1][1] + 1
        found[-1][1] = step
    return found


def labels(fan):
    return {(frame.epoch, frame.epoch_label) for frame in fan.all("frame")}


@pytest.mark.both_forms
def test_joiners_replays_and_epochs_restart_from_the_right_keys(server, form):
    def show(steps):
        play(game, steps)
        for fan in fans:
            fan.wait("frame", lambda frame: frame.time_us == steps[-1] * STEP_US)

    def join(**options):
        fans.append(Fan(server, game_data=True, **options))
        # The owner answers this, so by then it has heard what the new watcher wants.
        assert server.get("/v1/sessions/s")[0] == 200

    desk = Fan(server, role="operator", game_data=True)
    fans = [desk, Fan(server, "behind", game_data=True)]
    game = start(server.for_games)
    if form == "cluster":
        time.sleep(2.1)  # for that long, an owner sends everything, whether it is wanted or not
    show(range(130))
    join(feed="wide")
    show(range(130, 135))
    desk.command(replay={"from_us": 105 * STEP_US, "to_us": 115 * STEP_US})
    show(range(135, 140))
    join(role="crew")
    show(range(140, 170))
    assert json.loads(server.get("/v1/sessions/s")[1])["epoch_label"] == "dunes"
    game.send(start_epoch={"label": "docks"})
    show(range(1000, 1010))
    game.send(end={})
    for fan in fans:
        fan.wait_for_end()
        assert labels(fan) == {(1, "dunes"), (2, "docks")}
    after_the_replay = [[100, 115], [140, 169], [1000, 1009]]
    assert list(map(runs, fans)) == [[[0, 134], *after_the_replay], [[0, 169], [1000, 1009]],
                                     [[120, 169], [1000, 1009]], after_the_replay]


def test_a_node_that_joins_restarts_no_watcher_of_another(nodes):
    a, b, c = nodes
    early = Fan(b, game_data=True)
    game = start(a)
    time.sleep(2.1)  # for that long, an owner sends everything, whether it is wanted or not
    play(game, range(30))
    early.wait_until(29 * STEP_US / 1e6)
    late = Fan(c, game_data=True)
    step = 30
    while not late.all("game_data"):
        play(game, [step])
        early.wait("frame", lambda frame: frame.time_us == step * STEP_US)
        step += 1
    game.send(end={})
    for fan in (early, late):
        fan.wait_for_end()
    assert runs(early) == [[0, step - 1]]
    assert [last for _, last in runs(late)] == [step - 1]


@pytest.mark.both_forms
def test_a_message_that_cannot_be_parsed_is_a_gap(server):
    fan = Fan(server, game_data=True)
    game = start(server.for_games)
    play(game, range(5))
    game.socket.sendall(framed(b"\xff"))
    play(game, range(6, 25))
    game.send(end={})
    fan.wait_for_end()
    assert runs(fan) == [[0, 4], [20, 24]]


def test_keyframes_of_a_long_pause_hold_only_its_last_key(tmp_path):
    with Server("--record", tmp_path) as server:
        game = start(server)
        play(game, range(3))
        game.send(pause={})
        for number in range(3):
            game.send(game_data={"time_us": 2 * STEP_US, "key": True,
                                 "data": base64.b64encode(b"paused %d" % number).decode()})

        def recorded(text):
            game.send(ping={})  # an unpaced session writes a keyframe only when it is woken
            return b"".join(path.read_bytes() for path in tmp_path.glob("*.camrec")).count(text)
        eventually(lambda: recorded(b"paused 2") > 1)
        assert recorded(b"paused 0") == 1


def test_json_clients_send_and_get_it_as_base64(server):
    async def exchange():
        async with websockets.connect(server.ws) as fan, websockets.connect(server.ws) as game:
            await fan.send(json.dumps({"hello": hello("spectator", "s")}))
            await fan.send('{"sequence": 1, "subscribe": {"feed": "program", "game_data": true}}')
            while "ack" not in json.loads(await fan.recv()):
                pass
            await game.send(json.dumps({"hello": hello("publisher", "s", unpaced=True)}))
            await game.send('{"game_data": {"time_us": 0, "data": "AP8=", "key": true}}')
            await game.send('{"snapshot": {"time_us": 0}}')
            while "game_data" not in (message := json.loads(await fan.recv())):
                pass
            return message["game_data"]

    assert asyncio.run(exchange()) == {"feed": "program", "epoch": 1, "time_us": "0",
                                       "data": "AP8=", "key": True, "restart": True}


@pytest.fixture(scope="module")
def recording(tmp_path_factory):
    """Two maps, of 20 s and of 1 s."""
    folder = tmp_path_factory.mktemp("recordings")
    with Server("--record", folder) as server:
        fan = Fan(server)
        game = start(server, delay=2)
        for first in range(0, 400, 50):  # in parts, so that there are keyframes between them
            play(game, range(first, first + 50))
            fan.wait_until((first + 49) * STEP_US / 1e6)
        game.send(start_epoch={"label": "docks"})
        play(game, range(1000, 1020))
        game.send(end={})
        fan.wait_for_end()
    [path] = folder.glob("*.camrec")
    return path


def test_a_recording_plays_its_data_and_labels_again(recording, server):
    said = run("inspect", recording).stdout
    assert "420 game_data" in said and '"dunes"' in said and '"docks"' in said
    fan = Fan(server, game_data=True)
    server.publish("s", recording, "--speed", "max")
    fan.wait_for_end()
    assert runs(fan) == [[0, 399], [1000, 1019]]
    assert labels(fan) == {(1, "dunes"), (2, "docks")}


def test_a_recording_that_has_lost_its_start_goes_on_from_a_keyframe(recording, server, tmp_path):
    damaged = bytearray(recording.read_bytes())
    place = damaged.index(data_of(3))
    damaged[place:place + 8] = bytes(8)
    (tmp_path / "damaged.camrec").write_bytes(damaged)
    fan = Fan(server, game_data=True)
    server.publish("s", tmp_path / "damaged.camrec", "--speed", "max")
    fan.wait_for_end()
    *_, (first, last), second_map = runs(fan)
    assert first <= 200 and (last, second_map) == (399, [1000, 1019])
    assert {label for _, label in labels(fan)} == {"dunes", "docks"}


def test_it_outlives_its_owner_with_no_restart(recording, nats):
    with nodes_on(nats, 3) as nodes, Balancer(nodes) as balancer:
        a, b, c = nodes
        fans = [Fan(b, game_data=True), Fan(c, role="crew", game_data=True)]
        with Process("publish", recording, "--server", balancer.tcp, "--session", "s") as game:
            fans[0].wait_until(11)  # by then a show has been saved
            a.kill()
            game.finish()
        for fan in fans:
            fan.wait_for_end()
            assert runs(fan) == [[0, 399], [1000, 1019]]
            assert labels(fan) == {(1, "dunes"), (2, "docks")}
