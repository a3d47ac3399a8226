"""Measures the size of segments on real matches, and what a crowd behind nginx costs."""
import argparse
import gzip
import re
import resource
import select
import socket
import statistics
import time
from pathlib import Path

from trial import FLAGS, LOAD_CORE, SERVER_CORE, cpu_seconds, pinned

# `trial` puts these on the path.
from cache import Cache
from fan import Fan
from harness import BUILD, REAL_MATCHES, Process, Server, eventually
from segment_reader import follow, listed
from wire import Pack

FOOTBALL = [REAL_MATCHES / "football" / "trace.csv", "--preset", "football"]
ARENA = [REAL_MATCHES / "arena-4v4" / "trace.csv", "--preset", "arena",
         "--events", REAL_MATCHES / "arena-4v4" / "events.csv",
         "--level", REAL_MATCHES / "arena-4v4" / "level.obj"]
SETTLING = 4  # s
MEASURED = 15  # s


def measure_sizes(name, match, queries):
    with Server() as server:
        firsts = [listed(server, query)["next"] for query in queries]
        server.publish("s", *match, "--speed", "max")
        for query, first in zip(queries, firsts):
            segments = list(follow(server, first))
            frames = sum(message.HasField("frame") for data in segments
                         for message in Pack.FromString(gzip.decompress(data)).messages)
            rate = 8e-3 * sum(map(len, segments)) / (frames / 60)
            print(f"{name}, {query or 'poses'}: {rate:.1f} kbit/s", flush=True)


def measure_streams():
    with Server() as server:
        fans = {f"{entities=}, {packed=}": Fan(server, entities=entities, packed=packed, batch=0.5)
                for entities in (False, True) for packed in (False, True)}
        with Process("publish", *FOOTBALL, "--server", server.tcp, "--session", "s"):
            plain = next(iter(fans.values()))
            first = plain.wait("frame").time_us / 1e6
            plain.wait_until(first + 30)
            for name, fan in fans.items():
                size = sum(len(body) if kind == "packed" else body.ByteSize()
                           for kind in ("frame", "entity_frame", "packed")
                           for body in fan.all(kind))
                print(f"football on the stream, {name}: {8e-3 * size / 30:.1f} kbit/s", flush=True)


class Crowd:
    """Spectators who each ask for one segment a second, at instants of their own."""

    def __init__(self, cache, count):
        host, port = cache.http.split(":")
        self.sockets = [socket.create_connection((host, int(port))) for _ in range(count)]
        self.places = {each.fileno(): place for place, each in enumerate(self.sockets)}
        self.poller = select.epoll()
        for each in self.sockets:
            self.poller.register(each, select.EPOLLIN)
        self.paths = [listed(cache, "entities=1")["segments"][-2]["path"]] * count
        self.replies = [b""] * count
        self.known = {}  # by path: the body, and the next path
        self.asked = self.answered = 0
        self.started = time.monotonic()

    def run(self, seconds):
        count, end = len(self.sockets), time.monotonic() + seconds
        while (now := time.monotonic()) < end:
            # One that is behind waits for its answers, as a client does.
            while self.asked < min((now - self.started) * count, self.answered + count):
                place = self.asked % count
                if self.paths[place] is None or self.replies[place]:
                    break
                path, self.paths[place] = self.paths[place], None
                self.replies[place] = (path, b"")
                self.sockets[place].send(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
                self.asked += 1
            for descriptor, _ in self.poller.poll(0.002):
                self.read(self.places[descriptor])

    def read(self, place):
        path, reply = self.replies[place]
        more = self.sockets[place].recv(1 << 16)
        assert more, "the cache has closed a connection"
        self.replies[place] = path, reply + more
        head, _, body = (reply + more).partition(b"\r\n\r\n")
        assert head.startswith(b"HTTP/1.1 200"), head
        if path not in self.known:
            if len(body) < int(re.search(rb"Content-Length: (\d+)", head)[1]):
                return
            self.known[path] = body, Pack.FromString(gzip.decompress(body)).next
        if len(body) < len(self.known[path][0]):
            return
        assert body == self.known[path][0]
        self.paths[place], self.replies[place] = self.known[path][1], b""
        self.answered += 1


def worker_seconds(cache):
    master = cache.process.popen.pid
    workers = Path(f"/proc/{master}/task/{master}/children").read_text().split()
    return sum(int(Path(f"/proc/{pid}/schedstat").read_text().split()[0]) for pid in workers) / 1e9


def measure_crowd(count):
    """The cache has a core to itself. The server shares the other with the spectators."""
    with (Server(*FLAGS, **pinned(LOAD_CORE)) as server,
          Cache(server, **pinned(SERVER_CORE)) as cache):
        with Process("publish", *FOOTBALL, "--server", server.tcp, "--session", "s"):
            eventually(lambda: len(listed(cache, "entities=1")["segments"]) > 2)
            crowd = Crowd(cache, count)
            crowd.run(SETTLING)

            def read():
                return (100 * cpu_seconds(server), server.metrics()["segment_requests_total"],
                        100 * worker_seconds(cache), crowd.answered / count)
            before = read()
            crowd.run(MEASURED)
            figures = [(late - early) / MEASURED for early, late in zip(before, read())]
            for each in crowd.sockets:
                each.close()
    return figures


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3, help="of the crowds")
    rounds = parser.parse_args().rounds
    if not REAL_MATCHES.is_dir():
        print("segments: skipped, since the real matches are absent")
        return
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    measure_sizes("football", FOOTBALL, ["", "entities=1&events=1"])
    measure_sizes("arena-4v4", ARENA, ["", "entities=1&events=1"])
    for recording in sorted(BUILD.glob("game-bench/*-aggressor.camrec")):
        measure_sizes("OpenArena", [recording, "--preset", "arena"], ["", "game_data=1"])
    measure_streams()

    pinned(LOAD_CORE)["preexec_fn"]()
    runs = {10: [], 10_000: []}
    for _ in range(rounds):
        for count, figures in runs.items():
            figures.append(measure_crowd(count))
    names = ["server's CPU, %", "its requests a second", "cache's CPU, %", "each one's requests"]
    for count, figures in runs.items():
        for name, values in zip(names, zip(*figures)):
            print(f"{count} spectators, {name}: {statistics.median(values):.2f}",
                  f"({min(values):.2f} to {max(values):.2f})")


if __name__ == "__main__":
    main()
