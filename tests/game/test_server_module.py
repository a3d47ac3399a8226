"""Judges the aims, heights, level and flags that the server module sends, in matches of its own."""
import contextlib
import math
import struct
import subprocess
from dataclasses import dataclass
from typing import Iterator

import numpy
import pytest

import arena
from harness import ROOT, Server
from logs import Played, Vector, turned
from probed import EXAMPLE, HERE, OUTPUT, compile_c, game_server, wait_until
from sight import trace
from wire import ClientMessage, TcpClient

MAP = "am_lavaarena"  # It has parts of all three kinds.
FEET = 24  # below a player's position
BOTH, SIGHT, CAMERA = range(3)  # what a triangle blocks
SetLevel = type(ClientMessage().set_level)


@dataclass
class Sighting:
    """One player at one of the game's frames, as a spectator got it and as the game had it."""
    body: Vector
    aim: Vector
    height: float
    eye_height: float
    had: dict


@dataclass
class Sent:
    sightings: list[Sighting]
    level: SetLevel


def watch_players(client: TcpClient, played: Played) -> Iterator[Sighting]:
    described = {}
    while message := client.read():
        described.update({spawn.id: spawn for spawn in message.entity_changes.described})
        frame = message.entity_frame
        time_ms = round(frame.time_us / 1000)
        if not frame.ids or time_ms % 50:
            continue
        client.send(ping={})
        wait_until(lambda: played.on(MAP) and played.on(MAP)[-1]["time"] >= time_ms)
        players = {each["number"] + 1: each for each in played.around(MAP, time_ms)[0]["players"]}
        for number in filter(players.get, frame.ids):
            body, aim = (4 * list(ids).index(number) for ids in (frame.ids, frame.aimed))
            yield Sighting(frame.rotations[body:body + 4], frame.aims[aim:aim + 4],
                           described[number].height, described[number].eye_height, players[number])


def recorded_level(recording: bytes) -> SetLevel:
    """The first, from the blocks that docs/recordings.md describes."""
    at = 12
    while True:
        kind, _, length = struct.unpack_from("<3I", recording, at + 4)
        at += 24 + length
        if kind == 4:
            return SetLevel.FromString(recording[at - length:at])


@pytest.fixture(scope="module")
def sent() -> Sent:
    folder, played = OUTPUT / "short-recordings", Played(OUTPUT / "short.jsonl")
    sightings: list[Sighting] = []
    with Server("--config", arena.CONFIG, "--set", "delay=1", "--record", folder) as server, \
            contextlib.closing(TcpClient(server.tcp, "spectator", arena.SESSION,
                                         axes="AXES_SOURCE")) as client:
        client.send(subscribe={"feed": "program", "entities": True})
        with game_server("short", arena.map_commands(MAP, 8) + "\n", CAMDIRECTOR_SERVER=server.tcp):
            died = pitched = 0
            for each in watch_players(client, played):
                sightings.append(each)
                died += not each.had["alive"]
                pitched += abs(each.had["pitch"]) > 10
                if min(died, pitched) >= 20:
                    break
        server.popen.terminate()
        server.finish()
    return Sent(sightings, recorded_level(next(folder.iterdir()).read_bytes()))


def test_a_player_aims_where_the_game_says_and_the_body_stays_upright(sent: Sent):
    for each in sent.sightings:
        pitch, yaw = math.radians(each.had["pitch"]), math.radians(each.had["yaw"])
        level = [math.cos(yaw), math.sin(yaw), 0]
        ahead = [level[0] * math.cos(pitch), level[1] * math.cos(pitch), -math.sin(pitch)]
        assert turned(each.aim, 1, 0, 0) == pytest.approx(ahead, abs=0.01)
        assert turned(each.body, 1, 0, 0) == pytest.approx(level, abs=0.01)
        assert turned(each.body, 0, 0, 1) == pytest.approx([0, 0, 1], abs=0.01)


def test_heights_follow_a_player_who_stands_crouches_or_lies_dead(sent: Sent):
    heights = {(round(each.height), round(each.eye_height)) for each in sent.sightings}
    standing, crouching, dead = (56, 50), (40, 36), (16, 8)
    assert {standing, dead} <= heights
    assert {(round(each.height), round(each.eye_height)) for each in sent.sightings
            if each.had["alive"]} <= {standing, crouching}
    assert all(round(each.eye_height) == FEET + each.had["eye"] for each in sent.sightings)


def test_what_blocks_the_camera_is_solid_in_the_game_and_what_blocks_only_sight_is_not(sent: Sent):
    right, up, ahead = numpy.reshape(sent.level.vertices, (-1, 3)).T / 0.0254
    corners = numpy.column_stack([ahead, -right, up])[numpy.reshape(sent.level.triangles, (-1, 3))]
    normals = numpy.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    normals /= numpy.linalg.norm(normals, axis=1)[:, None].clip(1e-9)
    clear = numpy.array(trace(MAP, [(middle - normal, middle + normal)
                                    for middle, normal in zip(corners.mean(axis=1), normals)]))
    blocks = numpy.array(sent.level.blocks)
    assert set(blocks) == {BOTH, SIGHT, CAMERA}
    assert not clear[blocks == CAMERA].any() and clear[blocks == SIGHT].all()
    assert clear[blocks == BOTH].mean() < 0.25  # Curves and models are sent as they are drawn.


def test_each_flag_that_is_taken_is_sent_once_even_if_its_taker_dies_in_that_frame():
    program = compile_c(OUTPUT / "taken_flags", "-I", ROOT / "client_sdk/c/include",
                        HERE / "taken_flags.c", EXAMPLE / "server/entities.c", EXAMPLE / "world.c")
    subprocess.run([program], check=True)
