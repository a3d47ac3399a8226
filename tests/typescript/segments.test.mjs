// What the conformance suite leaves out: the requests themselves, spoilt files, and the pace.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Publisher, Spectator } from "@camdirector/client";
import { TickPacer } from "../../client_sdk/typescript/dist/tick_pacer.js";
import { isSegmentFile, startFront } from "./front.mjs";
import { eventually, makeToken, SECRET } from "./harness.mjs";
import { becomes, drive, FOLLOW, flushed, venue } from "./support.mjs";

const range = (from, to) => Array.from({ length: to - from }, (_, index) => from + index);

/** A spectator of "main" that waits behind a proxy. */
async function waitingFan(t, here, { prefix, extras, ...options } = {}) {
  const front = await startFront(t, here.server, prefix);
  const fan = here.open(Spectator, { server: undefined, segments: `${front.url}/`, ...options });
  fan.subscribe("main", extras);
  await flushed(fan);
  return { front, fan };
}

/** Plays four segments and a frame. Returns all that the spectator gets. */
async function playToTheEnd(game, fan) {
  drive(game, 0, 241);
  game.end();
  await becomes(fan, "ended");
  const { frames, replies } = fan.poll();
  return {
    ticks: frames.map(({ tick }) => tick),
    cuts: frames.filter(({ cut }) => cut).map(({ tick }) => tick),
    warnings: replies.filter(({ kind }) => kind === "warning").map(({ message }) => message),
  };
}

/** Spoils the second file that is asked for, so many `times`. The result gets its `path`. */
function spoilSecondFile(front, spoil, times = Number.POSITIVE_INFINITY) {
  const paths = new Set();
  const spoilt = {};
  front.alter = (path, body) => {
    if (isSegmentFile(path)) paths.add(path);
    [, spoilt.path] = paths;
    return path === spoilt.path && times-- > 0 ? spoil(body) : undefined;
  };
  return spoilt;
}

test("only the list carries the token, and each file is asked for plainly", async (t) => {
  const here = await venue(t, { env: { CAMDIRECTOR_SECRET: SECRET } });
  const token = makeToken("spectator", "s");
  const options = { prefix: "/live/eu", token: async () => token, extras: { entities: true } };
  const { front, fan } = await waitingFan(t, here, options);
  const game = await here.game({ token: makeToken("publisher", "s") });
  assert.deepEqual((await playToTheEnd(game, fan)).ticks, range(0, 241));
  const [list, ...files] = front.requests;
  assert.equal(list.path, "/v1/sessions/s/feeds/main/segments?format=protobuf&entities=1");
  assert.equal(list.headers.authorization, `Bearer ${token}`);
  assert.equal(new Set(files.map(({ path }) => path)).size, 5);
  for (const { path, headers } of files) {
    assert.match(path, /^\/v1\/segments\/[^?]+$/);
    for (const name of ["authorization", "cookie", "cache-control", "pragma"]) {
      assert.equal(headers[name], undefined);
    }
  }
});

for (const [kind, spoil, cause] of [
  ["damaged", (body) => ({ body: body.fill(0, 20, 40) }), "it is cut short, or fails its checksum"],
  ["missing", () => ({ status: 404, body: "" }), "the answer has status 404"],
]) {
  test(`a ${kind} segment is tried twice and skipped, with a cut and warnings`, async (t) => {
    const here = await venue(t);
    const { front, fan } = await waitingFan(t, here);
    const spoilt = spoilSecondFile(front, spoil);
    assert.deepEqual(await playToTheEnd(await here.game(), fan), {
      ticks: [...range(0, 60), ...range(120, 241)],
      cuts: [120],
      warnings: ["going on from the list", "skipping it"].map(
        (remedy) => `segment ${spoilt.path} is ${kind}: ${cause}; ${remedy}`,
      ),
    });
  });
}

test("two bad segments in a row are both skipped", async (t) => {
  const here = await venue(t);
  const { front, fan } = await waitingFan(t, here);
  const paths = new Set();
  front.alter = (path) => {
    if (isSegmentFile(path)) paths.add(path);
    return [...paths].slice(1, 3).includes(path) ? { status: 404, body: "" } : undefined;
  };
  const { ticks, cuts } = await playToTheEnd(await here.game(), fan);
  assert.deepEqual([ticks, cuts], [[...range(0, 60), ...range(180, 241)], [180]]);
});

