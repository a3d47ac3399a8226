"""The match: a spectator sees all of it, another joins late, an operator cuts and replays, and a
third spectator watches highlights of the match so far."""
import contextlib
import json
import shutil
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Optional

import arena
from harness import Process, Server
from logs import Drawn, Feed, Played
from probed import OUTPUT, Spectator, game_server, peers, wait_until

FIRST_MAP, SECOND_MAP = MAPS = "aggressor", "oasago2"
# Each map is played until it has had so many. Bots play differently each time, and a share of 200
# kills varies by about 2 points.
KILLS = {FIRST_MAP: 130, SECOND_MAP: 70}
BOTS = 6
TAKEN_CAMERA, OTHER_FEED, EYES_FEED = "player-1", "player-2", "eyes-1"
CLIPS = 3
RECORDING = OUTPUT / "match.camrec"
OPENING = OUTPUT / "opening.camrec"  # the recording's first minutes


@dataclass
class Reel:
    feed: Feed
    frames: list[Drawn]  # with those of text
    console: str


@dataclass
class Match:
    played: Played
    program: Feed
    other_feed: Feed
    inset: Feed
    eyes: Feed
    spectator: Spectator
    server_address: str
    peers: dict[str, list[str]] = field(default_factory=dict)
    late: list[Drawn] = field(default_factory=list)  # all that the late joiner drew of `program`
    late_on_other_feed: list[Drawn] = field(default_factory=list)
    late_swapped: list[Drawn] = field(default_factory=list)
    late_swapped_scores: list[Drawn] = field(default_factory=list)  # as they come and go
    late_in_eyes: list[Drawn] = field(default_factory=list)
    reel: Optional[Reel] = None


def has_scoreboard(frame: Drawn) -> bool:
    return sum(line.split()[0].lstrip("-").isdigit() and line.split()[-1] in arena.BOTS
               for line in frame.lines) > 1


def operate(server: Server, command: str, **fields: object) -> None:
    status, answer, _ = server.request("POST", f"/v1/sessions/{arena.SESSION}/{command}",
                                       json.dumps(fields))
    assert status == 200, answer


def show_scoreboard(spectator: Spectator, picture: str) -> None:
    spectator.engine.command("+scores")
    spectator.wait_for(has_scoreboard, 5)
    spectator.take_picture(picture)
    spectator.engine.command("-scores")


def picture_a_kill(match: Match, map_name: str, picture: str) -> None:
    """The game is a delay ahead, so its log tells when the next kill will be drawn."""
    now = match.spectator.wait_for(lambda frame: frame.map == map_name)[-1].time
    wait_until(lambda: any(kill.time > now + 1000 for kill in match.played.kills(map_name)))
    due = next(kill.time for kill in match.played.kills(map_name) if kill.time > now + 1000)
    match.spectator.wait_for(lambda frame: frame.time > due - 300)
    match.spectator.take_picture(picture)


def swap_with_inset(match: Match, late: Spectator) -> None:
    late.engine.command("toggle camdirector_swap")
    late.wait_for(lambda frame: frame.corner)  # It comes up once the last scores have faded.
    late.take_picture("03-swapped")  # Commands run in order, so they have been swapped.
    match.late_swapped = late.wait_for(count=15)
    late.take_picture("03-swapped")
    before = len(late.scenes())
    show_scoreboard(late, "03-swapped-scores")
    late.wait_for(lambda frame: frame.corner and not has_scoreboard(frame))
    match.late_swapped_scores = late.scenes()[before:]
    late.engine.command("toggle camdirector_swap")


def look_through_eyes(match: Match, late: Spectator) -> None:
    late.engine.command(f"set camdirector_feed {EYES_FEED}")
    late.take_picture("04-own-view")
    while sum(bool(frame.held) for frame in match.late_in_eyes) < 20:  # The dead hold nothing.
        match.late_in_eyes += late.wait_for(count=10)
    late.take_picture("04-own-view")


def watch_reel(recording: Path, display: str) -> Reel:
    with Server() as server, Spectator("reel", display, server.tcp,
                                       first_map=FIRST_MAP) as spectator:
        spectator.wait_for(lambda frame: frame.lines)
        with Feed(server.tcp, arena.SESSION, "program") as feed, Process(
                "highlights", recording, "--count", CLIPS, "--config", arena.CONFIG,
                "--server", server.tcp, "--session", arena.SESSION) as publisher:
            spectator.wait_for(count=10, unless=publisher.popen.poll)
            spectator.take_picture("08-highlights")
            publisher.finish()
            spectator.wait_for(lambda frame: "The match is over" in frame.lines)
    return Reel(feed, spectator.log.rows(), spectator.engine.log.read_text(errors="replace"))


