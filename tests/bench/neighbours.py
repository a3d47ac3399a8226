"""Measures the longest gap in a small session's poses, beside loads that one core cannot carry.

The server has one thread for sessions, and all of its threads share one core."""
import contextlib
import os
import signal
import sys
import time
from typing import Callable

from trial import LOAD_CORE, SERVER_CORE, pinned

# `trial` puts these on the path.
from harness import REAL_MATCHES, Process, Server, eventually
from heavy_loads import (COSTLY_ORBIT, MANY_MEMBERS, Listener, Swarm, groups, open_cameras,
                         overlapping_level, watcher)

SECONDS = 12
MOST_GAP = 0.1  # s
ARENA = REAL_MATCHES / "arena-4v4"
DIRECTED = "delay = 4\n[[outputs]]\nname = 'program'\ndirector = {}"

# Starts the session "heavy" and what weighs on it, and returns the clients that may be told why.
Load = Callable[[Server, contextlib.ExitStack], list[Listener]]


def arena_with(private_camera: str) -> Load:
    def start(server: Server, stack: contextlib.ExitStack) -> list[Listener]:
        stack.enter_context(Process(
            "publish", ARENA / "trace.csv", "--level", ARENA / "level.obj", "--preset", "arena",
            "--set", "delay=2", "--session", "heavy", "--server", server.tcp))
        return open_cameras(server, "heavy", private_camera)
    return start


def swarm(config: str, entities: int, private_camera: str = "", **options: object) -> Load:
    def start(server: Server, stack: contextlib.ExitStack) -> list[Listener]:
        game = stack.enter_context(Swarm(server, "heavy", config, entities, **options))
        return [game, *(open_cameras(server, "heavy", private_camera) if private_camera else [])]
    return start


def edits(server: Server, stack: contextlib.ExitStack) -> list[Listener]:
    cameras = "".join(f"[[cameras]]\nname = 'c{n}'\nfollow = {{}}\n" for n in range(256))
    game = stack.enter_context(Swarm(server, "heavy", cameras, 8))
    for n in range(3000):
        game.send(retarget={"camera": "c0", "targets": {"ids": [1 + n % 8]}})
    return [game]


LOADS: dict[str, tuple[Load, list[object]]] = {
    "nothing": (swarm("", 2), []),
    "160 private orbits with wide walls, on arena-4v4": (arena_with(COSTLY_ORBIT), []),
    "160 private groups of 256 members, on arena-4v4": (arena_with(MANY_MEMBERS), []),
    "the same among 4,096 entities": (swarm("", 4096, MANY_MEMBERS), []),
    "4,096 entities, 1 group with foresight": (swarm(groups(1), 4096, ahead=6), []),
    "4,096 entities, 256 groups with foresight": (swarm(groups(256), 4096, ahead=6), []),
    "a director on 20,000 overlapping triangles":
        (swarm(DIRECTED, 8, ahead=4, level=overlapping_level(20_000)), []),
    "the same, with --max-level-overlap raised":
        (swarm(DIRECTED, 8, ahead=4, level=overlapping_level(20_000)),
         ["--max-level-overlap", 10**9]),
    "3,000 retargets at once among 256 cameras": (edits, []),
}


def longest_gap(listener: Listener, since: float, until: float) -> float:
    times = [since, *(at for at, _ in listener.frames if since < at < until), until]
    return max(later - earlier for earlier, later in zip(times, times[1:]))


def measure(name: str, load: Load, flags: list[object]) -> float:
    # Its watchers send no pings, and a load can last longer than the usual limit on silence.
    with Server("--threads", 1, "--max-silence-seconds", 600, *flags,
                **pinned(SERVER_CORE)) as server:
        with contextlib.ExitStack() as stack:
            stack.enter_context(Swarm(server, "small", "", 8, rate=60))
            small, heavy = watcher(server, "small"), watcher(server, "heavy", "crew")
            eventually(lambda: len(small.frames) > 30)
            start = time.monotonic()
            told = load(server, stack)
            loaded, slowest_check, halfway = time.monotonic(), 0.0, None
            while (asked := time.monotonic()) < loaded + 2 * SECONDS:
                assert server.get("/healthz")[0] == 200
                slowest_check = max(slowest_check, time.monotonic() - asked)
                if not halfway and asked > loaded + SECONDS:
                    halfway = asked, server.cpu_seconds()
                time.sleep(0.1)
            gap = longest_gap(small, start, asked)
            own = longest_gap(heavy, heavy.frames[0][0] if heavy.frames else start, asked)
            cpu = (server.cpu_seconds() - halfway[1]) / (asked - halfway[0])
            server.popen.send_signal(signal.SIGINT)
            server.wait_for("stopping")
        for client in [small, heavy, *told]:
            client.hang_up()
        server.popen.wait()
        stopped = time.monotonic() - asked
        said = [text for client in told for text in client.errors + client.warnings]
        print(f"{name}\n  neighbour's gap {1e3 * gap:.0f} ms, own gap {1e3 * own:.0f} ms, /healthz "
              f"{1e3 * slowest_check:.0f} ms, CPU {cpu:.0%}, stopped in {stopped:.1f} s with "
              f"status {server.popen.returncode}\n  told {len(said)} times: "
              f"{said[0] if said else ''}", flush=True)
        server.messages = ""
    return gap


def main() -> int:
    os.sched_setaffinity(0, {LOAD_CORE})
    gaps = [measure(name, load, flags) for name, (load, flags) in LOADS.items()
            if (ARENA.exists() or "arena-4v4" not in name) and all(w in name for w in sys.argv[1:])]
    return max(gaps) > MOST_GAP


if __name__ == "__main__":
    sys.exit(main())
