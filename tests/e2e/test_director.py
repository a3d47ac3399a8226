"""Presets, the director and score, on a small match made here."""
import json
import math
import re

import pytest

from fan import Fan
from harness import Server, rows, run
from live_game import CAMERAS, LiveGame

TAGS = {"arena": "player", "football": "player", "racing": "car", "default": "anything"}


def make_match(folder, tag):
    """Two who circle high above the origin, a ball between them, and one far away."""
    lines = ["time,entity,x,y,z,tags"]
    for step in range(121):
        t = step / 20
        x, z = 4 * math.sin(t), 4 * math.cos(t)
        lines += [f"{t},ann,{x},500,{z},{tag}", f"{t},bo,{-x},500,{-z},{tag}",
                  f"{t},cy,150,500,{t},{tag}", f"{t},ball,{t / 2},500,0,ball"]
    (folder / "trace.csv").write_text("\n".join(lines))
    (folder / "events.csv").write_text("time,kind,subject,object,importance\n4,score,ann,bo,0.9")
    return [folder / "trace.csv", "--events", folder / "events.csv"]


@pytest.mark.parametrize("preset", ["arena", "football", "racing"])
def test_a_preset_works_from_tags_alone_and_catches_the_event(tmp_path, preset):
    done = run("score", *make_match(tmp_path, TAGS[preset]), "--preset", preset, "--json")
    figures = json.loads(done.stdout)
    assert (figures["caught_whole"], figures["someone_visible"], done.stderr) == (1, 1, "")


@pytest.mark.parametrize("preset", TAGS)
def test_a_printed_preset_is_a_config_that_says_its_delay(tmp_path, preset):
    assert preset in run("preset").stdout
    text = run("preset", preset).stdout
    (tmp_path / "mine.toml").write_text(text)
    delay = run("check", tmp_path / "mine.toml").stdout.split("delay ")[1].split()[0]
    assert ("sets no delay" if delay == "0" else f"sets a delay of {delay} s") in text


def test_no_config_is_the_default_preset_and_frames_a_game_at_any_height(tmp_path):
    match = [*make_match(tmp_path, "anything"), "--feed", "program"]
    table = run("render", *match).stdout
    assert table == run("render", *match, "--preset", "default").stdout
    assert 500 < float(rows(table)[-1]["y"]) < 700


@pytest.mark.both_forms
def test_a_directed_feed_is_the_same_live_as_rendered(server, tmp_path):
    match = [*make_match(tmp_path, "player"), "--preset", "arena"]
    with server.watch("s", "program") as watcher:
        server.publish("s", *match, "--speed", "max")
        assert watcher.finish() == run("render", *match, "--feed", "program").stdout


def test_score_lists_the_shots_with_their_reasons_or_names_a_fault(tmp_path):
    match = [*make_match(tmp_path, "player"), "--preset", "arena"]
    assert 'free place, for "' in run("score", *match, "--shots").stdout
    assert 'has no entity "al"' in run("score", *match, "--subject", "al", status=1).stderr
    assert "arena" in run("score", match[0], "--preset", "arean", status=2).stderr


def test_score_gives_the_director_no_credit_for_an_operators_shot(tmp_path):
    config = CAMERAS + "[[outputs]]\nname = 'program'\ndirector = {}"
    with Server("--record", tmp_path) as server, LiveGame(server, config=config):
        fan = Fan(server)
        fan.wait_until(1)
        assert server.request("POST", "/v1/sessions/s/take", '{"camera": "wide"}')[0] == 200
        fan.wait_until(fan.wait("frame", lambda frame: frame.camera == "wide").time_us / 1e6 + 1)
    [recording] = tmp_path.iterdir()
    assert re.search(r" s  wide$", run("score", recording, "--shots").stdout, re.MULTILINE)
