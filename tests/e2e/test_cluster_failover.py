"""The node that owns a session is killed, or drained."""
import json
import signal
import time

import pytest

from cluster import nodes_on, owner_among
from fan import LIVE, PAUSED, Fan
from harness import assert_poses_match, eventually, rows, run
from slalom import RATE, STEP_US, Slalom, assert_one_stream, assert_whole, config, snapshot
from wire import TcpClient

EVERYTHING = {"entities": True, "events": True}


def lags(fan):
    """For each step, when it came less its game time; s."""
    return [at - frame.time_us / 1e6 for at, frame in fan.timed("frame") if frame.state == LIVE]


def test_a_delayed_session_outlives_its_owner_with_no_cut(nats, nodes, tmp_path):
    a, b, c = nodes
    match = Slalom(tmp_path, 25, delay=10, replay_window=1)
    fans = [Fan(b, level=True, **EVERYTHING), Fan(c, "behind", "crew", **EVERYTHING)]
    with match.published(nodes) as game:
        a.wait_for("session s started")
        assert b.request("POST", "/v1/sessions/s/take", '{"camera": "wide"}')[0] == 200
        level = fans[0].level()
        assert c.request("PUT", "/v1/sessions/s/cameras/new", '{"chase": {}}')[0] == 200
        eventually(lambda: nats.streams()["camdirector-log-s"]["first_seq"] > 1)
        before = b.get("/v1/sessions/s/config")
        assert game.popen.poll() is None
        a.kill()
        fans[0].wait_for_takeover()
        assert c.get("/v1/sessions/s/config") == before and '"new"' in before[1]
        assert Fan(c, level=True).level() == level != b""
        game.finish()
    for fan in fans:
        match.assert_whole(fan)
    assert {frame.camera for frame in fans[0].all("frame")} == {"wide"}
    assert b.metrics()["takeovers_total"] + c.metrics()["takeovers_total"] == 1
    print(f"longest silence: {max(fan.longest_silence() for fan in fans):.2f} s")

    eventually(lambda: "camdirector-log-s" not in nats.streams())
    eventually(lambda: nats.streams()["camdirector-levels"]["messages"] == 0)


def test_spectators_get_nothing_early_through_a_takeover(nodes, tmp_path):
    a, b, c = nodes
    match = Slalom(tmp_path, 12, delay=1, public_delay=6)
    crew = Fan(b, role="crew", **EVERYTHING)
    fans = [Fan(b, **EVERYTHING), Fan(c, **EVERYTHING)]
    with match.published(nodes) as game:
        fans[0].wait_until(1)
        a.kill()
        crew.wait_for_takeover()
        latecomers = [Fan(node, **EVERYTHING) for node in (b, c)]
        game.finish()
    for fan in [crew, *fans]:
        match.assert_whole(fan)
    # The crew's promptest step gives the game's clock, but for its way here.
    due = min(lags(crew)) + 6 - 0.25
    for fan in fans + latecomers:
        assert_one_stream(fan)
        assert min(lags(fan)) > due
        assert all(at > due + aired.event.time_us / 1e6 for at, aired in fan.timed("event"))
        assert fan.timed("close")[0][0] > due + match.seconds


def test_a_step_that_is_in_the_log_but_reached_no_node_airs_again(nodes):
    a, b, c = nodes
    roles = ["crew", "spectator"]
    had_it = [Fan(b, role=role, entities=True) for role in roles]
    game = TcpClient(a.tcp, "publisher", name="game", instance=7, unpaced=True,
                     config={"toml": config(reconnect_grace=600)})
    game.send(spawn={"id": 1, "name": "ann"})
    for step in range(3):
        game.send(sequence=step + 1, snapshot=snapshot(step))
        assert game.next("ack").sequence == step + 1
    for fan in had_it:
        fan.wait_until(2 / RATE)
    missed_it = [Fan(c, role=role, entities=True) for role in roles]
    a.kill()
    game.close()
    for fan in missed_it:
        fan.wait_for_takeover()
    game = TcpClient(b.tcp, "publisher", name="game", instance=7, unpaced=True)
    game.send(snapshot=snapshot(3))
    game.send(end={})
    for fan in had_it:
        assert_whole(fan, range(4))
    for fan in missed_it:
        assert_whole(fan, range(2, 4))
    game.close()


def test_a_paused_game_stays_paused_and_its_publisher_resumes(nodes):
    def join(node):
        return TcpClient(node.tcp, "publisher", name="game", instance=7,
                         config={"toml": config(delay=0.5, reconnect_grace=600)})

    def play(steps):
        for step in steps:
            game.send(snapshot=snapshot(step))
            time.sleep(1 / RATE)

    a, b, c = nodes
    fan = Fan(c, entities=True)
    game = join(a)
    game.send(spawn={"id": 1, "name": "ann"})
    play(range(21))
    game.send(sequence=1, pause={})
    game.next("done")
    paused = fan.wait("frame", lambda frame: frame.state == PAUSED)
    a.kill()
    game.close()
    first = fan.wait_for_takeover()
    later = fan.wait("frame", lambda frame: frame.tick > first.tick + RATE)
    assert {(frame.state, frame.time_us) for frame in fan.all("frame")
            if paused.tick <= frame.tick <= later.tick} == {(PAUSED, 1_000_000)}
    game = join(b)
    assert (game.welcome.welcome.resumed, game.welcome.welcome.acknowledged) == (True, 1)
    game.send(resume={})
    play(range(21, 41))
    game.send(end={})
    assert_whole(fan, range(41))
    game.close()


