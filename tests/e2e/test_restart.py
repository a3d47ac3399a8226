"""A single server that records is killed or stopped, and started again."""
import json
import math
import signal
import struct
import zlib

import pytest

from fan import Fan
from harness import Process, Server, eventually, rows, run
from live_game import LiveGame
from slalom import RATE, Slalom
from wire import SavedShow

FREE = {"fly": {"position": [0, 5, 0]}}


def post(server, path, method="POST", **body):
    answer = server.request(method, f"/v1/sessions/s/{path}", json.dumps(body))
    assert answer[0] == 200, answer


def stop(server, how):
    server.popen.send_signal(how)
    server.finish(-how if how == signal.SIGKILL else 0)


def position(frame):
    return [frame.position.x, frame.position.y, frame.position.z]


@pytest.mark.parametrize("how, most_lost", [(signal.SIGKILL, 1), (signal.SIGINT, 0)],
                         ids=["killed", "stopped"])
def test_the_show_goes_on_with_its_delayed_play_and_its_operators_work(tmp_path, how, most_lost):
    match = Slalom(tmp_path, 14, delay=3, public_delay=2, reconnect_grace=600)
    folder = tmp_path / "kept"
    with Server("--record", folder) as first, match.published([first]) as game:
        watch = "watch", "--server", match.balancer.tcp, "--session", "s", "--feed", "behind"
        with Process(*watch) as spectator, Process(*watch, "--role", "crew") as crew:
            for watcher in (spectator, crew):
                watcher.wait_for("waiting for feed")
            desk = Fan(first, role="operator")
            desk.wait_until(0.5)
            post(first, "cameras/free", "PUT", **FREE)
            post(first, "take", camera="free")
            post(first, "hold")
            desk.send(steer={"camera": "free", "move_z": 1, "look_x": 0.5})
            desk.wait_until(2)
            post(first, "cue", back=1, camera="behind")
            flown = desk.wait_until(6)
            assert math.dist(position(flown), FREE["fly"]["position"]) > 0.5
            stop(first, how)

            with Server("--record", folder) as second:
                match.balancer.add(second)
                desk = Fan(second, role="operator")
                frame = desk.wait("frame")
                assert (position(frame), frame.rotation, frame.shot, frame.control) == (
                    position(flown), flown.rotation, flown.shot, flown.control)
                assert desk.wait("session_info").cue.camera == "behind"
                past = json.loads(second.get("/v1/sessions/s/events")[1])
                assert past["events"][0]["kind"] == "gate-0"
                post(second, "replay", from_us=500_000, to_us=900_000, camera="behind")
                assert desk.wait("frame", lambda frame: frame.HasField("replay")).replay.from_us \
                    == 500_000
                game.finish()
                watched = [rows(watcher.finish()) for watcher in (spectator, crew)]

    whole = rows(run("render", *match.args, "--feed", "behind").stdout)
    for table in watched:
        steps = [round(float(row["time"]) * RATE) for row in table]
        assert steps == sorted(set(steps)) and (steps[0], steps[-1]) == (0, match.steps[-1])
        print(f"lost {(len(whole) - len(steps)) / RATE} s")
        assert len(whole) - len(steps) <= max(most_lost * RATE - 1, 0)
        assert table == [whole[step] for step in steps]
    [recording] = folder.iterdir()
    done = run("render", recording, "--feed", "behind")
    assert (rows(done.stdout), done.stderr) == (whole, "")

    with Server("--record", folder) as third:
        assert third.get("/v1/sessions/s")[0] == 404
        assert "session s" not in third.messages


