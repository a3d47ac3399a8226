"""Gives the client game data that is damaged, or well formed and senseless."""
import dataclasses
import itertools
import random
import subprocess
import threading
import time
import zlib
from typing import Callable, Iterator

import arena
from checks import assert_as_played
from harness import Server
from match import FIRST_MAP, Match
from probed import EXAMPLE, HERE, OUTPUT, Spectator, compile_c
from wire import ClientMessage, TcpClient, framed

ENTITY_BYTES, ENTITIES = 208, 1024
STATE_BYTES = 8 + 64 * 16 + 2048 + 20100 + ENTITIES * (1 + ENTITY_BYTES)  # of the example's World


@dataclasses.dataclass
class Message:
    time_us: int
    data: bytes
    key: bool


def decode(messages: list) -> Iterator[tuple[int, bytearray]]:
    for message in messages:
        if message.key:
            stream, state = zlib.decompressobj(), bytearray(STATE_BYTES)
        runs, read, at = stream.decompress(message.data[4:]), 0, 0
        while read < len(runs):
            at, count = at + runs[read], runs[read + 1]
            state[at:at + count] = runs[read + 2:read + 2 + count]
            read, at = read + 2 + count, at + count
        assert zlib.crc32(state).to_bytes(4, "little") == message.data[:4]
        yield message.time_us, bytearray(state)


def encode_key(state: bytes) -> bytes:
    parts = (state[at:at + 255] for at in range(0, len(state), 255))
    runs = b"".join(bytes([0, len(part)]) + part for part in parts)
    stream = zlib.compressobj(1)
    return (zlib.crc32(state).to_bytes(4, "little") + stream.compress(runs) +
            stream.flush(zlib.Z_SYNC_FLUSH))


def with_flipped_bits(messages: list) -> Iterator[Message]:
    chance = random.Random(1)
    for message in messages:
        data = bytearray(message.data)
        if chance.random() < 0.05:
            data[chance.randrange(len(data))] ^= 1 << chance.randrange(8)
        yield Message(message.time_us, bytes(data), message.key)


def with_senseless_entities(messages: list) -> Iterator[Message]:
    chance, first = random.Random(1), STATE_BYTES - ENTITIES * ENTITY_BYTES
    for time_us, state in decode(messages):
        for _ in range(30):
            at = first + 4 * chance.randrange(128 * ENTITY_BYTES // 4)
            state[at:at + 4] = chance.getrandbits(chance.choice((4, 8, 32))).to_bytes(4, "little")
        yield Message(time_us, encode_key(state), True)


def as_they_were(messages: list) -> Iterator[Message]:
    return (Message(message.time_us, message.data, message.key) for message in messages)


class Publisher:
    """Sends a stretch of game data over and over, each time as an epoch."""

    def __init__(self, server: Server) -> None:
        self._client = TcpClient(server.tcp, "publisher", arena.SESSION)

    def play_until(self, label: str, messages: list[Message], wait: Callable[[], object]) -> None:
        done = threading.Event()
        thread = threading.Thread(target=self._play, args=(label, messages, done))
        thread.start()
        try:
            wait()
        finally:
            done.set()
            thread.join()

    def _play(self, label: str, messages: list[Message], done: threading.Event) -> None:
        for message in itertools.cycle(messages):
            if message is messages[0]:
                self._client.send(start_epoch={"label": label})
                start = time.monotonic() - message.time_us / 1e6
            if done.wait(max(0, start + message.time_us / 1e6 - time.monotonic())):
                return
            wire = ClientMessage(game_data=dataclasses.asdict(message))
            self._client.socket.sendall(framed(wire.SerializeToString()))
            self._client.send(snapshot={"time_us": message.time_us})


def test_the_decoder_refuses_damage_and_recovers_at_the_next_key():
    program = compile_c(OUTPUT / "damaged_deltas", "-g", "-fsanitize=address,undefined",
                        "-fno-sanitize-recover=all", HERE / "damaged_deltas.c", EXAMPLE / "delta.c")
    subprocess.run([program], check=True)


def test_the_client_survives_bad_data_and_draws_good_data_again(match: Match, display: str):
    data = [each for each in match.other_feed.game_data if each.epoch == 1 and each.time_us > 2e7]
    stretch = list(itertools.dropwhile(lambda each: not each.key, data))[:200]
    good = list(as_they_were(stretch))
    with Server() as server, Spectator("damage", display, server.tcp) as spectator:
        publisher = Publisher(server)

        def play_until_told(label: str, messages: list[Message], words: str) -> None:
            publisher.play_until(label, messages, lambda: spectator.wait_for(
                lambda frame: any(words in line for line in frame.lines), 5))

        def play_until_drawn(messages: list[Message]) -> None:
            publisher.play_until(FIRST_MAP, messages, lambda: spectator.wait_for(count=40))

        play_until_drawn(good)
        flipped = list(with_flipped_bits(stretch))
        play_until_told(FIRST_MAP, flipped, "Waiting for the game's data")
        play_until_drawn(flipped)
        assert_as_played(spectator.scenes(), match.played)

        play_until_drawn(list(with_senseless_entities(stretch)))
        play_until_told(f"{FIRST_MAP};quit", good, "This map is not installed")
        before = len(spectator.scenes())
        play_until_drawn(good)
        assert_as_played(spectator.scenes()[before:], match.played)
    console = spectator.engine.log.read_text(errors="replace")
    assert "the game's data is damaged" in console and "the game cannot draw this" in console
