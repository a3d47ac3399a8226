"""Runs the real binary, on loopback and on ports that the system picks."""
import csv
import http.client
import io
import math
import os
import re
import signal
import subprocess
import tempfile
import threading
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("CAMDIRECTOR_BUILD", ROOT / "build"))
BINARY = BUILD / "camdirector"
VECTORS = ROOT / "tests" / "vectors"
REAL_MATCHES = Path(os.environ.get("REAL_MATCHES", ROOT.parent / "shared" / "traces"))
SECRET = "a secret for tests, of 32 bytes or more"
PATIENCE = 120  # s; only a failing test waits this long


def environment(extra=None):
    kept = {k: v for k, v in os.environ.items() if not k.startswith("CAMDIRECTOR_")}
    # So that a sanitiser's report is never mistaken for an expected failure.
    return {**kept, "ASAN_OPTIONS": "exitcode=99", "UBSAN_OPTIONS": "exitcode=99", **(extra or {})}


def run(*args, status=0, env=None):
    done = subprocess.run([BINARY, *map(str, args)], capture_output=True, text=True,
                          timeout=PATIENCE, env=environment(env))
    assert done.returncode == status, done.stderr
    return done


def token_for(role, session="s"):
    return run("token", "--role", role, "--session", session,
               env={"CAMDIRECTOR_SECRET": SECRET}).stdout.strip()


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def make_certificate(folder, name, alternative_name):
    """A self-signed certificate and its key."""
    files = folder / f"{name}.pem", folder / f"{name}.key"
    subprocess.run(["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "group:P-256", "-nodes",
                    "-subj", f"/CN={name}", "-addext", f"subjectAltName={alternative_name}",
                    "-out", files[0], "-keyout", files[1]], check=True, capture_output=True)
    return files


class Process:
    """A program in the background, whose standard error can be waited on."""

    def __init__(self, *args, program=BINARY, env=None, **popen):
        self._output = tempfile.TemporaryFile("w+")
        self.popen = subprocess.Popen([program, *map(str, args)], stdout=self._output, text=True,
                                      stderr=subprocess.PIPE, env=environment(env), **popen)
        self.messages = ""
        self._closed = False
        self._changed = threading.Condition()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        for line in self.popen.stderr:
            with self._changed:
                self.messages += line
                self._changed.notify_all()
        with self._changed:
            self._closed = True
            self._changed.notify_all()

    def wait_for(self, pattern):
        with self._changed:
            self._changed.wait_for(lambda: re.search(pattern, self.messages) or self._closed,
                                   PATIENCE)
            found = re.search(pattern, self.messages)
        assert found, f"no {pattern!r} in:\n{self.messages}"
        return found

    def finish(self, status=0):
        self.popen.wait(PATIENCE)
        self._reader.join()
        assert self.popen.returncode == status, self.messages
        self._output.seek(0)
        return self._output.read()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.popen.kill()
        self.popen.wait()


class Server(Process):
    def __init__(self, *args, **options):
        super().__init__("serve", "--listen", "127.0.0.1:0", "--http", "127.0.0.1:0", *args,
                         **options)
        self.tcp = self.wait_for(r"(tcp|tls)://[\d.:]+")[0].removeprefix("tcp://")
        secure, self.http = self.wait_for(r"http(s?)://([\d.:]+)").groups()
        self.ws = f"ws{secure}://{self.http}/v1/stream"
        self.for_games = self  # where publishers go; in a cluster, another node

    def request(self, method, path, body=None, headers=None, **tls):
        kind = http.client.HTTPSConnection if tls else http.client.HTTPConnection
        connection = kind(self.http, timeout=PATIENCE, **tls)
        connection.request(method, path, body, headers or {})
        with connection.getresponse() as response:
            return response.status, response.read().decode(), response.headers

    def get(self, path, headers=None, **tls):
        return self.request("GET", path, None, headers, **tls)[:2]

    def metrics(self):
        series = re.findall(r"^camdirector_(\S+) (\S+)$", self.get("/metrics")[1], re.MULTILINE)
        return {name: float(value) for name, value in series}

    def megabytes(self):
        pages = int(Path(f"/proc/{self.popen.pid}/statm").read_text().split()[1])
        return pages * os.sysconf("SC_PAGE_SIZE") / 1e6

    def cpu_seconds(self):
        fields = Path(f"/proc/{self.popen.pid}/stat").read_text().rsplit(")", 1)[1].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def watch(self, session, feed, *args):
        watcher = Process("watch", "--server", self.tcp, "--session", session, "--feed", feed,
                          *args)
        watcher.wait_for("waiting for feed")
        return watcher

    def publish(self, session, trace, *args, status=0):
        return run("publish", trace, "--server", self.for_games.tcp, "--session", session, *args,
                   status=status)

    def __exit__(self, failed, *error):
        try:
            if not failed and self.popen.returncode is None:
                self.popen.send_signal(signal.SIGINT)
                self.finish()
        finally:
            super().__exit__()
            if self.messages:
                print(f"server {self.tcp}:\n{self.messages}")  # pytest shows it with a failure


def rows(table):
    return list(csv.DictReader(io.StringIO(table)))


def numbers(row, columns):
    return [float(row[column]) for column in columns.split()]


def degrees_between(a, b):
    a, b = ([part / math.hypot(*q) for part in q] for q in (a, b))
    chord = min(math.dist(a, b), math.dist(a, [-part for part in b]))
    return math.degrees(4 * math.asin(chord / 2))


def assert_poses_match(got, expected, millimetre=1e-3):
    assert len(got) == len(expected)
    for ours, theirs in zip(got, expected):
        assert abs(float(ours["time"]) - float(theirs["time"])) < 1e-6
        assert math.dist(numbers(ours, "x y z"), numbers(theirs, "x y z")) < millimetre, theirs
        turn = degrees_between(numbers(ours, "qx qy qz qw"), numbers(theirs, "qx qy qz qw"))
        assert turn < 0.01, theirs
        assert bool(ours["ortho_size"]) == bool(theirs["ortho_size"]) != bool(ours["fov"])
        if theirs["ortho_size"]:
            assert abs(float(ours["ortho_size"]) - float(theirs["ortho_size"])) < millimetre
