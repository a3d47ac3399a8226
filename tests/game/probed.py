"""Runs the game with no display, with a probe round each of the example's modules."""
import contextlib
import os
import re
import subprocess
import time
from pathlib import Path
from typing import Callable, Iterator, Optional

import arena
from harness import BUILD, ROOT
from logs import Drawn, Log, parse_drawn

OUTPUT = BUILD.resolve() / "game-test"
PICTURES = OUTPUT / "pictures"
EXAMPLE = ROOT / "examples" / "openarena"
HERE = Path(__file__).resolve().parent
SIZE = (640, 360)
PATIENCE = 900  # s; only a failing test waits this long


def compile_c(output: Path, *arguments: object) -> Path:
    output.parent.mkdir(parents=True, exist_ok=True)
    subprocess.run(["cc", "-O1", "-Wall", "-Wextra", "-Werror", "-I", EXAMPLE, "-o", output,
                    *map(str, arguments), "-lm", "-lz"], check=True)
    return output


def compile_probe(output: Path, source: str) -> Path:
    return compile_c(output, "-shared", "-fPIC", "-fvisibility=hidden", "-Wl,-z,nodelete",
                     HERE / source, EXAMPLE / "wrapper.c", EXAMPLE / "world.c")


def probe(stem: str) -> Path:
    path = OUTPUT / "probes" / arena.module(stem).name
    source = "server_probe.c" if stem == "qagame" else "client_probe.c"
    return path if path.exists() else compile_probe(path, source)


def wait_until(condition: Callable[[], object], *engines: arena.Engine) -> None:
    deadline = time.monotonic() + PATIENCE
    while not condition():
        for engine in engines:
            assert engine.process.poll() is None, f"the game has stopped; see {engine.log}"
        assert time.monotonic() < deadline
        time.sleep(0.02)


@contextlib.contextmanager
def virtual_display(size: tuple[int, int] = SIZE) -> Iterator[str]:
    command = f"Xvfb -displayfd 1 -nolisten tcp -noreset -screen 0 {size[0]}x{size[1]}x24"
    with subprocess.Popen(command.split(), stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            yield f":{int(xvfb.stdout.readline())}"
        finally:
            xvfb.terminate()


def game_server(name: str, script: str, probed: Path = arena.module("qagame"),
                **environment: str) -> arena.Engine:
    environment.update(PROBED_MODULE=str(probed), PROBE_LOG=str(OUTPUT / f"{name}.jsonl"))
    return arena.start_game_server(OUTPUT / name, script, environment, probe("qagame"))


def peers(engine: arena.Engine) -> list[str]:
    """The far end of each of the process's Internet sockets, such as "tcp 0100007F:1E1E"."""
    process = Path(f"/proc/{engine.process.pid}")
    links = []
    for descriptor in (process / "fd").iterdir():
        with contextlib.suppress(FileNotFoundError):
            links.append(os.readlink(descriptor))
    inodes = re.findall(r"socket:\[(\d+)\]", " ".join(links))
    tables = [process / "net" / kind for kind in ("tcp", "tcp6", "udp", "udp6")]
    return [f"{table.name} {row[2]}" for table in tables if table.exists()
            for row in map(str.split, table.read_text().splitlines()) if row[9] in inodes]


class Spectator:
    """The game's client. Its sound goes to the file `audio`, without the music."""

    def __init__(self, name: str, display: str, server: str, inset: str = "",
                 first_map: str = arena.ANY_MAP) -> None:
        self.log: Log[Drawn] = Log(OUTPUT / f"{name}.jsonl", parse_drawn)
        self.audio = OUTPUT / name / "audio.raw"
        self.engine = arena.start_spectator(
            OUTPUT / name, SIZE,
            {"com_maxfps": 15, "s_useOpenAL": 0, "s_musicvolume": 0, "camdirector_inset": inset},
            {"DISPLAY": display, "SDL_VIDEODRIVER": "x11", "SDL_AUDIODRIVER": "disk",
             "SDL_DISKAUDIOFILE": str(self.audio), "CAMDIRECTOR_SERVER": server,
             "PROBED_MODULE": str(arena.module("cgame")), "PROBE_LOG": str(self.log.path)},
            probe("cgame"), first_map)

    def scenes(self) -> list[Drawn]:
        return [frame for frame in self.log.rows() if frame.map]

    def wait_for(self, wanted: Callable[[Drawn], object] = lambda frame: frame.map, count: int = 1,
                 unless: Optional[Callable[[], object]] = None) -> list[Drawn]:
        """Returns that many frames of that kind, which are drawn from now on."""
        seen, found = len(self.log.rows()), []

        def enough() -> object:
            nonlocal seen
            new = self.log.rows()[seen:]
            seen += len(new)
            found.extend(filter(wanted, new))
            return len(found) >= count or (unless and unless())

        wait_until(enough, self.engine)
        return found

    def take_picture(self, name: str) -> None:
        saved = self.engine.folder / "screenshots" / f"{name}.jpg"
        self.engine.command(f"screenshotJPEG {name}")
        wait_until(lambda: saved.exists() and saved.read_bytes().endswith(b"\xff\xd9"), self.engine)
        PICTURES.mkdir(exist_ok=True)
        saved.replace(PICTURES / saved.name)

    def __enter__(self) -> "Spectator":
        return self

    def __exit__(self, *error: object) -> None:
        self.engine.stop()
