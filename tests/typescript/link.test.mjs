// Connecting, and what follows a break. tests/conformance has the cases that all SDKs share.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { Operator, Publisher, Spectator } from "@camdirector/client";
import { eventually, makeToken, PATIENCE_MS, SECRET, startServer } from "./harness.mjs";
import {
  assertNear,
  becomes,
  drive,
  flushed,
  point,
  reaches,
  startRelay,
  timeOf,
  venue,
} from "./support.mjs";

test("each form of address connects, and the status has a round trip", async (t) => {
  const {
    server: { http },
    open,
  } = await venue(t);
  for (const server of [
    http,
    `http://${http}/#token=x`,
    `ws://${http}`,
    `ws://${http}/v1/stream`,
  ]) {
    const fan = open(Spectator, { server });
    assert.equal(fan.status.state, "connecting");
    await eventually(() => fan.status.roundTripMs > 0);
    assert.equal(fan.status.state, "connected");
  }
});

test("an address that cannot work fails for good, with the cause", async (t) => {
  const { server, open } = await venue(t);
  for (const [options, cause] of [
    [{ server: `tcp://${server.tcp}` }, /HOST:PORT/],
    [{ server: "" }, /Invalid URL/],
    [{ server: server.tcp }, /--http port/],
    [{ ca: "any" }, /no wss:/],
  ]) {
    const fan = open(Spectator, options);
    assert.equal(await fan.flush(PATIENCE_MS), false);
    assert.equal(fan.status.state, "failed");
    assert.match(fan.status.reason, cause);
  }
});

test("TLS takes a trusted certificate, and no other", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "camdirector-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const [cert, key] = [join(folder, "cert.pem"), join(folder, "key.pem")];
  const request = "req -x509 -newkey ec -pkeyopt group:P-256 -nodes -subj /CN=test";
  const name = ["-addext", "subjectAltName=IP:127.0.0.1"];
  execFileSync("openssl", [...request.split(" "), ...name, "-out", cert, "-keyout", key], {
    stdio: "pipe",
  });
  const { open } = await venue(t, { args: ["--tls-cert", cert, "--tls-key", key] });
  await flushed(open(Spectator, { ca: readFileSync(cert, "utf8") }));
  const wary = open(Spectator);
  await becomes(wary, "failed");
  assert.match(wary.status.reason, /not trusted/);
});

test("a token may come late or fail at first, and a bad one is refused by its code", async (t) => {
  const { open } = await venue(t, { env: { CAMDIRECTOR_SECRET: SECRET } });
  let ready = false;
  const fan = open(Spectator, {
    async token() {
      if (!ready) throw new Error("the backend is down");
      return makeToken("spectator", "s");
    },
  });
  await eventually(() => fan.status.reason.includes("the backend is down"));
  ready = true;
  await flushed(fan);

  const forger = open(Operator, { token: "forged" });
  const take = forger.answer(forger.take("main"));
  assert.equal((await take).kind, "error");
  assert.deepEqual([forger.status.state, forger.status.code], ["failed", "unauthorized"]);
});

test("a publisher that is cut off again and again loses and repeats nothing", async (t) => {
  const here = await venue(t);
  const relay = await startRelay(t, here.server.http);
  const fan = here.open(Spectator);
  fan.subscribe("main", { events: true });
  await flushed(fan);
  const game = await here.game({ server: relay.address });
  for (let step = 0; step < 200; step += 50) {
    game.send({ timeUs: timeOf(step), kind: "lap" });
    drive(game, step, step + 25);
    relay.cut();
    drive(game, step + 25, step + 50);
    assert.equal(await game.flush(1), false);
    relay.target = here.server.http;
    await flushed(game);
  }
  game.end();
  await becomes(fan, "ended");
  const { frames, events } = fan.poll();
  assert.deepEqual(
    frames.map((frame) => frame.pose.position.x),
    [...Array(200).keys()],
  );
  assert.equal(events.length, 4);
});

test("a restart restores what was sent, though the caller reused or spoilt it since", async (t) => {
  const here = await venue(t);
  const relay = await startRelay(t, here.server.http);
  const fan = here.open(Spectator);
  const settings = { rig: { case: "fly", value: { position: [1, 2, 3] } } };
  fan.openCamera("mine", settings);
  fan.subscribe("main", { entities: true });
  await flushed(fan);
  const game = await here.game({ server: relay.address });
  const tags = ["red"];
  game.spawn(2, { tags });
  game.snapshot(0, [{ id: 2, position: point(0, 0, 50) }]);
  drive(game, 0, 5);
  for (const refused of [
    { position: point(Number.NaN, 0, 0) },
    { position: point(1e13, 0, 0) },
    { position: point(0, 0, 0), rotation: { x: 0, y: 0, z: 0, w: 0 } },
  ]) {
    game.snapshot(timeOf(5), [{ id: 2, ...refused }]);
  }
  await reaches(fan, "mine", 4);
  settings.rig.value.position[0] = 9;
  tags[0] = "blue";

  relay.cut();
  await here.server.kill();
  await becomes(fan, "reconnecting");
  await becomes(game, "reconnecting");
  assert.equal(fan.status.roundTripMs, undefined);
  here.server = await startServer({ http: here.server.http });
  await flushed(fan);
  relay.target = here.server.http;
  await flushed(game);
  drive(game, 5, 10);
  await reaches(fan, "mine", 9);
  await reaches(fan, "main", 9);
  assertNear(fan.sampleNow("mine").pose.position, point(1, 2, 3));
  const [, flag] = fan.entities(fan.sampleNow("main"));
  assert.deepEqual([flag.info.tags, flag.position], [["red"], point(0, 0, 50)]);
});

test("closing answers what was still open", async (t) => {
  const { open } = await venue(t);
  const fan = open(Spectator);
  const answer = fan.answer(fan.subscribe("main"));
  const flush = fan.flush(Number.POSITIVE_INFINITY);
  fan.close();
  assert.match((await answer).message, /closed/);
  assert.equal(await flush, false);
  assert.equal(fan.status.state, "closed");
  await assert.rejects(fan.answer(99), RangeError);
});

test("a value that the schema cannot carry throws, and costs nothing else", async (t) => {
  const here = await venue(t);
  const game = await here.game();
  assert.throws(() => game.snapshot(Number.NaN, []), /NaN is not a game time/);
  for (const id of [-1, 1.5, 2 ** 60, 2n ** 64n, "1"]) {
    assert.throws(() => game.spawn(id), /not an entity id/);
  }
  const huge = { id: 1, position: point(0, 0, 0), rotation: { x: 1e300, y: 0, z: 0, w: 1 } };
  assert.throws(() => game.snapshot(0, [huge]), /rotations/);
  assert.throws(() => here.open(Publisher, { axes: "Unity" }), /not one of unity, godot/);
  assert.match((await game.answer(game.setLevel([0, 0, 0], [0, 0, 0.5]))).message, /vertex 0.5/);
  assert.equal((await game.answer(game.setConfig("delay = 0"))).kind, "done");
});
