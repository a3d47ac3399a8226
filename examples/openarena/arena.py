"""Plays a match of bots in OpenArena, directs it, and shows the result in the game's own client."""
import argparse
import contextlib
import itertools
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import tomllib
import zipfile
from pathlib import Path
from typing import Iterator, Mapping, Sequence

HERE = Path(__file__).resolve().parent
BUILD = Path(os.environ.get("CAMDIRECTOR_BUILD", HERE.parents[1] / "build")).resolve()
ENGINE = Path("/usr/lib/ioquake3")
GAME = Path("/usr/lib/openarena")
CONFIG = HERE / "arena.toml"
SESSION = "arena"
INSET = "inset"
ANY_MAP = "oa_dm1"
STOP_SECONDS = 15  # that a process gets to stop by itself
BOTS = ["Sarge", "Grism", "Kyonshi", "Major", "Merman", "Sergei", "Angelyss", "Arachna"]
DEATHMATCH, CAPTURE_THE_FLAG = 0, 4
MAPS = {"aggressor": DEATHMATCH, "oasago2": CAPTURE_THE_FLAG, "wrackdm17": DEATHMATCH,
        "oa_dm4": DEATHMATCH}

Settings = Mapping[str, object]

# With net_enabled 0 the engine opens no socket, so it reaches no master server and nobody joins.
ENGINE_SETTINGS: Settings = {
    "com_basegame": "baseoa", "com_standalone": 1, "com_protocol": 71, "fs_basepath": GAME,
    "net_enabled": 0, "sv_pure": 0, "vm_game": 0, "com_pipefile": "commands"}
SERVER_SETTINGS: Settings = {"dedicated": 1, "sv_maxclients": 16, "fraglimit": 0, "bot_nochat": 1}
CLIENT_SETTINGS: Settings = {
    "vm_cgame": 0, "vm_ui": 0, "cl_renderer": "opengl1", "r_mode": -1, "r_fullscreen": 0,
    "r_picmip": 0, "com_introplayed": 1, "cl_motd": 0,
    "r_maxpolys": 2000, "r_maxpolyverts": 10000}  # The marks on walls count again in an inset.


def module(stem: str) -> Path:
    """The built module, for the stem "qagame" or "cgame"."""
    return BUILD / "openarena" / f"{stem}{os.uname().machine}.so"


class Engine:
    """One process of the game, with a folder of its own, from which it loads `module_file`."""

    def __init__(self, program: str, home: Path, module_file: Path, settings: Settings,
                 script: str, environment: Mapping[str, str]) -> None:
        self.folder = home / "baseoa"
        self.folder.mkdir(parents=True)
        shutil.copy(module_file, self.folder)
        (self.folder / "start.cfg").write_text(script)
        self.log = home / "console.log"
        settings = {**ENGINE_SETTINGS, **settings, "fs_homepath": home}
        flags = [word for name, value in settings.items() for word in ("+set", name, str(value))]
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [ENGINE / program, *flags, "+exec", "start.cfg"], stdin=subprocess.DEVNULL,
                stdout=log, stderr=log, start_new_session=True,
                env={**os.environ, "CAMDIRECTOR_SESSION": SESSION, **environment})

    def command(self, text: str) -> None:
        """Types a line into the game's console. It raises OSError if the game is not listening."""
        pipe = os.open(self.folder / "commands", os.O_WRONLY | os.O_NONBLOCK)
        try:
            os.write(pipe, f"{text}\n".encode())
        finally:
            os.close(pipe)

    def stop(self) -> None:
        with contextlib.suppress(OSError, subprocess.TimeoutExpired):
            self.command("quit")
            self.process.wait(STOP_SECONDS)
        self.process.kill()
        self.process.wait()

    def __enter__(self) -> "Engine":
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()


def map_commands(name: str, bots: int) -> str:
    """The bots join each map anew, so that they are dealt into teams where it has those."""
    return "; ".join(["kickbots", f"set g_gametype {MAPS.get(name, DEATHMATCH)}", f"map {name}",
                      *(f"addbot {bot} 4" for bot in BOTS[:bots])])


def rotation(maps: Sequence[str], bots: int, minutes: int) -> str:
    """A script that plays the maps in turn. At the end of a match the game runs `nextmap`."""
    lines = [f'set map{n} "{map_commands(name, bots)}; set nextmap vstr map{(n + 1) % len(maps)}"'
             for n, name in enumerate(maps)]
    return "\n".join([f"set timelimit {minutes}", *lines, "vstr map0\n"])


def start_game_server(home: Path, script: str, environment: Mapping[str, str],
                      module_file: Path = module("qagame")) -> Engine:
    return Engine("ioq3ded", home, module_file, SERVER_SETTINGS, script, environment)


def start_spectator(home: Path, size: tuple[int, int], settings: Settings,
                    environment: Mapping[str, str], module_file: Path = module("cgame"),
                    first_map: str = ANY_MAP) -> Engine:
    # The module runs only on a map. Any will do, since it then loads the one that is on air.
    script = (HERE / "spectator.cfg").read_text() + f"devmap {first_map}\n"
    window = {"r_customwidth": size[0], "r_customheight": size[1]}
    return Engine("ioquake3", home, module_file, {**CLIENT_SETTINGS, **window, **settings}, script,
                  environment)


@contextlib.contextmanager
def running(*arguments: object, log: Path) -> Iterator[subprocess.Popen]:
    with log.open("w") as file:
        process = subprocess.Popen([BUILD / "camdirector", *map(str, arguments)], stderr=file,
                                   start_new_session=True)
    try:
        yield process
    finally:
        process.terminate()
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(STOP_SECONDS + 1)
        process.kill()
        process.wait()