for (const [name, status, warningCount] of [
  ["is missing once", 404, 1],
  ["the cache fails to get once", 502, 0],
]) {
  test(`a segment that ${name} loses nothing`, async (t) => {
    const here = await venue(t);
    const { front, fan } = await waitingFan(t, here);
    spoilSecondFile(front, () => ({ status, body: "" }), 1);
    const { ticks, cuts, warnings } = await playToTheEnd(await here.game(), fan);
    assert.deepEqual([ticks, cuts, warnings.length], [range(0, 241), [], warningCount]);
  });
}

test("a missing level is told, and the feed plays without it", async (t) => {
  const here = await venue(t);
  const { front, fan } = await waitingFan(t, here, { extras: { level: true } });
  const spoilt = spoilSecondFile(front, () => ({ status: 404, body: "" }));
  const game = await here.game();
  game.setLevel([0, -5, 0, 1, -5, 0, 0, -5, 1], [0, 1, 2]);
  assert.deepEqual(await playToTheEnd(game, fan), {
    ticks: range(0, 241),
    cuts: [],
    warnings: [`level ${spoilt.path} is missing: the answer has status 404; going on without it`],
  });
});

test("a paced session is played out no faster than its ticks", async (t) => {
  const here = await venue(t);
  const { fan } = await waitingFan(t, here);
  const game = here.open(Publisher, { config: FOLLOW });
  game.spawn(1, { name: "car" });
  drive(game, 0, 61);
  game.end();
  let beforeFirstFrame = performance.now();
  await eventually(() => {
    if (fan.info) return true;
    beforeFirstFrame = performance.now();
  });
  await becomes(fan, "ended");
  assert.ok(performance.now() - beforeFirstFrame >= 1000);
  assert.equal(fan.info.speed, 1);
});

test("a late timer is made up, and a wait for data is not", () => {
  const playedAt = (pacer, nowMs) => range(0, 100).findIndex(() => !pacer.admit(nowMs));
  const pacer = new TickPacer(() => {});
  pacer.tickMs = 100;
  assert.equal(playedAt(pacer, 0), 1);
  assert.equal(playedAt(pacer, 1000), 10);
  assert.ok(pacer.admit(1100)); // and then the queue is dry
  assert.equal(playedAt(pacer, 5000), 1);
  pacer.reset();
});

test("a feed that does not exist is refused by name, once the session is on air", async (t) => {
  const here = await venue(t);
  const fan = here.open(Spectator, { segments: here.server.url });
  const request = fan.subscribe("nowhere");
  await flushed(fan);
  drive(await here.game(), 0, 10);
  const error = await eventually(() => fan.poll().replies.find(({ kind }) => kind === "error"));
  assert.deepEqual([error.request, error.code], [request, "not_found"]);
  assert.match(error.message, /nowhere/);
});

test("an address that cannot give segments says why", async (t) => {
  const here = await venue(t);
  for (const [options, reason] of [
    [{ segments: here.server.http }, /must be http:\/\/HOST/],
    [{ segments: `${here.server.url}/?a=1` }, /must be http:\/\/HOST/],
    [{ segments: here.server.url, ca: "PEM" }, /NODE_EXTRA_CA_CERTS/],
  ]) {
    const { status } = here.open(Spectator, options);
    assert.equal(status.state, "failed");
    assert.match(status.reason, reason);
  }
  const fan = here.open(Spectator, { segments: `${here.server.url}/elsewhere` });
  const { message } = await fan.answer(fan.subscribe("main"));
  assert.match(message, /no list of segments came, but an answer with status 404/);
});

test("a stream cannot pause or go back, and nothing can go forward", async (t) => {
  const fan = (await venue(t)).open(Spectator);
  fan.pausePlayback(true);
  fan.playFrom(5);
  fan.playFrom(-1);
  const onAStream = "a stream cannot pause or go back; read segments for that";
  assert.deepEqual(
    fan.poll().replies.map(({ message }) => message),
    [onAStream, onAStream, "the seconds to go back must be 0 or more"],
  );
});
