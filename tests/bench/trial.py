"""One run of the load generator against one server, each pinned to a core of its own."""
import contextlib
import json
import os
import re
import socket
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Iterator

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))

from cluster import Nats  # noqa: E402
from harness import BUILD, Process, Server, eventually, make_certificate  # noqa: E402

LOAD = BUILD / "tests" / "bench" / "bench_load"
SERVER_CORE, LOAD_CORE = sorted(os.sched_getaffinity(0))[-2:]
FLAGS = ["--threads", 1, "--log-level", "warn"]
Figures = dict[str, float]


@dataclass
class Subject:
    """What the spectators connect to, and any other processes whose cost is of interest."""
    process: Process
    port: str
    game_port: str
    others: dict[str, Process] = field(default_factory=dict)


def pinned(core: int) -> dict:
    return {"preexec_fn": lambda: os.sched_setaffinity(0, {core})}


def port_of(address: str) -> str:
    return address.rsplit(":", 1)[1]


def cpu_seconds(process: Process) -> float:
    threads = Path(f"/proc/{process.popen.pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def kilobytes(process: Process) -> float:
    """Resident, and not backed by a file."""
    status = Path(f"/proc/{process.popen.pid}/status").read_text()
    return int(re.search(r"RssAnon:\s+(\d+)", status)[1]) * 1.024


def answers(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextlib.contextmanager
def serving(load: dict, relayed: bool) -> Iterator[Subject]:
    dialect, core = load["dialect"], pinned(SERVER_CORE)
    with contextlib.ExitStack() as stack:
        enter = stack.enter_context
        if dialect == "bare":
            process = enter(Process("--bare-sender", "--spectators", load["spectators"],
                                    program=LOAD, **core))
            port = process.wait_for(r":(\d+)\n")[1]
        elif dialect == "nats":
            process = enter(Nats(jetstream=False, **core))
            port = process.port
        elif dialect == "redis":
            # Redis takes port 0 to mean no TCP.
            with socket.create_server(("127.0.0.1", 0)) as spare:
                port = spare.getsockname()[1]
            process = enter(Process("--bind", "127.0.0.1", "--port", port, "--save", "",
                                    program="redis-server", **core))
            eventually(lambda: answers(port))
        elif relayed:
            # Only the spectators' node has a core to itself.
            nats = enter(Nats(**pinned(LOAD_CORE)))
            owner = enter(Server(*FLAGS, "--nats", nats.url, **pinned(LOAD_CORE)))
            relay = enter(Server(*FLAGS, "--nats", nats.url, **core))
            yield Subject(relay, port_of(relay.tcp), port_of(owner.tcp),
                          {"owner": owner, "nats": nats})
            return
        else:
            flags = FLAGS[:]
            if load.get("tls"):
                folder = Path(enter(tempfile.TemporaryDirectory()))
                cert, key = make_certificate(folder, "bench", "IP:127.0.0.1")
                flags += ["--tls-cert", cert, "--tls-key", key]
            server = enter(Server(*flags, **core))
            yield Subject(server, port_of(server.http if dialect == "websocket" else server.tcp),
                          port_of(server.tcp))
            return
        yield Subject(process, port, port)


def late_ticks(subject: Subject, load: dict) -> dict[float, float]:
    """How many ticks have been at most so many milliseconds late."""
    server = subject.others.get("owner", subject.process)
    if not isinstance(server, Server) or load.get("tls"):
        return {}
    return {1e3 * float(name.split('"')[1]): count for name, count in server.metrics().items()
            if name.startswith("tick_lateness_seconds_bucket")}


def measure(subject: Subject, load: dict) -> Figures:
    flags = [f"--{key.replace('_', '-')}={value}" for key, value in load.items()]
    processes = {"cpu": subject.process,
                 **{f"{name}_cpu": other for name, other in subject.others.items()}}
    empty = kilobytes(subject.process)
    with subprocess.Popen([LOAD, f"--port={subject.port}", f"--game-port={subject.game_port}",
                           *flags], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True,
                          **pinned(LOAD_CORE)) as generator:
        def await_line(line: str) -> None:
            assert generator.stdout.readline() == line + "\n", f"the load failed: {load}"

        await_line("connected")
        idle = kilobytes(subject.process)
        print(file=generator.stdin, flush=True)
        await_line("measuring")
        before = {name: cpu_seconds(process) for name, process in processes.items()}
        late_before = late_ticks(subject, load)
        await_line("measured")
        cores = {name: (cpu_seconds(process) - before[name]) / load["seconds"]
                 for name, process in processes.items()}
        late = {most: count - late_before[most]
                for most, count in late_ticks(subject, load).items()}
        busy = kilobytes(subject.process)
        figures = json.loads(generator.stdout.readline())

    spectators = load.get("sessions", 1) * load["spectators"]
    if late:
        figures["late_p99_ms"] = min(most for most, count in late.items()
                                     if count >= 0.99 * max(late.values()))
    return {**figures, **{f"{name}_percent": 100 * share for name, share in cores.items()},
            "us_per_pose": 1e6 * cores["cpu"] * load["seconds"] / figures["due"],
            "memory_mb": (busy - empty) / 1e3, "idle_spectator_kb": (idle - empty) / spectators,
            "session_kb": (busy - idle) / load.get("sessions", 1)}


def run_trial(load: dict) -> Figures:
    load = dict(load)
    with serving(load, load.pop("relayed", False)) as subject:
        return measure(subject, load)
