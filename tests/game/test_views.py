"""Judges a player's own view, the inset and the reel of highlights, as `match.py` played them."""
import dataclasses
import itertools

import pytest

from checks import (assert_as_aired, assert_as_played, assert_drawn_right, assert_in_own_eyes,
                    count_starved)
from logs import Aired, Drawn, Feed
from match import CLIPS, FIRST_MAP, Match, has_scoreboard
from probed import SIZE


def aired_about(frame: Drawn, feed: Feed, lag: int) -> list[Aired]:
    return [each for each in feed.arrived_near(frame.clock, 1)
            if each.map == frame.map and abs(each.shown - frame.time + lag) < 35]


def test_a_players_own_view_has_a_crosshair_and_the_weapon_and_not_the_body(match: Match):
    frames = match.late_in_eyes
    assert_drawn_right(frames, match.played, match.eyes)
    hidden, = {each.hidden for frame in frames for each in aired_about(frame, match.eyes, 0)}
    assert_in_own_eyes(frames, match.played, hidden - 1)


def test_no_other_view_may_lack_a_body_or_have_a_weapon_at_the_camera(match: Match):
    with pytest.raises(AssertionError):
        assert_as_played([dataclasses.replace(frame, crosshair=False)
                          for frame in match.late_in_eyes], match.played)
    assert not [view for frame in match.spectator.scenes() + match.late_in_eyes
                for view in (frame, frame.corner) if view and view.held and not view.crosshair]


def test_the_inset_is_up_while_it_is_worth_showing_but_not_over_a_replay_or_scores(match: Match):
    def matches(frame: Drawn, lag: int) -> bool:
        if frame.replay or has_scoreboard(frame):
            return not frame.corner
        return any(each.worth_showing == bool(frame.corner)
                   for each in aired_about(frame, match.inset, lag))

    frames = match.spectator.scenes()
    count_starved(frames, matches)
    raised = sum(bool(frame.corner) for frame in frames)
    assert raised >= 10
    print(f"\nthe inset was up in {raised} of {len(frames)} frames", end="")


def test_the_inset_has_its_own_camera_and_subject_at_the_time_of_the_main_view(match: Match):
    frames = [frame for frame in match.spectator.scenes() if frame.corner]
    for frame in frames:
        x, y, width, height = frame.corner.area
        assert frame.area == [0, 0, *SIZE] and frame.corner.time == frame.time
        assert SIZE[0] / 2 < x < x + width < SIZE[0] and 0 < y < y + height < SIZE[1] / 2
    corners = [frame.corner for frame in frames]
    assert_as_aired(corners, match.inset)
    count_starved(corners, lambda corner, lag: any(
        each.subject == "".join(corner.lines) for each in aired_about(corner, match.inset, lag)))


def test_the_inset_stays_down_until_the_scores_have_faded(match: Match):
    boards = list(filter(has_scoreboard, match.late_swapped_scores))
    assert boards and not any(frame.corner for frame in boards)
    assert match.late_swapped_scores[-1].corner


def test_a_swap_gives_the_inset_the_window_and_the_program_the_corner(match: Match):
    assert_drawn_right(match.late_swapped, match.played, match.inset)
    assert_as_aired([frame.corner for frame in match.late_swapped], match.program)


def test_a_reel_draws_each_clip_with_the_players_and_scores_of_its_time(match: Match):
    scenes = [frame for frame in match.reel.frames if frame.map]
    assert_drawn_right(scenes, match.played, match.reel.feed)
    clips = [list(frames) for _, frames
             in itertools.groupby(match.reel.feed.frames, lambda frame: frame.epoch)]
    assert len(clips) == CLIPS
    for clip in clips:
        assert sum(clip[0].clock < frame.clock < clip[-1].clock
                   and clip[0].shown <= frame.time <= clip[-1].shown for frame in scenes) >= 3


def test_a_reel_keeps_its_map_and_its_picture_between_clips(match: Match):
    assert match.reel.console.count("CL_InitCGame") == 1
    frames = match.reel.frames
    drawn = [n for n, frame in enumerate(frames) if frame.map == FIRST_MAP]
    black = [frames[after].clock - frames[before + 1].clock
             for before, after in zip(drawn, drawn[1:])]
    assert max(black) < 0.5
