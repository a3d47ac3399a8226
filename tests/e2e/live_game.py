"""A publisher on a thread, whose two entities move in real time."""
import threading
import time

from wire import TcpClient

CAMERAS = """
[[cameras]]
name = "behind"
targets.names = ["ann"]
follow = {}

[[cameras]]
name = "wide"
group = {}
"""


class LiveGame:
    """`ann` is at x = 10 t. `sent` is the last game time, in seconds."""

    def __init__(self, server, session="s", config=CAMERAS, level=None, **hello):
        self.client = TcpClient(server.for_games.tcp, "publisher", session,
                                config={"toml": config}, **hello)
        assert self.client.welcome.HasField("welcome"), self.client.welcome
        if level:
            self.client.send(set_level=level)
        self.client.send(spawn={"id": 1, "name": "ann"})
        self.client.send(spawn={"id": 2, "name": "bo"})
        self.sent = 0
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._stream)
        self._thread.start()

    def _stream(self):
        start = time.monotonic()
        while not self._stop.wait(0.03):
            self.sent = min(time.monotonic() - start, self.sent + 1)
            try:
                self.client.send(snapshot={"time_us": round(self.sent * 1e6), "ids": [1, 2],
                                           "positions": [10 * self.sent, 0, 0, 0, 0, 5]})
            except OSError:
                return  # the test has killed the server

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._stop.set()
        self._thread.join()
        self.client.close()
