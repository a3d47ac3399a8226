"""Work that one thread cannot carry. tests/bench/neighbours.py measures the gaps that it causes."""
import asyncio
import json
import random
import re
import signal

import websockets

from harness import Server, eventually
from heavy_loads import COSTLY_ORBIT, Swarm, groups, open_cameras, overlapping_level, watcher
from wire import hello

SMALL = "[[cameras]]\nname = 'main'\nfollow = {}"


def overloaded(server):
    return [name for name in server.metrics() if name.startswith("overloaded_sessions")]


def test_a_session_that_cannot_keep_up_says_why_falls_behind_alone_and_can_be_mended():
    light = "".join(f"[[cameras]]\nname = 'f{n}'\nfollow = {{}}\n" for n in range(4))
    with Server("--threads", 1) as server, Swarm(server, "small", SMALL, 2):
        neighbour = watcher(server, "small")
        desk = watcher(server, "heavy", "operator")
        config = "tick_rate = 240\n" + groups(1, foresight=1) + light
        config += "".join(f"[[cameras]]\nname = 'w{n}'\ntargets.ids = [1]\ngroup = {{}}\n"
                          for n in range(200))
        with Swarm(server, "heavy", config, 4096, rate=2, ahead=2) as game:
            eventually(lambda: game.warnings and desk.warnings)
            for text in (game.warnings[0], desk.warnings[0],
                         server.wait_for("warning session heavy: .*")[0]):
                assert re.search(r'cannot keep up.* 4096 entities.* camera "g0" costs most', text)
            eventually(lambda: overloaded(server) == [
                'overloaded_sessions{camera="g0",cause="cameras"}'])
            assert server.get("/healthz") == (200, "ok\n")

            # The neighbour runs its 60 ticks a second while the other runs under its 240.
            before = len(neighbour.frames), len(desk.frames)
            eventually(lambda: len(neighbour.frames) > before[0] + 120)
            assert len(desk.frames) - before[1] < 480
            assert [tick for _, tick in neighbour.frames] == list(
                range(neighbour.frames[0][1], neighbour.frames[0][1] + len(neighbour.frames)))

            game.send(sequence=7, set_config={"toml": "tick_rate = 240\n" + light})
            eventually(lambda: 7 in game.done)
        game.send(end={})
        eventually(lambda: not overloaded(server))


def test_health_checks_and_a_signal_work_during_a_tick_that_takes_minutes():
    with Server("--threads", 1, "--max-level-overlap", 10**9) as server:
        cameras = "".join(f"[[cameras]]\nname = 'c{n}'\n{COSTLY_ORBIT}\n" for n in range(256))
        desk = watcher(server, "stuck", "operator")
        with Swarm(server, "stuck", cameras, 1, level=overlapping_level(40_000)):
            idle = server.cpu_seconds()
            eventually(lambda: server.cpu_seconds() > idle + 4)
            assert server.get("/healthz") == (200, "ok\n")
            with Swarm(server, "small", SMALL, 2):
                neighbour = watcher(server, "small")
                eventually(lambda: len(neighbour.frames) > 30)
            assert desk.frames == []
            server.popen.send_signal(signal.SIGINT)
            server.wait_for("stopping")
            server.popen.send_signal(signal.SIGINT)
            server.finish(1)
            assert "leaving without them" in server.messages


def test_costly_private_cameras_are_closed_with_a_message_and_the_feed_goes_on():
    draw = random.Random(1)
    centres = [[draw.uniform(-30, 30) for _ in range(3)] for _ in range(5000)]
    clutter = {"vertices": [part + draw.uniform(-1, 1) for c in centres for part in c * 3],
               "triangles": list(range(3 * len(centres)))}
    with Server("--threads", 1) as server, Swarm(server, "s", SMALL, 1, level=clutter):
        fan = watcher(server, "s")
        crowd = open_cameras(server, "s", COSTLY_ORBIT, connections=4)
        eventually(lambda: all(greedy.errors for greedy in crowd))
        for greedy in crowd:
            assert re.match(r'private camera "own\d" is closed: it takes', greedy.errors[0])
        assert server.metrics()["watcher_work_shed_total"] >= 4
        seen = len(fan.frames)
        eventually(lambda: len(fan.frames) > seen + 60)
        assert fan.errors == []


def test_a_long_message_is_parsed_aside_and_keeps_its_place(server):
    async def talk():
        async with websockets.connect(server.ws, ping_interval=None) as stream:
            await stream.send(json.dumps({"hello": hello("publisher", "s")}) + " " * 70_000)
            for number, text in enumerate(["", " " * 70_000, "x" * 70_000, ""], 1):
                await stream.send(json.dumps({"sequence": number, "snap": {}}) + text)
            answers = []
            while answers[-1:] != [("done", "4")]:
                [(kind, body)] = json.loads(await stream.recv()).items()
                answers += [(kind, body["sequence"])] if kind in ("done", "error") else []
            return answers

    assert asyncio.run(talk()) == [("done", "1"), ("done", "2"), ("error", "0"), ("done", "4")]
