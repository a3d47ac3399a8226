"""Limits that need real sockets, and what those who run the server rely on."""
import asyncio
import json
import re
import resource

import websockets

from harness import PATIENCE, VECTORS, Server, eventually, run
from slalom import STEP_US, config, snapshot
from wire import (ServerMessage, TcpClient, common, connect, encode, framed, hello,
                  open_websocket)


def test_a_message_at_the_size_limit_passes_and_one_byte_more_closes():
    fitting = encode(sequence=1, spawn={"id": 1, "name": "x" * 50})
    with Server("--max-message-bytes", len(fitting)) as server:
        game = TcpClient(server.tcp, "publisher")
        game.socket.sendall(framed(fitting))
        assert game.read().HasField("ack")
        game.send(sequence=2, spawn={"id": 1, "name": "x" * 51})
        assert "raise --max-message-bytes" in game.read().close.message
        game.close()


def test_strangers_and_watchers_get_less_room_than_a_game(server):
    for role, most in [(None, 320 << 10), ("spectator", 32 << 10)]:
        client = TcpClient(server.tcp, role)
        client.socket.sendall((most + 1).to_bytes(4, "big"))
        assert f"more than the {most} allowed" in client.read().close.message
        client.close()


def test_a_sender_over_the_rate_is_told_and_slowed_and_loses_nothing():
    with Server("--max-message-rate", 200) as server:
        game = TcpClient(server.tcp, "publisher")
        game.socket.sendall(framed(encode(ping={})) * 199)
        assert all(game.read().HasField("pong") for _ in range(199))
        game.socket.sendall(framed(encode(ping={})) * 400)
        replies = [game.read() for _ in range(401)]
        assert sum(reply.HasField("pong") for reply in replies) == 400
        assert "raise --max-message-rate" in "".join(reply.error.message for reply in replies)
        game.close()


def test_the_silent_are_closed_and_a_websocket_lives_on_its_pongs():
    async def outlive_the_silent():
        async with websockets.connect(server.ws, ping_interval=None) as stream:
            await stream.send(json.dumps({"hello": hello("crew", "s")}))
            await stream.recv()
            for role, flag in [(None, "--max-hello-seconds"), ("crew", "--max-silence-seconds")]:
                silent = TcpClient(server.tcp, role)
                assert flag in (await asyncio.to_thread(silent.read)).close.message
                silent.close()
            await stream.send('{"ping": {}}')
            assert json.loads(await stream.recv()) == {"pong": {}}

    with Server("--max-hello-seconds", 2, "--max-silence-seconds", 3) as server:
        asyncio.run(outlive_the_silent())
        assert server.metrics()['closes_total{reason="timed_out"}'] == 2


def test_websocket_pongs_and_the_close_take_their_turn_among_a_flood_of_frames(server):
    steps = range(3000)

    def flood(game):
        game.send(spawn={"id": 1})
        for step in steps:
            game.send(snapshot=snapshot(step))

    async def ping_while_watching():
        stream = await open_websocket(server.ws, "s", "behind")
        game = TcpClient(server.tcp, "publisher", unpaced=True, config={"toml": config()})
        flooding = asyncio.create_task(asyncio.to_thread(flood, game))
        times, pongs = [], []
        async for data in stream:
            message = ServerMessage.FromString(data)
            if message.HasField("frame"):
                times.append(message.frame.time_us)
                if len(times) % 10 == 0:
                    pongs.append(await stream.ping())
                if len(times) == len(steps):
                    await asyncio.gather(flooding, *pongs)
                    game.send(end={})
        game.close()
        assert times == [step * STEP_US for step in steps]
        assert stream.close_rcvd and message.close.code == common.CODE_SESSION_ENDED

    asyncio.run(asyncio.wait_for(ping_while_watching(), PATIENCE))