def addresses(server: subprocess.Popen, log: Path) -> tuple[str, str]:
    """Waits for the server to say where it listens for games, and for browsers."""
    while True:
        found = dict(re.findall(r"(tcp|http)://([\d.]+:\d+)\D", log.read_text()))
        if len(found) == 2:
            return found["tcp"], found["http"]
        if server.poll() is not None:
            sys.exit(log.read_text())
        time.sleep(0.05)


def watch(window: subprocess.Popen, logs: Mapping[subprocess.Popen, Path]) -> None:
    """Returns when the window is closed. Exits with the end of its log if any process fails."""
    for process, log in itertools.cycle(logs.items()):
        if process.poll():
            tail = log.read_text(errors="replace").splitlines()[-15:]
            tail.append(f"{process.args[0]} stopped with status {process.returncode}")
            sys.exit("\n".join(tail))
        if window.poll() == 0:
            return
        time.sleep(0.1)


def installed_maps() -> list[str]:
    names: set[str] = set()
    for package in (GAME / "baseoa").glob("*.pk3"):
        with zipfile.ZipFile(package) as files:
            names.update(Path(name).stem for name in files.namelist() if name.endswith(".bsp"))
    return sorted(names)


def first_map_of(recording: Path) -> str:
    """A client that starts on this map misses less of the recording's start."""
    report = subprocess.run([BUILD / "camdirector", "inspect", recording], capture_output=True,
                            text=True, errors="replace")
    if report.returncode:
        sys.exit(report.stderr.strip())
    found = re.search(r'^epoch 1 .*"(.*)"$', report.stdout, re.M)
    return found[1] if found and found[1] in installed_maps() else ANY_MAP


def wait_for_map(window: Engine) -> None:
    """Returns once the client has loaded its first map, or has stopped."""
    while window.process.poll() is None and b"CL_InitCGame" not in window.log.read_bytes():
        time.sleep(0.05)


def inset_of(options: argparse.Namespace) -> str:
    if options.inset is not None:
        return options.inset
    outputs = tomllib.loads(options.config.read_text()).get("outputs", [])
    has_inset = any(output.get("name") == INSET for output in outputs)
    return INSET if has_inset and not options.highlights else ""


def window_size(text: str) -> tuple[int, int]:
    width, height = map(int, text.split("x"))
    return width, height


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./run arena", description=__doc__)
    parser.add_argument("--maps", nargs="+", default=list(MAPS), metavar="MAP",
                        choices=installed_maps(),
                        help=f"played in turn (default: {' '.join(MAPS)})")
    parser.add_argument("--bots", type=int, default=6, choices=range(2, len(BOTS) + 1))
    parser.add_argument("--minutes", type=int, default=3, help="on each map (default: 3)")
    parser.add_argument("--feed", default="program", help="that the window shows")
    parser.add_argument("--inset", metavar="OUTPUT",
                        help=f'shown in a corner; "" for none (default: {INSET}, if there is one)')
    parser.add_argument("--size", type=window_size, default="1280x720", help="of the window")
    parser.add_argument("--config", type=Path, default=CONFIG, help="the cameras")
    parser.add_argument("--record", type=Path, metavar="DIR", help="keep a recording there")
    parser.add_argument("--play", type=Path, metavar="FILE", help="a recording, in place of bots")
    parser.add_argument("--highlights", type=int, metavar="N",
                        help="with --play, show only the best N moments")
    options = parser.parse_args()
    if options.highlights is not None and (not options.play or options.highlights < 1):
        parser.error("--highlights needs a count of 1 or more, and --play FILE")
    return options


def main() -> None:
    options = parse_arguments()
    if not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        sys.exit("There is no display for the game's window. ./run game-test needs none.")
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.default_int_handler)
    with contextlib.suppress(KeyboardInterrupt), contextlib.ExitStack() as stack:
        enter = stack.enter_context
        home = Path(enter(tempfile.TemporaryDirectory(prefix="camdirector-arena-")))
        server_log, publish_log = home / "serve.log", home / "publish.log"
        # A recording is whole only once the delayed feed has played out.
        recording = ["--drain-seconds", 0] if not options.record else [
            "--drain-seconds", STOP_SECONDS, "--record", options.record]
        server = enter(running("serve", "--listen", "127.0.0.1:0", "--http", "127.0.0.1:0",
                               "--config", options.config, *recording, log=server_log))
        tcp, http = addresses(server, server_log)
        environment = {"CAMDIRECTOR_SERVER": tcp}
        logs = {server: server_log}
        settings = {"camdirector_feed": options.feed, "camdirector_inset": inset_of(options)}
        first_map = first_map_of(options.play) if options.play else ANY_MAP
        window = enter(start_spectator(home / "spectator", options.size, settings, environment,
                                       first_map=first_map))
        if options.play:
            command = ["publish"]
            if options.highlights:
                command = ["highlights", "--count", options.highlights]
                wait_for_map(window)  # No delay holds the first clip back.
            logs[enter(running(*command, options.play, "--server", tcp, "--session", SESSION,
                               "--config", options.config, log=publish_log))] = publish_log
        else:
            script = rotation(options.maps, options.bots, options.minutes)
            game = enter(start_game_server(home / "server", script, environment))
            logs[game.process] = game.log
        print(f"The console is at http://{http}/\nThe window shows the match once the delay has "
              "passed. Tab shows the scores, and I swaps with the inset.\nClose the window or "
              "press Ctrl-C to stop.", flush=True)
        watch(window.process, {**logs, window.process: window.log})


if __name__ == "__main__":
    main()
