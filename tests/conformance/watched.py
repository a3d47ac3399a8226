"""All that one client has reported so far."""
from collections import defaultdict

from scene import triangles_in


class Watched:
    def __init__(self, proxy):
        self.proxy = proxy
        self.labels = {}  # a case's names for request ids
        self.frames = defaultdict(list)
        self._last = {}
        self._answers = {}
        self._errors = []
        self._events = []

    def take(self, polled):
        self._last = polled
        self._events += polled.get("events") or []
        for frame in polled.get("frames") or []:
            self.frames[frame["feed"]].append(frame)
        for reply in polled["replies"]:
            if reply["kind"] == "error":
                self._errors.append(reply)
            if reply["kind"] != "warning" and reply["request"]:
                assert reply["request"] not in self._answers, "a command was answered twice"
                self._answers[reply["request"]] = reply

    @property
    def is_final(self):
        return self._last.get("state") in ("ended", "failed")

    def unlabelled_errors(self):
        return [error for error in self._errors if error["request"] not in self.labels.values()]

    def summary(self, scene):
        """What `await` and `expect` look at."""
        level = self._last.get("level")
        return {
            **self._last,
            "events": self._events,
            "packs": self.proxy.carried_a_pack,
            "replies": {label: self._answers.get(request)
                        for label, request in self.labels.items()},
            "level": level and ("as sent" if triangles_in(level) == scene.level else "another"),
            "feeds": {feed: {"count": len(frames), "newest": frames[-1],
                             "ticks": [frame["tick"] for frame in frames],
                             "cuts": [frame for frame in frames if frame["cut"]]}
                      for feed, frames in self.frames.items()},
        }
