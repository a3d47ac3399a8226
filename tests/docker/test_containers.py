"""The image and the Compose files, on whatever engine `docker` reaches."""
import contextlib
import math
import os
import subprocess
import sys
from pathlib import Path

import pytest

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))

from harness import (ROOT, SECRET, assert_poses_match, eventually,  # noqa: E402
                     make_certificate, rows)

IMAGE = "camdirector-test"
WATCHERS = ["spectator", "crew"]
HAS_PLUGIN = subprocess.run(["docker", "compose", "version"], capture_output=True).returncode == 0
COMPOSE = ["docker", "compose"] if HAS_PLUGIN else ["docker-compose"]


def call(*args, env=None):
    done = subprocess.run(list(map(str, args)), capture_output=True, text=True, timeout=300,
                          env={**os.environ, **(env or {})})
    assert done.returncode == 0, done.stderr
    return done


def once(*args, flags=()):
    return call("docker", "run", "--rm", "--network=none", *flags, IMAGE, *args).stdout


class Stack(contextlib.AbstractContextManager):
    def __init__(self, *files, **env):
        self.project = f"camdirector-test-{os.getpid()}"
        self._command = [*COMPOSE, *(f"--file={ROOT / file}" for file in files), "-p", self.project]
        self._env = {"CAMDIRECTOR_IMAGE": IMAGE, **env}
        self.ids = {}

    def compose(self, *args):
        return call(*self._command, *args, env=self._env).stdout.strip()

    def up(self, *services):
        self.compose("up", "-d", "--no-build", *services)
        for service in services:
            self.ids[service] = call(
                "docker", "ps", "-aq", "-f", f"label=com.docker.compose.project={self.project}",
                "-f", f"label=com.docker.compose.service={service}").stdout.strip()

    def docker(self, command, service, *args):
        return call("docker", *command.split(), self.ids[service], *args)

    def await_health(self, service):
        eventually(lambda: self.docker("inspect -f {{.State.Health.Status}}", service)
                   .stdout.strip() == "healthy")

    def poses(self, service):
        return self.docker("logs", service).stdout.splitlines()[1:]

    def messages(self, service):
        return self.docker("logs", service).stderr

    def __exit__(self, failed, *error):
        if failed:
            print(self.compose("logs", "--tail", 15))
        self.compose("down", "--volumes", "--timeout", 1)


@pytest.fixture
def files(tmp_path):
    make_certificate(tmp_path, "server", "DNS:server")
    # A rig with no damping, so that a pose depends on its time alone, also after a restart.
    (tmp_path / "cameras.toml").write_text(
        "reconnect_grace = 300\n[[cameras]]\nname = 'main'\nfirst_person = {}\n")
    for name, seconds in [("short.csv", 20), ("long.csv", 900)]:
        (tmp_path / name).write_text("time,entity,x,y,z\n" + "".join(
            f"{i / 20},car,{40 * math.sin(i / 50)},0,{40 * math.cos(i / 50)}\n"
            for i in range(20 * seconds + 1)))
    for path in [tmp_path, *tmp_path.iterdir()]:
        path.chmod(0o755)
    return tmp_path


def tokens(*roles):
    return {f"{role.upper()}_TOKEN": once("token", "--role", role, "--session", "match",
                                          flags=["-e", f"CAMDIRECTOR_SECRET={SECRET}"]).strip()
            for role in roles}


def render(files, trace):
    return once("render", f"/files/{trace}", "--config", "/files/cameras.toml", "--feed",
                "program", flags=["-v", f"{files}:/files:ro"]).splitlines()[1:]


@contextlib.contextmanager
def broadcast(files, trace, speed):
    """Yields the running stack, and the poses of `render`."""
    rendered = render(files, trace)
    with Stack("tests/docker/compose.yaml", FILES=str(files), SECRET=SECRET, TRACE=trace,
               SPEED=speed, **tokens("publisher", *WATCHERS)) as stack:
        stack.up("server", *WATCHERS)
        stack.await_health("server")
        eventually(lambda: all("waiting for feed" in stack.messages(w) for w in WATCHERS))
        stack.up("publisher")
        yield stack, rendered


def test_spectators_in_other_containers_get_the_poses_of_render(files):
    with broadcast(files, "short.csv", "max") as (stack, rendered):
        for service in ["publisher", *WATCHERS]:
            assert stack.docker("wait", service).stdout == "0\n"
        assert len(rendered) == 1201
        assert all(stack.poses(watcher) == rendered for watcher in WATCHERS)
        assert stack.docker("exec", "server", "id", "-u").stdout != "0\n"
        stack.docker("stop", "server")
        assert stack.docker("wait", "server").stdout == "0\n"


def picture(row):
    """A pose without its cut. q and -q are one rotation, and a new session may start on either."""
    cells = row.split(",")
    rotation = tuple(map(float, cells[4:8]))
    return *cells[:4], max(rotation, tuple(-part for part in rotation)), *cells[8:10]


