"""Leaves contact sheets of a recording's shots as the game draws them: start, middle and end.

The recording plays through a server and the game's client, with no display. This script watches as
crew, ahead of the client by a public delay, so it can ask for each picture before its time comes.
The client renders no other frame."""
import argparse
import contextlib
import itertools
import sys
import tempfile
import time
from pathlib import Path
from typing import Iterator, Optional

from PIL import Image, ImageDraw

TESTS = Path(__file__).resolve().parents[1]
sys.path[:0] = [str(TESTS / "e2e"), str(TESTS.parent / "examples" / "openarena")]

import arena  # noqa: E402
from harness import Process  # noqa: E402
from logs import Aired, Feed, Log  # noqa: E402
from probed import compile_probe, virtual_display, wait_until  # noqa: E402

LEAD = 12  # s of public delay. The middle of a shot that is over twice as long is taken late.
PARTS = ("start", "middle", "end")
EDGE_MS = 300  # The last picture is within this of the cut, so that a slow client still gets it.
SHOTS_ON_SHEET = 5
LABEL_HEIGHT = 16
Shot = list[Aired]


def shots_of(frames: list[Aired]) -> list[Shot]:
    return [list(shot) for _, shot
            in itertools.groupby(frames, lambda frame: (frame.epoch, frame.shot))]


def window(shot: Shot, part: str, speed: float) -> tuple[int, int, float]:
    """The first and last game time that a picture may show, and the clock at which it is due."""
    first, last = shot[0].shown + 2, shot[-1].shown - 2
    earliest = {"start": first, "middle": (first + last) / 2,
                "end": last - min(EDGE_MS * speed, (last - first) / 3)}[part]
    earliest = max(earliest, last - 1000 * (LEAD - 1)) if part == "middle" else earliest
    due = next((frame for frame in shot if frame.shown >= earliest), shot[-1])
    return int(earliest), int(last), due.clock + LEAD / speed


def ask_for_pictures(feed: Feed, wanted: Path, options: argparse.Namespace,
                     publisher: Process, client: arena.Engine) -> list[Shot]:
    """Returns the shots, once it has asked for every picture."""
    asked: set[int] = set()
    while True:
        time.sleep(0.5)
        if publisher.popen.poll():
            sys.exit(publisher.messages)
        if client.process.poll() is not None:
            sys.exit(client.log.read_text(errors="replace")[-2000:])
        shots = shots_of(feed.frames[:])
        # The feed runs on for the session's delay after the publisher has gone.
        over = publisher.popen.poll() == 0 and shots and time.monotonic() > shots[-1][-1].clock + 2
        whole = len(shots) if over else len(shots) - 1
        for n, shot in enumerate(shots[:options.shots]):
            for number, part in enumerate(PARTS if n < whole else PARTS[:1], n * len(PARTS)):
                if number not in asked and (n < whole or shot[-1].shown > shot[0].shown + 2500):
                    asked.add(number)
                    with wanted.open("a") as file:
                        print(number, *window(shot, part, options.speed), file=file)
        if sys.stderr.isatty():
            print(f"{max(0, whole)} of {options.shots} shots", end="\r", file=sys.stderr)
        if over or whole >= options.shots:
            return shots[:options.shots]


def wait_for_pictures(shots: list[Shot], taken: Log[dict], speed: float,
                      client: arena.Engine) -> None:
    """Returns when the last picture has been taken, or its time has passed."""
    last, too_late = len(shots) * len(PARTS) - 1, shots[-1][-1].clock + LEAD / speed + 1
    wait_until(lambda: any(row["number"] == last for row in taken.rows())
               or time.monotonic() > too_late, client)


def label(number: int, shot: Shot, part: str, time_ms: Optional[int]) -> str:
    words = [f"{number} {part}", "missed" if time_ms is None else f"{time_ms / 1000:.2f} s"]
    if part == "start":
        words += [f"lasts {(shot[-1].on_air - shot[0].on_air) / 1000:.1f} s", shot[0].camera,
                  "own view" if shot[0].hidden else "", "replay" if shot[0].replay else ""]
    return "   ".join(filter(None, words))


