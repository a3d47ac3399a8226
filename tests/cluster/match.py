"""A directed match with events and game data, which the SDK publishes in real time."""
import math
import threading

from harness import Process, Server, eventually, rows, run
from wire import TcpClient

RATE = 25  # snapshots, game data and ticks a second
STEP_US = 1_000_000 // RATE
EVENT_STEPS = 37  # between two events
PLAYERS = range(1, 9)
PUBLIC_DELAY = 3  # s
CONFIG = f"""
tick_rate = {RATE}
delay = 6
public_delay = {PUBLIC_DELAY}
spectator_game_data = true

[[outputs]]
name = "program"
director = {{ targets.tags = ["player"], foresight = 4 }}

[[cameras]]
name = "chaser"
targets.tags = ["player"]
chase = {{}}

[[cameras]]
name = "free"
fly = {{}}
"""
WALL = {"vertices": [-6, 0, 3, 6, 0, 3, 6, 4, 3, -6, 4, 3], "triangles": [0, 1, 2, 0, 2, 3]}


def place(player, step):
    turn = step / RATE * (0.2 + player / 40) + player
    return [(8 + player) * math.cos(turn), 0, (15 - player) * math.sin(1.3 * turn)]


class Match:
    """`publish` takes game data only from a recording, so this makes one."""

    def __init__(self, folder, seconds):
        with Server("--record", folder / "match") as server:
            game = TcpClient(server.tcp, "publisher", unpaced=True,
                             config={"toml": f"tick_rate = {RATE}"})
            threading.Thread(target=lambda: all(iter(game.read, None)), daemon=True).start()
            game.send(set_level=WALL)
            for player in PLAYERS:
                game.send(spawn={"id": player, "name": f"p{player}", "tags": ["player"]})
            for step in range(seconds * RATE):
                self._send_step(game, step)
            game.send(end={})
            server.wait_for("session s ended")
            eventually(lambda: server.metrics()["sessions"] == 0)
        (folder / "cameras.toml").write_text(CONFIG)
        self._args = [*(folder / "match").iterdir(), "--config", folder / "cameras.toml"]

    @staticmethod
    def _send_step(game, step):
        time_us = step * STEP_US
        game.send(game_data={"time_us": time_us, "key": step % RATE == 0, "data": f"{step:08}"})
        game.send(snapshot={"time_us": time_us, "ids": list(PLAYERS), "positions": [
            part for player in PLAYERS for part in place(player, step)]})
        if step % EVENT_STEPS == 0:
            game.send(event={"kind": "kill", "time_us": time_us, "importance": 0.8,
                             "subject": 1 + step % 8, "object": 1 + (step + 3) % 8})

    def publish(self, address, session="s"):
        return Process("publish", *self._args, "--server", address, "--session", session)

    def undisturbed(self, feed, steps):
        """The rows of a run with no server at all, by step."""
        return rows(run("render", *self._args, "--feed", feed, "--to", steps / RATE).stdout)
