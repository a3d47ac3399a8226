"""Scores the presets on real matches, and measures what a directed session costs."""
import json
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))

from harness import REAL_MATCHES, Process, Server, run  # noqa: E402

WITH_INSET = ["--set", 'outputs=[{name="program", director={targets={tags=["player"]}}},'
                       '{name="inset", director={complements="program"}}]']
RUNS = [
    ("arena-4v4", ["--preset", "arena"]),
    ("arena-ffa", ["--preset", "arena"]),
    ("arena-rounds", ["--preset", "arena"]),
    *((match, ["--preset", "arena", "--set", f"delay={delay}"])
      for match in ("arena-4v4", "arena-ffa") for delay in range(4)),
    *((match, ["--preset", "arena", *WITH_INSET, "--also", "inset"])
      for match in ("arena-4v4", "arena-ffa", "arena-rounds")),
    ("arena-4v4", ["--preset", "shooter"]),
    ("karts", ["--preset", "racing"]),
    ("football", ["--preset", "football", "--subject", "ball"]),
    ("football-goal", ["--preset", "football", "--subject", "ball"]),
    ("football", ["--config", REAL_MATCHES / "football" / "tripod.toml", "--feed", "main"]),
]


def files_of(name):
    folder = REAL_MATCHES / name
    level = ["--level", folder / "level.obj"] if (folder / "level.obj").exists() else []
    return [folder / "trace.csv", "--events", folder / "events.csv", *level]


def measure_live(*flags):
    with Server() as server, server.watch("s", "program") as watcher:
        with Process("publish", *files_of("arena-4v4"), "--preset", "arena", "--session", "s",
                     "--server", server.tcp, *flags) as publisher:
            publisher.popen.wait()
            publisher.finish()
        ticks = watcher.finish().count("\n") - 1
        metrics = server.metrics()
        share = server.cpu_seconds() / (ticks / 60)
    print("directed session", *flags, f"{share:.1%} of a core over {ticks} ticks")
    for name, count in metrics.items():
        if name.startswith("tick_cost_seconds_bucket"):
            print(f"  {name}: {count:.0f}")


def main():
    if not REAL_MATCHES.is_dir():
        print("director: skipped, since the real matches are absent")
        return
    for name, flags in RUNS:
        figures = json.loads(run("score", *files_of(name), *flags, "--json").stdout)
        print(name, *flags, json.dumps(figures), flush=True)
    measure_live()
    measure_live(*WITH_INSET)
    measure_live("--set", 'outputs.program.replays=[{kind="kill", missed=true}]')


if __name__ == "__main__":
    main()
