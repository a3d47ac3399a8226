"""nginx in front of a server, with the config that the Compose file has."""
import os
import signal
import socket
import tempfile
from pathlib import Path

from harness import ROOT, Process, Server, eventually


class Cache:
    """Its `http`, `request` and `get` are as a `Server`'s."""
    request = Server.request
    get = Server.get

    def __init__(self, server, **popen):
        self._folder = tempfile.TemporaryDirectory()
        self.files = Path(self._folder.name)
        self._popen = popen
        # nginx cannot ask the system for a port itself.
        with socket.create_server(("127.0.0.1", 0)) as spare:
            self._address = spare.getsockname()
        self.http = "%s:%d" % self._address
        config = (ROOT / "docker" / "cache" / "nginx.conf").read_text()
        for theirs, ours in {"/tmp/": f"{self.files}/", "camdirector:7711": server.http,
                             "listen 7712": f"listen {self.http} backlog=4096",
                             "worker_processes auto": "worker_processes 1"}.items():
            assert theirs in config
            config = config.replace(theirs, ours)
        (self.files / "nginx.conf").write_text(config)
        self.start()

    def start(self):
        user = "user root;" if os.geteuid() == 0 else ""  # or it could not read its folder
        self.process = Process("-e", "stderr", "-c", self.files / "nginx.conf",
                               "-g", f"daemon off; {user}", program="nginx",
                               start_new_session=True, **self._popen)
        eventually(self._answers)

    def _answers(self):
        assert self.process.popen.poll() is None, self.process.messages
        with socket.socket() as probe:
            return probe.connect_ex(self._address) == 0

    def kill(self):
        os.killpg(self.process.popen.pid, signal.SIGKILL)
        self.process.popen.wait()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        if self.process.popen.returncode is None:
            self.kill()
        self._folder.cleanup()