def test_a_file_that_ends_in_half_a_block_is_taken_up_twice(tmp_path):
    match = Slalom(tmp_path, 6, delay=6, reconnect_grace=600)
    with Server("--record", tmp_path / "kept") as server, match.published([server]) as game:
        game.finish()
        Fan(server).wait_until(0.5)
        stop(server, signal.SIGKILL)
    [recording] = (tmp_path / "kept").iterdir()
    for until in (2, 6):
        with recording.open("ab") as file:
            file.write(b"\xc5BLK\x02")
        with Server("--record", tmp_path / "kept") as server:
            Fan(server).wait_until(until)
            server.wait_for("ended" if until == 6 else "taken up")
    done = run("render", recording, "--feed", "behind")
    assert (len(rows(done.stdout)), done.stderr) == (len(match.steps), "")


def change_saved_shows(path, change):
    data = path.read_bytes()
    changed, at = data[:12], 12
    while at < len(data):
        kind, number, length = struct.unpack_from("<III", data, at + 4)
        payload = data[at + 24:at + 24 + length]
        if kind == 5:
            show = SavedShow.FromString(payload)
            show.MergeFrom(change)
            payload = show.SerializeToString()
        prefix = data[at:at + 4] + struct.pack("<IIII", kind, number, len(payload),
                                               zlib.crc32(payload))
        changed += prefix + struct.pack("<I", zlib.crc32(prefix)) + payload
        at += 24 + length
    path.write_bytes(changed)


def test_saved_state_that_is_damaged_or_of_another_version_costs_only_a_cut(tmp_path):
    match = Slalom(tmp_path, 15, delay=3, replay_window=1, reconnect_grace=600)
    with Server("--record", tmp_path / "kept") as server, match.published([server]):
        fan = Fan(server)
        fan.wait_until(0.5)
        post(server, "take", camera="wide")
        last = fan.wait_until(8.5)
        stop(server, signal.SIGINT)
    [recording] = (tmp_path / "kept").iterdir()
    left = recording.read_bytes()
    for change in (SavedShow(cameras=b"damaged"), SavedShow(version=1)):
        recording.write_bytes(left)
        change_saved_shows(recording, change)
        with Server("--record", tmp_path / "kept") as server:
            frame = Fan(server).wait("frame")
            server.wait_for("its cameras start anew")
        assert frame.camera == "wide" and frame.shot != last.shot
        assert frame.time_us > last.time_us
    part = rows(run("render", recording, "--feed", "behind", "--from", 8, "--to", 8.4).stdout)
    assert part == rows(run("render", *match.args, "--feed", "behind").stdout)[8 * RATE:][:9]


def test_a_server_leaves_alone_what_another_is_recording(tmp_path):
    with Server("--record", tmp_path) as first, LiveGame(first, name="game"):
        Fan(first).wait_until(1)
        with Server("--record", tmp_path) as second:
            second.wait_for("session s is not taken up .* another server may be writing it")
            assert second.metrics()["sessions"] == 0


def test_a_session_that_was_left_for_longer_than_its_grace_is_not_taken_up(tmp_path):
    def is_too_late():
        with Server("--record", tmp_path / "copy") as server:
            (tmp_path / "copy/s.camrec").unlink()
            (tmp_path / "copy/s.camrec").write_bytes(left)
            return "its reconnect_grace is 5 s" in server.messages

    config = "reconnect_grace = 1"
    with Server("--record", tmp_path / "kept") as first, LiveGame(first, config=config):
        Fan(first).wait_until(0.5)
        stop(first, signal.SIGINT)
        assert "a server that starts within 5 s" in first.messages
    left = next((tmp_path / "kept").iterdir()).read_bytes()
    (tmp_path / "copy").mkdir()
    (tmp_path / "copy/s.camrec").write_bytes(left)
    eventually(is_too_late)


def test_a_server_that_does_not_record_says_what_it_discards():
    with Server() as server, LiveGame(server, config="delay = 60") as game:
        eventually(lambda: game.sent > 1.2)
        stop(server, signal.SIGINT)
        lost = server.wait_for(r"session s is discarded, with ([\d.]+) s of play .* --record")[1]
        assert 0 < float(lost) <= game.sent + 0.1