def test_clients_recover_from_a_killed_server_and_from_a_cut_network(files):
    def await_more_poses():
        wanted = {watcher: len(stack.poses(watcher)) + 120 for watcher in WATCHERS}
        eventually(lambda: all(len(stack.poses(w)) >= count for w, count in wanted.items()))

    with broadcast(files, "long.csv", "1") as (stack, rendered):
        await_more_poses()
        stack.docker("kill", "server")
        eventually(lambda: "trying again" in stack.messages("publisher"))
        stack.docker("start", "server")
        await_more_poses()

        before_the_cut = {watcher: len(stack.poses(watcher)) - 1 for watcher in WATCHERS}
        network = f"{stack.project}_default"
        retries = stack.messages("publisher").count("trying again")
        stack.docker(f"network disconnect {network}", "publisher")
        eventually(lambda: stack.messages("publisher").count("trying again") > retries)
        eventually(lambda: all(stack.messages(w).endswith("stale\n") for w in WATCHERS))
        stack.docker(f"network connect {network}", "publisher")
        await_more_poses()

        stack.docker("stop", "publisher")
        steps = {picture(row): step for step, row in enumerate(rendered)}
        for watcher, first in before_the_cut.items():
            assert stack.docker("wait", watcher).stdout == "0\n"
            seen = [steps[picture(row)] for row in stack.poses(watcher)]
            assert seen == sorted(set(seen))
            assert seen[-1] - seen[first] > 5 * 60, "the cut lasted at least five seconds"


def test_a_cluster_plays_a_session_to_its_end_when_its_owner_is_killed(files):
    nodes = ["node1", "node2", "node3"]
    spectators = ["spectator1", "spectator2", "spectator3"]
    rendered = [picture(row) for row in render(files, "short.csv")]
    # The password is one that NATS would take for a number, if it were not quoted.
    with Stack("docker/cluster.yaml", "tests/docker/cluster_clients.yaml", FILES=str(files),
               CAMDIRECTOR_SECRET=SECRET, NATS_PASSWORD="12e4567890",
               **tokens("publisher", "spectator")) as stack:
        stack.up("nats", *nodes, "haproxy")

        def ready(client):
            return subprocess.run(["docker", "exec", stack.ids[client], "curl", "-fs", "--noproxy",
                                   "*", "http://haproxy:7711/readyz"]).returncode == 0
        eventually(lambda: ready("node1"))
        stack.up(*spectators)
        eventually(lambda: all("waiting for feed" in stack.messages(s) for s in spectators))
        stack.up("publisher")
        eventually(lambda: all(len(stack.poses(s)) > 120 for s in spectators))

        [owner] = [node for node in nodes if "session match started" in stack.messages(node)]
        others = [node for node in nodes if node != owner]
        stack.docker("kill", owner)
        eventually(lambda: any("session match taken over" in stack.messages(n) for n in others))
        for service in ["publisher", *spectators]:
            assert stack.docker("wait", service).stdout == "0\n"

        [moved] = [s for s in spectators if "trying again" in stack.messages(s)]
        for spectator in spectators:
            seen = [picture(row) for row in stack.poses(spectator)]
            if spectator == moved:
                assert seen[-120:] == rendered[-120:]
            else:
                assert seen == rendered
        assert "Violation" not in stack.messages("nats"), "nats.conf must permit all that nodes do"

        stack.docker("start", owner)
        for node in others:
            stack.docker("stop", node)
        eventually(lambda: ready(owner))


def test_a_spectator_behind_the_cache_gets_the_poses_of_render(files):
    with Stack("docker/cache.yaml", "tests/docker/cache_clients.yaml", FILES=str(files),
               CAMDIRECTOR_SECRET=SECRET, **tokens("publisher", "spectator")) as stack:
        stack.up("camdirector", "nginx", "spectator")
        eventually(lambda: "waiting for feed" in stack.messages("spectator"))
        stack.up("publisher")
        assert stack.docker("wait", "spectator").stdout == "0\n"
        table = stack.docker("logs", "spectator").stdout
        rendered = "\n".join([table.splitlines()[0], *render(files, "short.csv")])
        assert_poses_match(rows(table), rows(rendered))


def test_the_demo_and_the_fixture_come_up_healthy():
    with Stack("docker/compose.yaml") as stack:
        stack.up("demo")
        stack.await_health("demo")
        assert "http://localhost:7711/" in stack.docker("logs", "demo").stderr

        def get(path):
            return stack.docker("exec", "demo", "curl", "-s", f"http://localhost:7711{path}").stdout
        assert "<script" in get("/")
        eventually(lambda: '"control":"director"' in get("/v1/sessions/demo/tally"))
    with Stack("docker/fixture.yaml") as stack:
        stack.up("camdirector")
        stack.await_health("camdirector")
        assert stack.compose("port", "camdirector", 7710).startswith("127.0.0.1:")


def test_the_image_does_not_serve_strangers_by_default():
    done = subprocess.run(["docker", "run", "--rm", "--network=none", IMAGE], capture_output=True,
                          text=True, timeout=300)
    assert done.returncode == 1
    assert "set CAMDIRECTOR_SECRET" in done.stderr
