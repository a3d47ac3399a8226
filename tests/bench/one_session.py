"""Measures the server with one session of 100 entities at 60 Hz, 10 cameras and 100 spectators."""
import math
import re
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))

from harness import Server  # noqa: E402
from wire import ServerMessage, TcpClient  # noqa: E402

ENTITIES, CAMERAS, SPECTATORS, RATE = 100, 10, 100, 60
WARM_UP, SECONDS = 2, 20
RIGS = ["group", "follow", "chase", "orbit", "first_person"]


def snapshot(step):
    angles = [step / RATE + entity for entity in range(ENTITIES)]
    return {"time_us": round(step * 1e6 / RATE), "ids": list(range(1, ENTITIES + 1)),
            "positions": [p for a in angles for p in (30 * math.sin(a), 0, 30 * math.cos(a))],
            "rotations": [q for a in angles for q in (0, math.sin(a / 2), 0, math.cos(a / 2))]}


def count_frames(data):
    count = at = 0
    while at < len(data):
        end = at + 4 + int.from_bytes(data[at:at + 4], "big")
        count += ServerMessage.FromString(bytes(data[at + 4:end])).HasField("frame")
        at = end
    return count


def main():
    config = "".join(f"[[cameras]]\nname = 'c{i}'\n{RIGS[i % len(RIGS)]} = {{}}\n"
                     for i in range(CAMERAS))
    steps = (WARM_UP + SECONDS) * RATE
    with Server(*sys.argv[1:]) as server:
        received = {}
        for i in range(SPECTATORS):
            spectator = TcpClient(server.tcp, "spectator")
            spectator.send(sequence=1, subscribe={"feed": f"c{i % CAMERAS}"})
            spectator.next("ack")
            received[spectator] = bytearray()
        game = TcpClient(server.tcp, "publisher", config={"toml": config})
        for entity in range(1, ENTITIES + 1):
            game.send(spawn={"id": entity})

        start = time.monotonic()
        for step in range(steps):
            time.sleep(max(0, start + step / RATE - time.monotonic()))
            if step == WARM_UP * RATE:
                cpu_before = server.cpu_seconds()
            game.send(sequence=step + 1, snapshot=snapshot(step))
            # Each spectator reads five times a second, and pings every two seconds.
            for spectator in list(received)[step % 12::12] if step > RATE else []:
                received[spectator] += spectator.socket.recv(1 << 20)
                if step // 12 % 10 == 0:
                    spectator.send(ping={})
        cpu = (server.cpu_seconds() - cpu_before) / SECONDS
        status = Path(f"/proc/{server.popen.pid}/status").read_text()
        game.send(end={})
        for spectator, data in received.items():
            while more := spectator.socket.recv(1 << 20):
                data += more
            spectator.close()
        game.close()

    peak = int(re.search(r"VmHWM:\s+(\d+) kB", status)[1]) * 1024 / 1e6
    delivered = sum(map(count_frames, received.values()))
    print(f"CPU: {cpu:.1%} of a core; peak memory: {peak:.1f} MB; "
          f"poses: {delivered} of {steps * SPECTATORS}")
    return delivered < steps * SPECTATORS


if __name__ == "__main__":
    sys.exit(main())