def test_the_delayed_play_of_a_game_that_has_ended_still_airs(nodes, tmp_path):
    a, b, c = nodes
    match = Slalom(tmp_path, 6, delay=6)
    fans = [Fan(b, **EVERYTHING), Fan(c, **EVERYTHING)]
    with match.published([a]) as game:
        game.finish()
    fans[0].wait_until(0.5)
    a.kill()
    for fan in fans:
        match.assert_whole(fan)


def test_a_takeover_goes_on_from_where_an_ended_games_public_delay_had_got(nodes, tmp_path):
    a, b, c = nodes
    match = Slalom(tmp_path, 8, public_delay=8)
    fan = Fan(b, **EVERYTHING)
    with match.published([a]) as game:
        game.finish()
    fan.wait_until(5)
    a.kill()
    latecomer = Fan(c, **EVERYTHING)
    match.assert_whole(fan)
    assert_one_stream(latecomer)
    assert latecomer.live_frames()[0].time_us > 2e6


def test_two_owners_die_in_turn_and_the_last_one_records(nats, tmp_path):
    match = Slalom(tmp_path, 15, delay=2)
    with nodes_on(nats, 3, "--record", tmp_path / "kept") as nodes:
        fans = {node: Fan(node, "behind", **EVERYTHING) for node in nodes[1:]}
        with match.published(nodes) as game:
            fans[nodes[1]].wait_until(1)
            nodes[0].kill()
            for fan in fans.values():
                fan.wait_until(fan.wait_for_takeover().time_us / 1e6 + 1)
            second = owner_among(nodes)
            earlier_files = set((tmp_path / "kept").iterdir())
            second.kill()
            game.finish()
        del fans[second]
        [fan] = fans.values()
        match.assert_whole(fan)

    [recording] = set((tmp_path / "kept").iterdir()) - earlier_files
    summary = run("inspect", recording).stdout
    assert 'session   "s"' in summary and "state     ended" in summary
    watched = [{"time": frame.time_us / 1e6, "fov": frame.fov, "ortho_size": "",
                **{axis: getattr(frame.position, axis) for axis in "xyz"},
                **{f"q{axis}": getattr(frame.rotation, axis) for axis in "xyzw"}}
               for frame in fan.live_frames() if frame.tick >> 32 == 2]
    rendered = rows(run("render", recording, "--feed", "behind").stdout)
    assert_poses_match(rendered[-len(watched):], watched)


def test_a_drain_hands_the_session_over(nats, tmp_path):
    match = Slalom(tmp_path, 6, delay=1)
    with nodes_on(nats, 2, "--drain-seconds", 600) as (a, b):
        fan = Fan(b, **EVERYTHING)
        with b.watch("s", "program") as watcher, match.published([a, b]) as game:
            fan.wait_until(1)
            a.popen.terminate()
            a.finish()
            game.finish()
            assert len(rows(watcher.finish())) == len(match.steps)
        assert "taken the session over" in watcher.messages and "skipped" not in watcher.messages
        assert int(b.wait_for(r"ended after (\d+) ticks")[1]) < 2**32
        assert "session s handed over" in a.messages
        match.assert_whole(fan)
        print(f"longest silence: {fan.longest_silence():.2f} s")


def test_a_drain_finds_a_node_that_has_no_client_of_the_session(nats):
    with nodes_on(nats, 2, "--drain-seconds", 600) as (a, b):
        game = TcpClient(a.tcp, "publisher", name="game",
                         config={"toml": config(delay=77, reconnect_grace=600)})
        a.popen.terminate()
        b.wait_for("session s taken over")
        game.close()
        a.finish()
        assert json.loads(b.get("/v1/sessions/s")[1])["delay"] == 77


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM], ids=["killed", "drained"])
def test_a_replay_a_blend_a_private_camera_and_game_data_go_on_with_no_cut(nats, how):
    def play(steps):
        for step in steps:
            game.send(game_data={"time_us": step * STEP_US, "key": step % 7 == 0, "data": "data"})
            game.send(snapshot=snapshot(step))
            time.sleep(1 / RATE)

    with nodes_on(nats, 2) as (a, b):
        desk = Fan(b, "preview", "operator", game_data=True)
        blend, live = Fan(b, "program", "crew"), Fan(b, "behind", "crew", game_data=True)
        own = Fan(b, "behind", "operator")
        own.send(unsubscribe={"feed": "behind"})
        own.send(open_camera={"name": "mine", "copy_of": "behind"})
        game = TcpClient(a.tcp, "publisher", name="game", config={"toml": config(delay=8)})
        game.send(spawn={"id": 1, "name": "ann"})
        play(range(9 * RATE))
        game.send(end={})
        game.next("close")
        game.close()
        desk.wait_until(2)
        desk.command(replay={"output": "preview", "camera": "behind", "from_us": 0,
                             "to_us": 2_000_000, "speed": 0.1})
        desk.command(take={"camera": "wide", "duration": 20})
        desk.wait_until(desk.all("frame")[-1].time_us / 1e6 + 0.2)
        a.popen.send_signal(how)
        a.finish(0 if how == signal.SIGTERM else -how)
        for fan in (desk, blend, live, own):
            fan.wait_for_end()

    for fan in (desk, blend, live, own):
        frames = fan.live_frames()
        first = next(i for i, frame in enumerate(frames) if frame.tick >> 32)
        before, after = frames[first - 1:first + 1]
        assert (after.time_us, after.shot) == (before.time_us + STEP_US, before.shot)
        assert not after.cut
        assert fan is not desk or after.replay.time_us == before.replay.time_us + STEP_US // 10
        assert fan is not blend or 0 < after.blending.share - before.blending.share < 0.01
    assert [data.time_us // STEP_US for data in live.all("game_data")] == list(range(9 * RATE))
    assert [sum(data.restart for data in fan.all("game_data")) for fan in (live, desk)] == [1, 2]
