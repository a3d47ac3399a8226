import socket
import threading
import time

from harness import Server
from wire import TcpClient, connect, encode, framed, hello

CROWD, ENTITIES, STEPS = 200, 40, 600
# Freed memory that AddressSanitizer holds back would hide the server's own use.
LEAN = {"ASAN_OPTIONS": "exitcode=99:quarantine_size_mb=4"}


def snapshot(step):
    ids = list(range(1, ENTITIES + 1))
    return {"time_us": round(step * 1e6 / 60), "ids": ids,
            "positions": [p for i in ids for p in (step / 10, 0, i)]}


def start_game(server, session):
    game = TcpClient(server.tcp, "publisher", session)
    for entity in range(1, ENTITIES + 1):
        game.send(spawn={"id": entity})
    return game


def stall(server):
    reader = socket.socket()
    reader.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    host, port = server.tcp.split(":")
    reader.connect((host, int(port)))
    reader.sendall(framed(encode(hello=hello("spectator", "healthy"))) +
                   framed(encode(subscribe={"feed": "program", "entities": True})))
    return reader


def test_a_healthy_session_loses_no_tick_among_stallers_drippers_and_a_flood():
    stop = threading.Event()

    def flood():
        burst = framed(encode(snapshot=snapshot(0))) * 50 + framed(encode(despawn={"id": 999})) * 50
        game.socket.settimeout(0.2)
        left = b""
        while not stop.is_set():
            try:
                left = left or burst
                left = left[game.socket.send(left):]
            except TimeoutError:
                pass

    def drip():
        for byte in framed(encode(hello=hello("crew", "s", name="x" * 200))):
            for dripper in drippers:
                dripper.sendall(bytes([byte]))
            if stop.wait(1):
                return

    def publish():
        start = time.monotonic()
        for step in range(STEPS):
            stop.wait(start + step / 60 - time.monotonic())
            healthy.send(snapshot=snapshot(step))
        healthy.send(end={})

    with Server("--max-hello-seconds", 600, "--max-silence-seconds", 600, env=LEAN) as server:
        stallers = [stall(server) for _ in range(CROWD)]
        drippers = [connect(server.tcp) for _ in range(CROWD)]
        game = start_game(server, "flooded")
        healthy = start_game(server, "healthy")
        watcher = TcpClient(server.tcp, "spectator", "healthy")
        watcher.send(sequence=1, subscribe={"feed": "program"})
        watcher.next("ack")
        threads = [threading.Thread(target=work) for work in (flood, drip, publish)]
        for thread in threads:
            thread.start()
        try:
            frames, memory = [], []
            while not (message := watcher.read()).HasField("close"):
                if message.HasField("frame"):
                    frames.append(message.frame)
                    memory.append(server.megabytes())
            metrics = server.metrics()
        finally:
            stop.set()
            for thread in threads:
                thread.join()
        for client in [*stallers, *drippers, game, healthy, watcher]:
            client.close()

    assert [frame.tick for frame in frames] == list(range(len(frames)))
    assert len({frame.time_us for frame in frames}) == STEPS
    assert metrics["poses_skipped_total"] > CROWD * STEPS / 2
    # Queueing every frame for every staller would add over 100 MB in the second half.
    assert max(memory) - memory[len(memory) // 2] < 40
    on_time = metrics['tick_lateness_seconds_bucket{le="0.016"}']
    print(f"{len(frames)} ticks; {on_time} of {metrics['tick_lateness_seconds_count']} steps "
          f"within 16 ms; peak {max(memory):.0f} MB")
