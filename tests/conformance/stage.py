"""Performs a case's steps. README.md describes them."""
import itertools
import time
from functools import partial

from adapter import Adapter, address_for, speaks_tcp
from drawing import data_of, judges_of
from harness import SECRET, Server, run
from matching import mismatch
from proxy import Proxy
from scene import Scene, microseconds, triangles_in
from watched import Watched

PATIENCE = 40  # s; only a failing case waits this long
DRAW_RATE = 144  # Hz
MOST_CATCH_UP = 2  # s
SPAWN_KEYS = ("id", "height", "origin_share", "eye_height")


class Stage:
    def __init__(self, case, cleanup, report):
        self._case, self._cleanup, self._report = case, cleanup, report
        self._scene = Scene(case.get("entities", {}))
        self._clients = {}
        self._last_step = None  # of the snapshots
        self._game_began = None  # when its time was 0, had it kept up with the last `play`
        self._secret = None
        self._start_server(case.get("secret"))
        self._adapter = cleanup.enter_context(Adapter())

    def perform(self, step):
        (name, fields), = ({step: {}} if isinstance(step, str) else step).items()
        client, verb = name.split(".")
        getattr(self, f"do_{verb}", partial(self._call, verb))(client, **fields)

    def finish(self):
        self._poll()
        for client in self._clients.values():
            assert client.unlabelled_errors() == []
        assert self._adapter.finish() == 0

    def _start_server(self, secret):
        self._secret = {"CAMDIRECTOR_SECRET": f"{secret} {SECRET}"} if secret else None
        self._server = self._cleanup.enter_context(Server(env=self._secret))

    def _call(self, op, client, label=None, **fields):
        answer = self._adapter.call(op, client, **fields)
        if label:
            self._clients[client].labels[label] = answer["request"]

    def _poll(self):
        for name, client in self._clients.items():
            client.take(self._adapter.call("poll", name))

    def _until(self, client, find_fault):
        deadline = time.monotonic() + PATIENCE
        self._poll()
        while fault := find_fault():
            assert time.monotonic() < deadline and not self._clients[client].is_final, fault
            time.sleep(0.005)
            self._poll()

    def _broken_link(self):
        """The stream of a client that is to read segments, so that it cannot pass without them."""
        proxy = self._cleanup.enter_context(Proxy(upstream=None, seed=""))
        proxy.cut()
        return proxy

    def _token(self, role):
        return run("token", "--role", role, "--session", "s", env=self._secret).stdout.strip()

    def _snapshot(self, client, step, rate, names=None):
        if every := self._case.get("key_every"):
            self._call("game_data", client, time_us=microseconds(step / rate),
                       data=data_of(step), key=step % every == 0)
        transforms = [self._scene.transform(name, step, rate)
                      for name in names or self._scene.entities]
        self._call("snapshot", client, time_us=microseconds(step / rate), transforms=transforms)
        self._last_step = step

    def _catch_up(self, rate):
        """The game's time by the wall clock. It forgets a long stall, whose snapshots would take
        so long to send that they made the next."""
        latest = self._last_step / rate + MOST_CATCH_UP
        self._game_began = max(self._game_began, time.monotonic() - latest)
        return time.monotonic() - self._game_began

    def _sample(self, client, **fields):
        sample = self._adapter.call("sample", client, **fields)
        if not sample:
            return None
        return {**sample, "entities": sorted(sample["entities"], key=lambda each: int(each["id"]))}

    # The network and the server.

    def do_cut(self, client):
        self._clients[client].proxy.cut()
        self.do_await(client, state="reconnecting")

    def do_deafen(self, client):
        self._clients[client].proxy.deafen()

    def do_mend(self, client):
        self._clients[client].proxy.mend()

    def do_restart(self, _, secret=None):
        self._server.popen.kill()
        self._server.popen.wait()
        self._start_server(secret)

    # Requests that the runner fills in.

    def do_open(self, client, token_for=None, session="s", segments=False, **fields):
        over_tcp = speaks_tcp() and not segments
        proxy = Proxy(lambda: self._server.tcp if over_tcp else self._server.http,
                      seed=client, **self._case.get("network", {}))
        self._clients[client] = Watched(self._cleanup.enter_context(proxy))
        if token_for:
            fields["token"] = self._token(token_for)
        if fields["role"] == "publisher":
            fields.setdefault("config", self._case["config"])
        if segments:
            fields["segments"] = f"http://127.0.0.1:{proxy.port}"
        stream = self._broken_link() if segments else proxy
        self._call("open", client, server=address_for(stream.port), session=session, **fields)

    def do_close(self, client):
        self._call("close", client)
        assert self._clients.pop(client).unlabelled_errors() == []

    def do_set_token(self, client, token_for):
        self._call("set_token", client, token=self._token(token_for))
        # A try that is under way has the old token, so it must fail before the link is mended.
        proxy = self._clients[client].proxy
        refused = proxy.refused
        self._until(client, lambda: proxy.broken and proxy.refused == refused and "it does not try")

    def do_spawn(self, client, names=None):
        for name in names or self._scene.entities:
            entity = self._scene.entities[name]
            fields = {key: entity[key] for key in SPAWN_KEYS if key in entity}
            self._call("spawn", client, name=name, **fields)

    def do_play(self, client, seconds, rate=60, names=None):
        for step in range(round(seconds[0] * rate), round(seconds[1] * rate) + 1):
            self._snapshot(client, step, rate, names)
        self._game_began = time.monotonic() - seconds[1]

    def do_shift_origin(self, client, time_us, offset):
        self._scene.shifts.append((time_us, offset))
        self._call("shift_origin", client, time_us=time_us, offset=offset)

    def do_lay_floor(self, client, triangles, corner, blocks=None):
        x, y, z = corner
        vertices = [part for i in range(triangles + 2) for part in (x + i / 16, y, z + i % 2)]
        indices = [i + k for i in range(triangles) for k in range(3)]
        kinds = list(itertools.islice(itertools.cycle(blocks or ["both"]), triangles))
        seen = [i for at, i in enumerate(indices) if kinds[at // 3] != "camera"]
        self._scene.level = triangles_in([vertices[3 * i + k] for i in seen for k in range(3)])
        details = {"details": {"blocks": kinds}} if blocks else {}
        self._call("set_level", client, vertices=vertices, triangles=indices, **details)

    # Judging.

    def do_flush(self, client, delivered=True):
        flush = partial(self._adapter.call, "flush", client, timeout_ms=50)
        if delivered:
            self._until(client, lambda: not flush()["delivered"] and "it was not delivered")
        else:
            assert flush()["delivered"] is False

    def do_await(self, client, **wanted):
        self._until(client, lambda: mismatch(self._clients[client].summary(self._scene), wanted))

    def do_expect(self, client, **wanted):
        self._poll()
        assert mismatch(self._clients[client].summary(self._scene), wanted) is None

    def do_sample(self, client, gives, eventually=False, **fields):
        def fault():
            return mismatch(self._sample(client, **fields), gives)
        if eventually:
            self._until(client, fault)
        else:
            assert fault() is None

    def do_expect_frames(self, client, feed, steps, shot):
        frames = self._clients[client].frames[feed]
        times = [microseconds(step / 60) for step in range(steps[0], steps[1] + 1)]
        assert [frame["time_us"] for frame in frames] == times
        assert [frame for frame in frames if not self._scene.shows(frame, shot)] == []

    def do_expect_same(self, client, like, feed, samples_us=(), millimetre=1e-3):
        ours, theirs = (self._clients[name].frames[feed] for name in (client, like))
        assert [frame["tick"] for frame in ours] == [frame["tick"] for frame in theirs] != []
        assert mismatch(ours, theirs, "frames", millimetre) is None
        for time_us in samples_us:
            ours, theirs = (self._sample(name, feed=feed, time_us=time_us)
                            for name in (client, like))
            assert mismatch(ours, theirs, f"the sample at {time_us}", millimetre) is None

    def do_draw(self, client, seconds, judges):
        judges = judges_of(self._scene, judges)
        for draw in range(round(seconds[0] * DRAW_RATE), round(seconds[1] * DRAW_RATE)):
            for judge in judges:
                drawn = judge.draw(partial(self._sample, client), microseconds(draw / DRAW_RATE))
                assert drawn["method"] != "held"
        for judge in judges:
            judge.conclude(self._report)

    def do_draw_live(self, client, game, rate, seconds, judges, behind=0, halfway=None):
        """Plays on in real time. A slow machine makes the draws later, and never fewer. It slows
        the game with them, unless the SDK plays by its own clock: then the game catches up."""
        own_clock = any("smooth_for" in judge for judge in judges)
        judges = judges_of(self._scene, judges)
        draws, start, began = round(seconds * DRAW_RATE), self._last_step / rate, time.monotonic()
        for draw in itertools.count():
            time.sleep(max(0, began + draw / DRAW_RATE - time.monotonic()))
            played = time.monotonic() - began if own_clock else draw / DRAW_RATE
            if draw >= draws and (all(judge.done for judge in judges) or played > PATIENCE):
                break
            now = self._catch_up(rate) if own_clock else start + played
            while self._last_step + 1 <= now * rate:
                self._snapshot(game, self._last_step + 1, rate)
            if halfway and draw == draws // 2:
                self.perform(halfway)
            self._poll()
            for judge in judges:
                judge.draw(partial(self._sample, client), microseconds(now - behind))
        for judge in judges:
            judge.conclude(self._report)
