"""Records an hour of 64 moving entities at 60 Hz, and measures reading it and seeking in it."""
import math
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))

from harness import BINARY, Server  # noqa: E402
from wire import ClientMessage, TcpClient, framed  # noqa: E402

ENTITIES, RATE, LENGTH = 64, 60, 3600


def record(folder):
    with Server("--record", folder, "--max-message-rate", 10**6) as server:
        game = TcpClient(server.tcp, "publisher", unpaced=True,
                         config={"toml": "[[cameras]]\nname = 'main'\nchase = {}"})
        ids = range(1, ENTITIES + 1)
        for entity in ids:
            game.send(spawn={"id": entity})
        for step in range(RATE * LENGTH + 1):
            place = [100 * math.sin(step / RATE / 10), 0, 100 * math.cos(step / RATE / 10)]
            message = ClientMessage(snapshot={"time_us": round(step * 1e6 / RATE), "ids": ids,
                                              "positions": place * ENTITIES,
                                              "rotations": [0, 0, 0, 1] * ENTITIES})
            game.socket.sendall(framed(message.SerializeToString()))
        game.send(sequence=1, end={})
        game.next("done")
        game.close()
        server.wait_for("ended after")
        assert server.metrics()["recording_lost_bytes_total"] == 0
    return next(Path(folder).iterdir())


def measure(label, poses, *args):
    start = time.monotonic()
    # GNU time stands between, since a child inherits the peak memory of what forked it.
    done = subprocess.run(["/usr/bin/time", "-f", "%M", BINARY, "render", *map(str, args)],
                          capture_output=True, check=True, text=True)
    assert done.stdout.count("\n") == poses + 1
    print(f"{label}: {time.monotonic() - start:.2f} s, {int(done.stderr) / 1000:.0f} MB at most")


def main():
    with tempfile.TemporaryDirectory() as folder:
        path = record(folder)
        print(f"an hour's recording: {os.path.getsize(path) / 1e6:.0f} MB")
        for label, *flags in [
                ("as aired", "--feed", "program"), ("computed again", "--feed", "main"),
                ("shot again", "--feed", "main", "--set", "cameras.main.chase.distance=9")]:
            measure(f"  {label}, a minute", RATE * 60 + 1, path, *flags, "--to", 60)
            measure(f"  {label}, the hour", RATE * LENGTH + 1, path, *flags)
            measure(f"  {label}, the last second", RATE + 1, path, *flags, "--from", LENGTH - 1)


if __name__ == "__main__":
    main()