def join_late(match: Match, display: str) -> None:
    with Spectator("late", display, match.server_address, arena.INSET) as late:
        late.wait_for(count=15)
        late.take_picture("02-late-joiner")
        show_scoreboard(late, "03-late-joiner-scores")
        match.late = late.scenes()
        swap_with_inset(match, late)
        late.engine.command(f"set camdirector_feed {OTHER_FEED}")
        late.take_picture("04-another-feed")  # Commands run in order, so the feed has changed.
        match.late_on_other_feed = late.wait_for(count=15)
        late.take_picture("04-another-feed")
        look_through_eyes(match, late)


def cut_and_replay(match: Match, server: Server) -> None:
    spectator, frames = match.spectator, match.program.frames
    operate(server, "take", camera=TAKEN_CAMERA)
    wait_until(lambda: frames[-1].taken)
    spectator.wait_for(count=15)
    spectator.take_picture("05-operators-cut")
    operate(server, "release")

    # The scores have changed since this kill, so a replay that kept the present ones would show.
    kill = [kill for kill in match.played.kills(FIRST_MAP)
            if kill.killer < BOTS and kill.time < frames[-1].on_air - 10_000][-1]

    def replay_is_over() -> bool:
        return not frames[-1].replay

    for scoreboard in (False, True):
        spectator.engine.command("+scores" if scoreboard else "-scores")
        spectator.wait_for(lambda frame: has_scoreboard(frame) == scoreboard)
        drawn: list[Drawn] = []
        while len(drawn) < 10:  # A slow client needs more than one replay.
            operate(server, "replay", from_us=1000 * (kill.time - 2000), subject=kill.killer + 1,
                    to_us=1000 * (kill.time + 1000), speed=0.5, camera=TAKEN_CAMERA)
            wait_until(lambda: frames[-1].replay)
            drawn += spectator.wait_for(lambda frame: frame.replay, 10, unless=replay_is_over)
            spectator.take_picture("07-replay-scores" if scoreboard else "06-replay")
            wait_until(replay_is_over)
            spectator.wait_for(lambda frame: frame.map and not frame.replay)
    show_scoreboard(spectator, "08-scores-after-replay")


def direct(match: Match, server: Server, game: arena.Engine, display: str) -> None:
    spectator, played = match.spectator, match.played

    def wait_for_kills(map_name: str, count: int) -> None:
        wait_until(lambda: len(played.kills(map_name)) >= count, game, spectator.engine)

    wait_for_kills(FIRST_MAP, 10)
    picture_a_kill(match, FIRST_MAP, "01-kill")
    match.peers = {"game": peers(game), "spectator": peers(spectator.engine)}
    join_late(match, display)
    cut_and_replay(match, server)
    # The reel is watched while the bots play on, so that it adds nothing to the tests' time.
    shutil.copy(next((OUTPUT / "recordings").iterdir()), OPENING)
    match.reel = watch_reel(OPENING, display)
    wait_for_kills(FIRST_MAP, KILLS[FIRST_MAP])

    game.command(arena.map_commands(SECOND_MAP, BOTS))
    wait_until(lambda: played.on(SECOND_MAP), game)
    end = played.on(FIRST_MAP)[-1]["time"]
    spectator.wait_for(lambda frame: frame.time > end - 1500 or frame.map == SECOND_MAP)
    spectator.take_picture("09-end-of-first-map")
    for third in (1, 2):
        wait_for_kills(SECOND_MAP, KILLS[SECOND_MAP] * third // 3)
        picture_a_kill(match, SECOND_MAP, f"{9 + third}-kill-on-second-map")
    show_scoreboard(spectator, "12-team-scores")
    wait_for_kills(SECOND_MAP, KILLS[SECOND_MAP])
    game.stop()
    spectator.wait_for(lambda frame: "The match is over" in frame.lines)


def play(display: str) -> Match:
    started = time.monotonic()
    with contextlib.ExitStack() as stack:
        enter = stack.enter_context
        server = enter(Server("--config", arena.CONFIG, "--record", OUTPUT / "recordings"))
        spectator = enter(Spectator("spectator", display, server.tcp, arena.INSET))
        spectator.wait_for(lambda frame: frame.lines)
        feeds = [enter(Feed(server.tcp, arena.SESSION, name))
                 for name in ("program", OTHER_FEED, arena.INSET, EYES_FEED)]
        match = Match(Played(OUTPUT / "game.jsonl"), *feeds, spectator, server.tcp)
        script = f"set timelimit 0; set capturelimit 0; {arena.map_commands(FIRST_MAP, BOTS)}\n"
        game = enter(game_server("game", script, CAMDIRECTOR_SERVER=server.tcp))
        direct(match, server, game, display)
    next((OUTPUT / "recordings").iterdir()).replace(RECORDING)
    print(f"\nThe match took {time.monotonic() - started:.0f} s.")
    return match
