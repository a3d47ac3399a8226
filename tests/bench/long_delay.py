"""Measures the server's memory with 64 moving entities at 60 Hz under a delay of 900 s."""
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))

from harness import Server  # noqa: E402
from wire import ClientMessage, TcpClient, framed  # noqa: E402

ENTITIES, RATE, DELAY = 64, 60, 900


def main():
    with Server() as server:
        # Sent far faster than real time, so none of it airs and all of it is held.
        game = TcpClient(server.tcp, "publisher", config={"toml": f"delay = {DELAY}"}, speed=0.01)
        ids = range(1, ENTITIES + 1)
        for entity in ids:
            game.send(spawn={"id": entity})
        for step in range(RATE * DELAY):
            message = ClientMessage(snapshot={"time_us": step * 10**6 // RATE, "ids": ids,
                                              "positions": [step / RATE] * (3 * ENTITIES)})
            game.socket.sendall(framed(message.SerializeToString()))
        game.send(sequence=1, ping={})
        game.next("ack")
        held = server.metrics()["history_bytes"] / 1e6
        print(f"long delay: {held:.0f} MB of history in {server.megabytes():.0f} MB of memory")
        game.close()


if __name__ == "__main__":
    main()
