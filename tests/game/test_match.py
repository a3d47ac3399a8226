"""Judges the match that `match.py` plays. The figures that it prints are those of the manual."""
import array
import collections
import dataclasses
import re
import statistics
import tomllib

import numpy
import pytest

import arena
from checks import (assert_as_aired, assert_as_played, assert_drawn_right, assert_drawn_to_its_end,
                    corner_scores, scoreboard, scores_of)
from match import BOTS, FIRST_MAP, KILLS, MAPS, SECOND_MAP, TAKEN_CAMERA, Match
from probed import OUTPUT
from sight import Cells, Level, judge_kills

DELAY = tomllib.loads(arena.CONFIG.read_text())["delay"]


def test_frames_have_the_camera_and_time_that_the_feed_aired(match: Match):
    frames = match.spectator.scenes()
    assert {frame.map for frame in frames} == set(MAPS)
    starved = assert_as_aired(frames, match.program)
    rate = len(frames) / (frames[-1].clock - frames[0].clock)
    print(f"\n{len(frames)} frames, {rate:.1f} a second; {starved} were starved of poses", end="")


def test_frames_have_the_players_and_scores_of_their_time(match: Match):
    frames = match.spectator.scenes()
    print(f"\n{assert_as_played(frames, match.played)} were starved of game data", end="")
    assert {frame.map for frame in frames if scoreboard(frame)} == set(MAPS)
    assert len({tuple(corner_scores(frame)) for frame in frames[len(frames) // 10:]}) > 5


def test_those_checks_notice_a_tenth_of_a_second_and_a_score_that_is_early(match: Match):
    frames = [frame for frame in match.spectator.scenes() if frame.map == FIRST_MAP][-200:]
    for error in (-100, 100):
        shifted = [dataclasses.replace(frame, time=frame.time + error) for frame in frames]
        with pytest.raises(AssertionError):
            assert_as_played(shifted, match.played)
        with pytest.raises(AssertionError):
            assert_as_aired(shifted, match.program)
    with pytest.raises(AssertionError):
        assert_as_played([dataclasses.replace(match.late[0], lines=frames[-1].lines)], match.played)


def test_nothing_is_drawn_before_the_delay_has_passed(match: Match):
    # A server that falls behind catches up in a burst, so its frames are late by its own clock.
    for name in MAPS:
        start = min(row["clock"] - row["time"] / 1000 for row in match.played.on(name)[20:])
        behind = [frame.clock - start - frame.time / 1000 for frame in match.spectator.scenes()
                  if frame.map == name]
        assert min(behind) > DELAY - 0.5


def test_the_client_is_linked_to_camdirector_alone_and_the_game_to_nothing_else(match: Match):
    port = int(match.server_address.split(":")[1])
    assert match.peers == {name: [f"tcp 0100007F:{port:04X}"] for name in ("game", "spectator")}


def test_each_map_is_drawn_to_its_end(match: Match):
    for name in MAPS:
        end = match.played.on(name)[-1]
        last = assert_drawn_to_its_end(match.spectator.log.rows(), name, end["time"])
        assert last.clock > end["clock"] + DELAY / 2, "the game had left this map long before"
        print(f"\n{name} was last drawn {end['time'] - last.time} ms before its end", end="")
    first = next(frame for frame in match.spectator.scenes() if frame.map == SECOND_MAP)
    after = next(frame for frame in match.spectator.scenes() if frame.clock > first.clock)
    print(f"\nloading {SECOND_MAP} took its first {after.time / 1000:.1f} s")


def test_a_late_joiner_draws_the_moment_on_air_with_its_scores(match: Match):
    assert_drawn_right(match.late, match.played, match.program)
    assert max(corner_scores(match.late[0])) > 0, "points were scored before it joined"
    assert any(len(scoreboard(frame)) == BOTS for frame in match.late)


def test_a_client_changes_to_another_feed(match: Match):
    assert_drawn_right(match.late_on_other_feed, match.played, match.other_feed)


def test_an_operators_cut_is_drawn(match: Match):
    taken = [frame for frame in match.program.frames if frame.taken]
    assert {frame.camera for frame in taken} == {TAKEN_CAMERA}
    frames = [frame for frame in match.spectator.scenes() if frame.map == FIRST_MAP
              and not frame.replay and taken[0].shown < frame.time < taken[-1].shown]
    assert len(frames) >= 10
    assert_drawn_right(frames, match.played, match.program)
    name = sorted(arena.BOTS[:BOTS])[0]  # Slots are dealt in order of name.
    assert all(any(line.startswith(name) for line in frame.lines) for frame in frames)


def test_a_replay_draws_the_past_in_slow_motion_with_the_scores_of_then(match: Match):
    scenes = match.spectator.scenes()
    frames = [frame for frame in scenes if frame.replay]
    assert_drawn_right(frames, match.played, match.program)
    speeds = [(b.time - a.time) / (1000 * (b.clock - a.clock)) for a, b in zip(scenes, scenes[1:])
              if a.replay and b.replay and b.time > a.time]
    assert 0.45 < statistics.median(speeds) < 0.55

    boards = [frame for frame in frames if scoreboard(frame)]
    assert len(boards) >= 10
    for frame in boards:
        on_air = match.program.arrived_near(frame.clock, 1)[0].on_air
        assert frame.time < on_air - 5000
    now = scores_of(match.played.around(FIRST_MAP, on_air)[0])
    assert any(scoreboard(frame) != now for frame in boards)


def test_the_games_kill_messages_and_sounds_are_played(match: Match):
    assert sum(frame.sounds for frame in match.spectator.scenes()) > 1000
    samples = array.array("h", match.spectator.audio.read_bytes()[:1 << 25])
    assert max(samples) > 1000
    console = match.spectator.engine.log.read_text(errors="replace")
    bot = f"(?:{'|'.join(arena.BOTS)})"
    assert len(re.findall(rf"^{bot}\^7 .* {bot}\^7", console, re.M)) > KILLS[FIRST_MAP] / 2
    assert "camdirector: the game" not in console


def test_the_server_module_sends_kills_hits_and_flags_as_the_game_had_them(match: Match):
    events = [aired.event for aired in match.program.events]
    sent = [(event.time_us // 1000, event.subject - 1, (event.object or event.subject) - 1)
            for event in events if event.kind in ("kill", "suicide")]
    logged = [(kill.time, kill.killer if kill.killer < BOTS else kill.victim, kill.victim)
              for name in MAPS for kill in match.played.kills(name)]
    assert sorted(sent) == sorted(logged)
    kinds = collections.Counter(event.kind for event in events)
    assert kinds["hit"] > kinds["kill"]
    last = match.played.on(SECOND_MAP)[-1]
    assert kinds["capture"] == sum(player["captures"] for player in last["players"])
    console = (OUTPUT / "game" / "console.log").read_text(errors="replace")
    assert kinds["flag_taken"] == len(re.findall(r"^CTF: .* got the \w+ flag", console, re.M))
    print(f"\nevents: {dict(kinds)}")


def test_the_levels_have_no_hole_as_behind_a_teleporter(match: Match):
    directions = numpy.random.default_rng(1).normal(size=(300, 3))
    for name, parts in zip(MAPS, match.program.levels, strict=True):
        rows, level = match.played.on(name), Level(parts)
        places = [player["position"] for row in rows[20::200] for player in row["players"]]
        before_jumps = [old["position"] for row, after in zip(rows[20:], rows[21:])
                        for old, new in zip(row["players"], after["players"])
                        if old["alive"] and old["teleport"] != new["teleport"]]
        assert not [place for place in places + before_jumps
                    if level.count_escapes(place, directions)]
        print(f"\n{name}: {len(level.triangles)} triangles, closed round {len(places)} places of "
              f"players and {len(before_jumps)} at teleporters", end="")


def test_the_director_never_leaves_the_map(match: Match):
    for name in MAPS:
        cells = Cells(name)
        assert not cells.is_inside([1e5, 1e5, 1e5])
        directed = [frame for frame in match.program.frames if frame.map == name
                    and not frame.camera]
        assert len(directed) > 1000
        assert not [frame for frame in directed if not cells.is_inside(frame.position)]


def test_a_participant_is_in_view_before_85_percent_of_kills(match: Match):
    seen = []
    for name in MAPS:
        judged = judge_kills(name, match.played, match.program)
        by_players = [ok for kill, ok in judged if kill.victim != kill.killer < BOTS]
        others = [ok for kill, ok in judged if not kill.victim != kill.killer < BOTS]
        print(f"\n{name}: in view before {sum(by_players)} of {len(by_players)} kills, and "
              f"{sum(others)} of {len(others)} suicides and accidents; the operator had the output "
              f"for {len(match.played.kills(name)) - len(judged)} more", end="")
        seen += by_players
    print(f"\nin all: {sum(seen)} of {len(seen)} kills, {statistics.mean(seen):.1%}")
    assert statistics.mean(seen) >= 0.85


def test_the_games_data_is_small(match: Match):
    for epoch, name in enumerate(MAPS, 1):
        once = {data.time_us: data for data in match.other_feed.game_data if data.epoch == epoch}
        settled = match.played.on(name)[4:]  # The engine sends no client its first frames.
        assert sorted(once) == [1000 * row["time"] for row in settled]
        keys = [len(data.data) for data in once.values() if data.key]
        kilobits = 8e3 * sum(len(data.data) for data in once.values()) / max(once)
        print(f"\n{name}: {kilobits:.0f} kbit/s of game data, with keys of "
              f"{statistics.mean(keys):.0f} bytes", end="")
        assert kilobits < 100
