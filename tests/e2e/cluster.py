"""A real nats-server, and nodes on it, on loopback and on ports that the system picks."""
import contextlib
import http.client
import json
import os
import shutil
import signal
import tempfile

from harness import PATIENCE, Process, Server, eventually
from wire import connect

FORMS = ["single", "cluster"]


class Nats:
    """`args` go to nats-server, and `popen` to subprocess.Popen."""

    def __init__(self, *args, jetstream=True, **popen):
        self._program = shutil.which("nats-server", path=f"{os.environ['PATH']}:/usr/sbin")
        assert self._program, "these tests need nats-server"
        self._folder = tempfile.TemporaryDirectory()
        self._args = [*args, *(["-js", "-sd", self._folder.name] if jetstream else [])]
        self._options = popen
        self.port = -1
        self.start()
        self.url = f"nats://127.0.0.1:{self.port}"

    def start(self):
        """After `kill`, on the same port."""
        self._process = Process("-a", "127.0.0.1", "-p", self.port, "-m", -1, *self._args,
                                program=self._program, **self._options)
        self.popen = self._process.popen
        self.port = int(self._process.wait_for(r"client connections on [\d.]+:(\d+)")[1])
        self._process.wait_for("Server is ready")

    def kill(self):
        self._process.__exit__()

    def lose_data(self):
        shutil.rmtree(f"{self._folder.name}/jetstream")

    def freeze(self):
        self.popen.send_signal(signal.SIGSTOP)

    def thaw(self):
        self.popen.send_signal(signal.SIGCONT)

    def publish(self, subject, data, times):
        """Returns once NATS has taken them all."""
        message = b"PUB %s %d\r\n%s\r\n" % (subject.encode(), len(data), data)
        with connect(f"127.0.0.1:{self.port}") as client:
            client.sendall(b'CONNECT {"verbose": false}\r\n' + message * times + b"PING\r\n")
            assert b"PONG\r\n" in client.makefile("rb")

    def first_subject(self, pattern, cause):
        """Of the messages that match, once `cause` has been called."""
        with connect(f"127.0.0.1:{self.port}") as client:
            client.sendall(b'CONNECT {"verbose": false}\r\nSUB %s 1\r\nPING\r\n' % pattern.encode())
            lines = client.makefile("rb")
            assert b"PONG\r\n" in lines
            cause()
            return next(line.split()[1].decode() for line in lines if line.startswith(b"MSG "))

    def monitor(self, path):
        address = self._process.wait_for(r"http monitor on ([\d.:]+)")[1]
        with contextlib.closing(http.client.HTTPConnection(address, timeout=PATIENCE)) as monitor:
            monitor.request("GET", path)
            return monitor.getresponse().read().decode()

    def streams(self):
        """The state of each, by name."""
        accounts = json.loads(self.monitor("/jsz?streams=true")).get("account_details", [])
        return {stream["name"]: stream["state"]
                for account in accounts for stream in account.get("stream_detail", [])}

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.kill()
        self._folder.cleanup()


class Node(Server):
    def __init__(self, nats, *args, **options):
        super().__init__("--nats", nats.url, *args, **options)

    def kill(self):
        self.popen.kill()
        self.finish(-signal.SIGKILL)


@contextlib.contextmanager
def nodes_on(nats, count, *args, **options):
    with contextlib.ExitStack() as stack:
        yield [stack.enter_context(Node(nats, *args, **options)) for _ in range(count)]


def owner_among(nodes):
    """Waits until one of the living runs the only session."""
    def owners():
        found[:] = [node for node in nodes
                    if node.popen.poll() is None and node.metrics()["sessions"] == 1]
        return found

    found = []
    eventually(lambda: len(owners()) == 1)
    return found[0]


@contextlib.contextmanager
def serving(form, *args, **options):
    """A single server, or a node that owns no session, since games go to another."""
    if form == "single":
        with Server(*args, **options) as server:
            yield server
    else:
        with Nats() as nats, nodes_on(nats, 2, *args, **options) as (owner, relay):
            relay.for_games = owner
            yield relay
