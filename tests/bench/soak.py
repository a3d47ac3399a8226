"""Clients join, leave and are killed for some minutes; memory and descriptors must stay flat."""
import asyncio
import os
import random
import statistics
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))

from harness import BINARY, VECTORS, Server, eventually  # noqa: E402
from wire import encode, framed, hello, open_websocket  # noqa: E402

SESSIONS, WATCHERS = 4, 40
CASE = VECTORS / "group"
chance = random.Random(7710)


async def publish(server, session):
    game = await asyncio.create_subprocess_exec(
        BINARY, "publish", CASE / "trace.csv", "--server", server.tcp, "--session", session,
        "--config", CASE / "cameras.toml", "--set", "delay=1", "--set", "public_delay=1",
        "--set", "reconnect_grace=1", stderr=asyncio.subprocess.DEVNULL)
    try:
        await asyncio.wait_for(game.wait(), chance.uniform(1, 12))
    except asyncio.TimeoutError:
        game.kill()
        await game.wait()
    await asyncio.sleep(chance.choice([0, 0, 4]))


async def watch(server, session):
    stream = None
    if chance.random() < 0.3:
        stream = await open_websocket(server.ws, session, "program")
        transport = stream.transport
    else:
        _, writer = await asyncio.open_connection(*server.tcp.split(":"))
        messages = [{"hello": hello(chance.choice(["spectator", "operator"]), session)},
                    {"subscribe": {"feed": "program", "entities": True, "events": True}},
                    {"open_camera": {"name": "mine", "toml": "orbit = {}"}}]
        data = b"".join(framed(encode(**message)) for message in messages)
        writer.write(data[:chance.choice([len(data), len(data), 5])])
        transport = writer.transport
    await asyncio.sleep(chance.uniform(0, 6))
    chance.choice([transport.close, transport.abort])()
    if stream:
        await stream.close()


async def soak(server, seconds):
    end = time.monotonic() + seconds
    visits = 0

    async def repeat(client, number):
        nonlocal visits
        while time.monotonic() < end:
            await client(server, f"s{number % SESSIONS}")
            visits += 1

    clients = asyncio.gather(*(repeat(publish, i) for i in range(SESSIONS)),
                             *(repeat(watch, i) for i in range(WATCHERS)))
    samples = []
    while time.monotonic() < end:
        await asyncio.sleep(seconds / 100)
        samples.append((server.megabytes(), descriptors(server)))
    await clients
    return samples, visits


def descriptors(server):
    return len(os.listdir(f"/proc/{server.popen.pid}/fd"))


def main():
    minutes = float(sys.argv[1]) if len(sys.argv) > 1 else 10
    with Server("--log-level", "error") as server:
        at_rest = descriptors(server)
        samples, visits = asyncio.run(soak(server, 60 * minutes))
        eventually(lambda: server.metrics()["sessions"] == 0)
        eventually(lambda: descriptors(server) == at_rest)
        poses = server.metrics()["poses_sent_total"]
    fifth = len(samples) // 5
    fifths = [[statistics.mean(column) for column in zip(*samples[i * fifth:(i + 1) * fifth])]
              for i in range(5)]
    print(f"{visits} clients and {poses:.0f} poses; back to {at_rest} descriptors at the end")
    for number, (memory, open_files) in enumerate(fifths, 1):
        print(f"fifth {number}: {memory:.1f} MB, {open_files:.0f} descriptors")
    return fifths[4][0] > 1.1 * fifths[1][0]


if __name__ == "__main__":
    sys.exit(main())
