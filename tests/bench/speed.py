"""Measures camdirector beside a bare send() loop, Redis and NATS. See docs/performance.md."""
import argparse
import json
import resource
import statistics
import subprocess
import sys
from pathlib import Path

from trial import BUILD, LOAD, SERVER_CORE, Figures, pinned, run_trial

Results = dict[str, Figures]

CROWD = {"dialect": "tcp", "spectators": 1000, "entities": 32, "cameras": 4, "seconds": 3}
SMALL = {**CROWD, "spectators": 1, "rate": 30}
FULL = 13  # s until a session with no delay holds all the history that it ever will

# A group's loads take turns. Each has a count of rounds, and the columns of its table.
GROUPS: dict[str, tuple[int, dict[str, dict], str]] = {
    "fan-out": (7, {
        "TCP": CROWD,
        "bare send()": {**CROWD, "dialect": "bare"},
        "WebSocket": {**CROWD, "dialect": "websocket"},
        "Redis": {**CROWD, "dialect": "redis"},
        "NATS": {**CROWD, "dialect": "nats"},
        "TCP with TLS": {**CROWD, "tls": 1},
        "WebSocket with TLS": {**CROWD, "dialect": "websocket", "tls": 1},
    }, "us_per_pose times_bare p50_ms p99_ms late_p99_ms idle_spectator_kb frame_bytes"),
    "spectators": (3, {
        f"{count} in 100 ms batches": {**CROWD, "spectators": count, "batch": 0.1}
        for count in (50, 500, 5000)
    }, "cpu_percent us_per_pose p50_ms p99_ms late_p99_ms memory_mb"),
    "sessions": (3, {
        **{f"{count} sessions": {**SMALL, "sessions": count, "seconds": FULL}
           for count in (3, 30, 300)},
        "300 in step": {**SMALL, "sessions": 300, "in_step": 1},
    }, "cpu_percent late_p99_ms memory_mb session_kb"),
    "relay": (3, {
        f"{name}, {way}": {**load, "relayed": way == "relayed"}
        for name, load in {
            "1 spectator": {**CROWD, "spectators": 1},
            "1000 spectators": CROWD,
            "5000 in 100 ms batches": {**CROWD, "spectators": 5000, "batch": 0.1},
            "30 sessions": {**SMALL, "sessions": 30},
        }.items() for way in ("direct", "relayed")
    }, "cpu_percent owner_cpu_percent nats_cpu_percent p50_ms p99_ms"),
}


def run_group(loads: dict[str, dict], rounds: int) -> Results:
    """Medians. A ratio to the bare loop is taken within each round."""
    runs: dict[str, list[Figures]] = {name: [] for name in loads}
    frame_bytes = 0
    for _ in range(rounds):
        for name, load in loads.items():
            runs[name].append(run_trial({**load, "frame_bytes": frame_bytes}))
            frame_bytes = frame_bytes or runs[name][-1]["frame_bytes"]
    results = {}
    for name, figures in runs.items():
        for ours, bare in zip(figures, runs.get("bare send()", [])):
            ours["times_bare"] = ours["us_per_pose"] / bare["us_per_pose"]
        results[name] = {key: statistics.median(run[key] for run in figures) for key in figures[0]}
        results[name]["missed"] = sum(run["due"] - run["right"] for run in figures)
        if "times_bare" in figures[0]:
            results[name]["times_bare_least"] = min(run["times_bare"] for run in figures)
            results[name]["times_bare_most"] = max(run["times_bare"] for run in figures)
    return results


def run_ticks(rounds: int) -> Results:
    done = subprocess.run(
        [LOAD.with_name("bench_ticks"), "--benchmark_format=json",
         f"--benchmark_repetitions={rounds}", "--benchmark_enable_random_interleaving"],
        stdout=subprocess.PIPE, check=True, **pinned(SERVER_CORE))
    runs = sorted(json.loads(done.stdout)["benchmarks"],
                  key=lambda run: (run["family_index"], run["per_family_instance_index"]))
    assert not any(run.get("error_occurred") for run in runs), runs
    return {" ".join(run["run_name"].split("/")[1:6]):
            {"retarget_us": run["real_time"]} if run["name"].startswith("Retarget") else
            {"tick_us": run["real_time"], **{key: run[key] for key in
                                             ("intake_us", "allocations", "heap_kb")}}
            for run in runs if run.get("aggregate_name") == "median"}


def print_table(title: str, results: Results, columns: list[str]) -> None:
    width = max(map(len, [title, *results]))
    print(f"\n{title:{width}}", *(f"{column:>8}" for column in columns))
    for name, figures in results.items():
        cells = (f"{figures[column]:.2f}" if column in figures else "" for column in columns)
        print(f"{name:{width}}", *(cell.rjust(max(8, len(column)))
                                   for cell, column in zip(cells, columns)), flush=True)


def main() -> int:
    names = ["ticks", *GROUPS]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=names, action="append", help="a group to run")
    parser.add_argument("--rounds", type=int, help="in place of each group's own")
    parser.add_argument("--json", type=Path, default=BUILD / "bench.json")
    flags = parser.parse_args()
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))

    report: dict[str, Results] = {}
    for name in flags.only or names:
        if name == "ticks":
            report[name] = run_ticks(max(flags.rounds or 5, 2))
            print_table(name, report[name],
                        ["tick_us", "intake_us", "allocations", "heap_kb", "retarget_us"])
        else:
            rounds, loads, columns = GROUPS[name]
            report[name] = run_group(loads, flags.rounds or rounds)
            print_table(name, report[name], [*columns.split(), "missed"])
    flags.json.write_text(json.dumps(report, indent=2) + "\n")
    print(f"\nAs JSON: {flags.json}")
    return any(figures.get("missed") for results in report.values() for figures in results.values())


if __name__ == "__main__":
    sys.exit(main())
