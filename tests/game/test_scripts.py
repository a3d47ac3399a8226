"""Runs arena.py and stills.py as a user does, on the opening of the match."""
import contextlib
import os
import subprocess
import sys
from pathlib import Path
from typing import Callable

import pytest
from PIL import Image, ImageStat

import arena
from checks import assert_as_played
from harness import BINARY
from logs import Drawn, Log, parse_drawn
from match import FIRST_MAP, OPENING, Match
from probed import EXAMPLE, HERE, OUTPUT, PICTURES, probe, wait_until


def watch_arena(name: str, display: str, flags: list[object],
                enough: Callable[[list[Drawn]], object]) -> list[Drawn]:
    """The script is given a build whose client module is the probe."""
    build = OUTPUT / name
    (build / "openarena").mkdir(parents=True)
    (build / "camdirector").symlink_to(BINARY.resolve())
    (build / "openarena" / probe("cgame").name).symlink_to(probe("cgame"))
    log: Log[Drawn] = Log(build / "drawn.jsonl", parse_drawn)
    environment = {**os.environ, "CAMDIRECTOR_BUILD": str(build), "DISPLAY": display,
                   "SDL_VIDEODRIVER": "x11", "SDL_AUDIODRIVER": "dummy",
                   "PROBED_MODULE": str(arena.module("cgame")), "PROBE_LOG": str(log.path)}
    command = [sys.executable, "-B", EXAMPLE / "arena.py", "--play", OPENING, "--size", "320x180"]
    with subprocess.Popen([*command, *map(str, flags)], env=environment,
                          stdout=subprocess.DEVNULL) as script, contextlib.ExitStack() as stack:
        stack.callback(script.terminate)
        wait_until(lambda: script.poll() is not None or enough(log.rows()))
        assert script.poll() is None
    assert script.returncode == 0
    return [frame for frame in log.rows() if frame.map]


def test_arena_shows_the_inset_that_it_is_told_to(match: Match, display: str):
    config = OUTPUT / "renamed.toml"
    text = arena.CONFIG.read_text().replace('name = "inset"', 'name = "second"')
    # A program that seldom cuts misses kills, which it might otherwise not do in the opening.
    config.write_text(text.replace("focus =", "min_shot = 20\nmax_shot = 30\nfocus ="))
    scenes = watch_arena("arena-inset", display, ["--config", config, "--inset", "second"],
                         lambda frames: sum(bool(frame.corner) for frame in frames) >= 10)
    assert_as_played([frame for frame in scenes if frame.corner], match.played)


def test_arena_shows_only_a_short_clip_with_a_kill_for_one_highlight(match: Match, display: str):
    scenes = watch_arena("arena-highlights", display, ["--highlights", 1],
                         lambda frames: frames and "The match is over" in frames[-1].lines)
    assert_as_played(scenes, match.played)
    assert scenes[-1].time - scenes[0].time < 10_000
    assert any(scenes[0].time < kill.time < scenes[-1].time
               for kill in match.played.kills(FIRST_MAP))


@pytest.mark.parametrize("flags", [["--highlights", "3"], ["--highlights", "0", "--play", "a"]])
def test_arena_refuses_highlights_without_a_recording_or_a_count(flags: list[str]):
    done = subprocess.run([sys.executable, "-B", EXAMPLE / "arena.py", *flags], text=True,
                          capture_output=True)
    assert done.returncode == 2
    assert "--highlights needs a count of 1 or more, and --play FILE" in done.stderr


def test_stills_has_three_different_pictures_of_a_shot(match: Match):
    done = subprocess.run([sys.executable, "-B", HERE / "stills.py", OPENING, PICTURES, "--shots",
                           "3", "--speed", "1"], text=True, capture_output=True)
    assert done.returncode == 0, done.stderr
    with Image.open(Path(done.stdout.strip())) as sheet:
        width, height = sheet.width // 3, sheet.height // 3
        row = [sheet.crop((n * width, 2 * height + 20, (n + 1) * width, 3 * height))
               for n in range(3)]
    assert all(max(ImageStat.Stat(picture).stddev) > 5 for picture in row)
    assert len({picture.tobytes() for picture in row}) == 3