def sheets(shots: list[Shot], times: dict[int, int], pictures: Path,
           size: tuple[int, int]) -> Iterator[tuple[str, Image.Image]]:
    width, height = size[0] + 2, size[1] + LABEL_HEIGHT
    for first in range(0, len(shots), SHOTS_ON_SHEET):
        rows = shots[first:first + SHOTS_ON_SHEET]
        sheet = Image.new("RGB", (len(PARTS) * width, len(rows) * height))
        for (row, shot), (column, part) in itertools.product(enumerate(rows), enumerate(PARTS)):
            number, x, y = (first + row) * len(PARTS) + column, column * width, row * height
            ImageDraw.Draw(sheet).text(
                (x + 4, y + 3), label(first + row + 1, shot, part, times.get(number)), "yellow")
            if number in times:
                with Image.open(pictures / f"{number}.jpg") as picture:
                    sheet.paste(picture, (x, y + LABEL_HEIGHT))
        yield f"shots-{first + 1:03}-{first + len(rows):03}.png", sheet


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recording", type=Path)
    parser.add_argument("folder", type=Path, help="for the sheets")
    cameras = parser.add_mutually_exclusive_group()
    cameras.add_argument("--config", type=Path, default=arena.CONFIG, help="default: arena.toml")
    cameras.add_argument("--preset")
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE")
    parser.add_argument("--shots", type=int, default=45, help="from the start (default: 45)")
    parser.add_argument("--feed", default="program")
    parser.add_argument("--inset", default="", metavar="OUTPUT", help="to show in the corner")
    parser.add_argument("--speed", type=float, default=2,
                        help="of play (default: 2); lower it if pictures are missed")
    parser.add_argument("--size", type=arena.window_size, default="480x270", help="of a picture")
    options = parser.parse_args()
    if options.shots < 1 or options.speed <= 0:
        parser.error("--shots and --speed must be over 0")
    return options


def main() -> None:
    options = parse_arguments()
    first_map = arena.first_map_of(options.recording)
    options.folder.mkdir(parents=True, exist_ok=True)
    with contextlib.ExitStack() as stack:
        enter = stack.enter_context
        home = Path(enter(tempfile.TemporaryDirectory(prefix="camdirector-stills-")))
        wanted, taken = home / "wanted.txt", Log(home / "taken.jsonl", dict)
        wanted.touch()
        server = enter(arena.running("serve", "--listen", "127.0.0.1:0", "--http", "127.0.0.1:0",
                                     "--drain-seconds", 0, log=home / "serve.log"))
        tcp, _ = arena.addresses(server, home / "serve.log")
        client = enter(arena.start_spectator(
            home / "client", options.size,
            {"com_maxfps": round(15 * options.speed), "s_initsound": 0, "con_notifytime": -1,
             "camdirector_feed": options.feed, "camdirector_inset": options.inset},
            {"DISPLAY": enter(virtual_display(options.size)), "SDL_VIDEODRIVER": "x11",
             "CAMDIRECTOR_SERVER": tcp, "PROBED_MODULE": str(arena.module("cgame")),
             "PROBE_LOG": str(taken.path), "STILLS_WANTED": str(wanted)},
            compile_probe(home / arena.module("cgame").name, "stills_probe.c"), first_map))
        arena.wait_for_map(client)
        feed = enter(Feed(tcp, arena.SESSION, options.feed, "crew"))
        cameras = ["--preset", options.preset] if options.preset else ["--config", options.config]
        changes = [f"--set={change}" for change in [*options.set, f"public_delay={LEAD}"]]
        publisher = enter(Process("publish", options.recording, "--server", tcp, "--session",
                                  arena.SESSION, "--speed", options.speed, *cameras, *changes))
        shots = ask_for_pictures(feed, wanted, options, publisher, client)
        wait_for_pictures(shots, taken, options.speed, client)
        client.stop()
        times = {row["number"]: row["time"] for row in taken.rows()}
        for name, sheet in sheets(shots, times, client.folder / "screenshots", options.size):
            sheet.save(options.folder / name)
            print(options.folder / name)
    print(f"{len(shots)} shots, with {len(times)} of their {len(shots) * len(PARTS)} pictures",
          file=sys.stderr)


if __name__ == "__main__":
    main()
