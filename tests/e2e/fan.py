"""A watcher on a thread, which keeps all that it is sent, and when."""
import contextlib
import threading
import time

from harness import PATIENCE
from wire import TcpClient, common

LIVE, PAUSED = 1, 2  # FrameState
PING_INTERVAL = 5  # s


class Fan:
    """Returns once its node has the subscription, whose options are `subscribe`."""

    def __init__(self, server, feed="program", role="spectator", hello=None, **subscribe):
        self._client = TcpClient(server.tcp, role, **hello or {})
        self._heard = []
        self._sequence = 0
        self._closed = False
        self._changed = threading.Condition()
        threading.Thread(target=self._read, daemon=True).start()
        self.send(subscribe={"feed": feed, **subscribe})

    def _read(self):
        pinged = time.monotonic()
        with contextlib.suppress(ConnectionError):
            while (message := self._client.read()) is not None:
                now = time.monotonic()
                with self._changed:
                    self._heard.append((now, message))
                    self._changed.notify_all()
                if message.HasField("close"):
                    break
                if now > pinged + PING_INTERVAL:
                    pinged = now
                    self._client.send(ping={})
        self._client.close()
        with self._changed:
            self._closed = True
            self._changed.notify_all()

    def timed(self, kind):
        return [(at, getattr(message, kind)) for at, message in self._heard[:]
                if message.HasField(kind)]

    def all(self, kind):
        return [body for _, body in self.timed(kind)]

    def wait(self, kind, matches=lambda body: True):
        """The first of that kind that matches, however long ago it came."""
        deadline = time.monotonic() + PATIENCE
        seen = 0
        with self._changed:
            while True:
                for _, message in self._heard[seen:]:
                    if message.HasField(kind) and matches(getattr(message, kind)):
                        return getattr(message, kind)
                seen = len(self._heard)
                assert not self._closed and time.monotonic() < deadline, self._heard[-2:]
                self._changed.wait(1)

    def wait_until(self, seconds):
        return self.wait("frame", lambda frame: frame.time_us >= seconds * 1e6)

    def wait_for_takeover(self, count=1):
        return self.wait("frame", lambda frame: frame.tick >> 32 >= count)

    def wait_for_end(self):
        assert self.wait("close").code == common.CODE_SESSION_ENDED

    def send(self, **message):
        """Returns its number, once that is acknowledged."""
        self._sequence += 1
        self._client.send(sequence=self._sequence, **message)
        self.wait("ack", lambda ack: ack.sequence >= self._sequence)
        return self._sequence

    def command(self, **message):
        sequence = self.send(**message)
        return self.wait("done", lambda done: done.sequence == sequence)

    def ping(self):
        before = len(self.all("pong"))
        self._client.send(ping={})
        self.wait("pong", lambda _: len(self.all("pong")) > before)

    def live_frames(self):
        return [frame for frame in self.all("frame") if frame.state == LIVE]

    def longest_silence(self):
        """Seconds between two steps of game time."""
        times = [at for at, frame in self.timed("frame") if frame.state == LIVE]
        return max(later - earlier for earlier, later in zip(times, times[1:]))

    def level(self):
        self.wait("level_part", lambda part: part.part + 1 >= part.parts)
        return b"".join(part.corners for part in self.all("level_part"))