def test_a_full_server_refuses_by_name_and_strangers_take_no_seat():
    with Server("--max-connections", 2) as server:
        strangers = [connect(server.tcp) for _ in range(5)]
        first, second, third = (TcpClient(server.tcp, "crew") for _ in range(3))
        assert second.welcome.HasField("welcome")
        assert "raise --max-connections" in third.welcome.close.message
        assert third.welcome.close.code == common.CODE_BUSY
        first.close()
        eventually(lambda: server.metrics()["connections"] == 1)
        fourth = TcpClient(server.tcp, "crew")
        assert fourth.welcome.HasField("welcome")
        for client in [*strangers, second, third, fourth]:
            client.close()


def test_running_out_of_descriptors_does_not_stop_the_server(server):
    def talk(client):
        client.send(sequence=1, ping={})
        assert client.next("ack").sequence == 1

    inside = TcpClient(server.tcp, "crew")
    resource.prlimit(server.popen.pid, resource.RLIMIT_NOFILE, (40, 40))
    crowd = [connect(server.tcp) for _ in range(60)]
    server.wait_for("Too many open files")
    talk(inside)
    for stranger in crowd:
        stranger.close()
    later = TcpClient(server.tcp, "crew")
    talk(later)
    inside.close()
    later.close()


def test_metrics_count_ticks_poses_and_closes_and_name_no_session(server):
    with server.watch("cup-final", "program") as watcher:
        server.publish("cup-final", VECTORS / "chase" / "trace.csv", "--speed", 6)
        poses = len(watcher.finish().splitlines()) - 1
    eventually(lambda: server.metrics()["connections"] == 0)
    metrics = server.metrics()
    assert metrics["tick_lateness_seconds_count"] == metrics["buffer_margin_seconds_count"] == 361
    assert metrics["tick_cost_seconds_count"] >= 361
    assert metrics["poses_sent_total"] >= poses > 0
    assert metrics['closes_total{reason="session_ended"}'] == 2
    assert metrics["sessions"] == metrics["history_bytes"] == 0
    assert "cup-final" not in server.get("/metrics")[1]


def test_a_clients_text_stays_text_in_either_log():
    name = 'a"}\n\x1b[2J\\\u2028é'
    for form in ["text", "json"]:
        with Server("--log-format", form) as server:
            game = TcpClient(server.tcp, "publisher", name=name)
            server.wait_for("joined")
            game.close()
        lines = server.messages.splitlines()
        if form == "json":
            lines = [f"{line['time']} {line['message']}" for line in map(json.loads, lines)]
        assert all(re.match(r"\d{4}-\d\d-\d\dT", line) and line.isprintable() for line in lines)
        assert any(r'"a\"}\n\x1b[2J\\\u2028é" joined' in line for line in lines)


def test_a_drain_lets_a_session_finish_and_starts_no_other():
    with Server("--drain-seconds", 600) as server:
        game = TcpClient(server.tcp, "publisher", unpaced=True)
        server.popen.terminate()
        server.wait_for("draining")
        assert server.get("/readyz")[0] == 503
        assert server.get("/healthz")[0] == 200
        other = TcpClient(server.tcp, "publisher", "other")
        assert other.welcome.close.code == common.CODE_SHUTTING_DOWN
        other.close()
        with server.watch("s", "program") as watcher:
            game.send(snapshot={"time_us": 0})
            game.send(snapshot={"time_us": 500_000})
            game.send(end={})
            assert game.next("close").code == common.CODE_SESSION_ENDED
            game.close()
            assert len(watcher.finish().splitlines()) == 1 + 31
        server.finish()


def test_a_drain_has_a_deadline():
    with Server("--drain-seconds", 0.2) as server:
        game = TcpClient(server.tcp, "publisher")
        server.popen.terminate()
        assert game.next("close").code == common.CODE_SHUTTING_DOWN
        game.close()
        server.finish()


def test_every_flag_has_a_variable():
    text = run("serve", "--help").stdout
    for flag in set(re.findall(r"^  --([a-z-]+)", text, re.MULTILINE)):
        assert f"CAMDIRECTOR_{flag.upper().replace('-', '_')}" in text
