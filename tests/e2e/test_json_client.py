"""A WebSocket and JSON client written from docs/protocol.md, sharing no code with the SDK."""

import asyncio
import contextlib
import json

import pytest
import websockets

CONFIG = {"tick_rate": 10, "reconnect_grace": 3600, "cameras": [
    {"name": "trail", "targets": {"names": ["ann"]}, "follow": {}},
    {"name": "eyes", "lens": {"fov": 75}, "first_person": {}}]}
PUBLISHER = {"name": "game", "instance": 42, "unpaced": True, "config": {"config": CONFIG}}

pytestmark = pytest.mark.both_forms


class Client:
    def __init__(self, socket):
        self.socket = socket
        self.received = []

    async def send(self, **message):
        await self.socket.send(json.dumps(message))

    def all(self, kind):
        return [message[kind] for message in self.received if kind in message]

    async def wait(self, kind, **fields):
        """Looks at earlier messages too, since an answer may come before or after its ack."""
        while True:
            for body in self.all(kind):
                if fields.items() <= body.items():
                    return body
            assert not self.all("close"), self.received
            self.received.append(json.loads(await self.socket.recv()))

    async def command(self, sequence, **message):
        await self.send(sequence=sequence, **message)
        await self.wait("ack", sequence=str(sequence))

    async def move(self, time_us, **envelope):
        """Ann starts at (4, 0, 2) and runs right at 10 m/s, facing forward, in Unity's axes."""
        await self.send(**envelope, snapshot={
            "time_us": time_us, "ids": [1], "positions": [4 + time_us / 1e5, 0, 2],
            "rotations": [0, 0, 0, 1]})


def run(server, scenario):
    async def main():
        async with contextlib.AsyncExitStack() as stack:
            async def join(role, **hello):
                node = server.for_games if role == "ROLE_PUBLISHER" else server
                client = Client(await stack.enter_async_context(websockets.connect(node.ws)))
                await client.send(hello={
                    "version": 1, "role": role, "session": scenario.__name__, **hello})
                await client.wait("welcome")
                return client
            await scenario(join)
    asyncio.run(asyncio.wait_for(main(), 60))


def xyz(point):
    return [point.get(axis, 0) for axis in "xyz"]


def near(values):
    return pytest.approx(values, abs=1e-3)


def test_spectator_sees_poses_entities_and_events_in_its_own_axes(server):
    async def spectate(join):
        fan = await join("ROLE_SPECTATOR", axes="AXES_UNREAL")
        await fan.command(1, subscribe={"feed": "trail", "entities": True, "events": True})
        game = await join("ROLE_PUBLISHER", **PUBLISHER)
        await game.send(spawn={"id": 1, "name": "ann", "radius": 0.5})
        await game.move(0)
        await game.send(event={"kind": "goal", "subject": 1, "time_us": 150_000,
                               "position": {"x": 1, "y": 2, "z": 3}})
        await game.move(400_000)
        await game.send(sequence=1, end={})
        for client in (game, fan):
            assert (await client.wait("close"))["code"] == "CODE_SESSION_ENDED"
        assert game.all("done")[0]["sequence"] == "1"
        assert fan.all("session_info")[0]["axes"] == "AXES_UNREAL"
        frames = fan.all("frame")
        assert [int(f.get("time_us", 0)) for f in frames] == list(range(0, 400_001, 100_000))
        for tick, (frame, entities) in enumerate(zip(frames, fan.all("entity_frame"), strict=True)):
            # Unreal is (forward, right, up) in cm; follow stands 10 m back and 5 m up.
            assert entities["positions"] == near([200, 400 + 100 * tick, 0])
            assert xyz(frame["position"]) == near([-800, 400 + 100 * tick, 500])
            # A turn of atan(5 / 10) about +Y takes +X down towards -Z.
            assert xyz(frame["rotation"]) + [frame["rotation"]["w"]] == near([0, .2298, 0, .9732])
        assert fan.all("entity_changes")[0]["described"][0]["radius"] == near(50)
        assert xyz(fan.all("event")[0]["event"]["position"]) == near([300, 100, 200])
        order = [kind for message in fan.received for kind in message if kind in ("frame", "event")]
        assert order == ["frame"] * 2 + ["event"] + ["frame"] * 3
    run(server, spectate)


def test_take_cuts_program_and_a_private_camera_stays_private(server):
    async def direct(join):
        operator = await join("ROLE_OPERATOR")
        await operator.command(1, subscribe={"feed": "program"})
        fan = await join("ROLE_SPECTATOR", axes="AXES_GODOT")
        await fan.command(1, open_camera={
            "name": "mine", "copy_of": "trail", "toml": "follow = { distance = 3 }"})
        game = await join("ROLE_PUBLISHER", **PUBLISHER)
        await game.send(spawn={"id": 1, "name": "ann"})
        await game.move(0)
        await game.move(100_000)
        before = await operator.wait("frame", time_us="100000")
        await operator.command(2, take={"camera": "eyes"})
        await operator.command(3, subscribe={"feed": "mine"})
        await fan.command(2, take={"camera": "trail"})
        await game.move(200_000)
        done = await operator.wait("done", sequence="2")
        after = await operator.wait("frame", tick=done["tick"])
        assert (before["camera"], after["camera"], after["fov"]) == ("trail", "eyes", 75)
        assert after["cut"] and after["shot"] != before.get("shot")
        assert xyz(after["position"]) == near([6, 1.6, 2])
        private = await fan.wait("frame", feed="mine", time_us="200000")
        assert xyz(private["position"]) == near([6, 5, 1])  # Godot's forward is -Z.
        assert (await operator.wait("error", sequence="3"))["code"] == "CODE_NOT_FOUND"
        assert (await fan.wait("error", sequence="2"))["code"] == "CODE_FORBIDDEN"
    run(server, direct)


def test_bad_input_is_refused_and_the_connection_stays_open(server):
    async def refuse(join):
        game = await join("ROLE_PUBLISHER", **PUBLISHER)
        await game.send(spawn={"id": 1})
        await game.send(sequence=1, snapshot={"ids": [1], "positions": [4, 0]})
        assert (await game.wait("error", sequence="1"))["code"] == "CODE_INVALID"
        await game.send(spawn={"id": 2, "colour": "red"})
        assert "colour" in (await game.wait("error", code="CODE_MALFORMED"))["message"]
        await game.send(ping={})
        await game.wait("pong")
    run(server, refuse)


def test_reconnect_resumes_and_a_resent_message_has_no_second_effect(server):
    async def reconnect(join):
        crew = await join("ROLE_CREW")
        await crew.command(1, subscribe={"feed": "eyes", "events": True})
        game = await join("ROLE_PUBLISHER", **PUBLISHER)
        await game.send(sequence=1, spawn={"id": 1, "name": "ann"})
        await game.move(0, sequence=2)
        goal = {"kind": "goal", "time_us": 100_000}
        await game.command(3, event=goal)
        await game.socket.close()
        game = await join("ROLE_PUBLISHER", **PUBLISHER)
        assert await game.wait("welcome", resumed=True, acknowledged="3")
        await game.send(sequence=3, event=goal)
        await game.move(200_000, sequence=4)
        await game.send(sequence=5, end={})
        assert (await crew.wait("close"))["code"] == "CODE_SESSION_ENDED"
        assert [e["event"]["kind"] for e in crew.all("event")] == ["goal"]
        assert [f["position"]["x"] for f in crew.all("frame")] == near([4, 5, 6])
    run(server, reconnect)
