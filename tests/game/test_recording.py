"""Plays the match's recording back to the client, with no game server."""
import arena
from checks import assert_drawn_right, assert_drawn_to_its_end
from harness import Process, Server
from logs import Feed
from match import MAPS, RECORDING, Match
from probed import Spectator

SPEED = 4


def test_a_recording_is_drawn_as_the_match_was(match: Match, display: str):
    with Server() as server, Spectator("recording", display, server.tcp) as spectator:
        spectator.wait_for(lambda frame: frame.lines)
        with Feed(server.tcp, arena.SESSION, "program") as feed, Process(
                "publish", RECORDING, "--server", server.tcp, "--session", arena.SESSION,
                "--config", arena.CONFIG, "--speed", SPEED) as publisher:
            for number, name in enumerate(MAPS, 13):
                spectator.wait_for(lambda frame: frame.map == name, 20)
                spectator.take_picture(f"{number}-recording")
            spectator.wait_for(lambda frame: "The match is over" in frame.lines)
            publisher.finish()
    assert_drawn_right(spectator.scenes(), match.played, feed)
    for name in MAPS:
        end = match.played.on(name)[-1]["time"]
        assert_drawn_to_its_end(spectator.log.rows(), name, end, SPEED)
