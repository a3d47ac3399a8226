"""Recordings of real matches, which cannot be redistributed. See docs/architecture.md."""
import asyncio

import pytest

from harness import REAL_MATCHES, numbers, rows, run
from wire import ServerMessage, open_websocket

CAMERAS = {
    "karts": "targets = { tags = ['car'] }\nchase = { target_lag = 0.05 }",
    "football": "targets = { tags = ['ball'] }\nfollow = {}",
    "arena-4v4": "targets = { tags = ['player'] }\norbit = {}",
}


@pytest.mark.skipif(not REAL_MATCHES.is_dir(), reason="the real matches are absent")
@pytest.mark.parametrize("name", CAMERAS)
def test_tcp_and_websocket_spectators_get_the_poses_of_render(server, tmp_path, name):
    config = tmp_path / "cameras.toml"
    config.write_text(f"[[cameras]]\nname = 'main'\n{CAMERAS[name]}")
    match = [REAL_MATCHES / name / "trace.csv", "--events", REAL_MATCHES / name / "events.csv",
             "--config", config]
    rendered = run("render", *match, "--feed", "program").stdout

    async def watch_while_publishing():
        stream = await open_websocket(server.ws, "match", "program")
        publishing = asyncio.create_task(
            asyncio.to_thread(server.publish, "match", *match, "--speed", "max"))
        frames = []
        async for data in stream:
            message = ServerMessage.FromString(data)
            if message.HasField("frame"):
                frames.append(message.frame)
                if len(frames) % 500 == 0:
                    await stream.ping()
        await publishing
        return frames

    with server.watch("match", "program") as watcher:
        frames = asyncio.run(watch_while_publishing())
        assert watcher.finish().splitlines() == rendered.splitlines()

    table = rows(rendered)
    assert len(frames) == len(table) > 9000
    for frame, row in zip(frames, table):
        p, q = frame.position, frame.rotation
        assert [frame.time_us / 1e6, p.x, p.y, p.z, q.x, q.y, q.z, q.w] == pytest.approx(
            numbers(row, "time x y z qx qy qz qw"), abs=1e-6)
        assert (frame.cut, frame.subject_name) == (row["cut"] == "1", row["subject"])
