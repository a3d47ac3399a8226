// Packs that are written by hand from docs/protocol.md, whole and damaged.
import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { gunzipSync, gzipSync } from "node:zlib";
import { create, toBinary } from "@bufbuild/protobuf";
import { Spectator } from "@camdirector/client";
import { Code, PackSchema, ServerMessageSchema } from "@camdirector/client/schema";
import { WebSocketServer } from "ws";
import { Damaged } from "../../client_sdk/typescript/dist/gunzip.js";
import { unpack } from "../../client_sdk/typescript/dist/unpack.js";
import { eventually } from "./harness.mjs";
import { assertNear, becomes, point } from "./support.mjs";

const message = (kind, value) => ({ body: { case: kind, value } });
const zip = (pack) =>
  gzipSync(toBinary(PackSchema, create(PackSchema, { millimetre: 0.001, ...pack })));
const numbersOf = (...columns) => columns.flat().map(BigInt);
const zeros = (count) => Array(count).fill(0);

const LISTED = { feed: "a", ids: [7n], stretches: [1], aimed: [7n] };
const MOVING = {
  messages: [LISTED, { feed: "a" }, { feed: "a" }].map((value) => message("entityFrame", value)),
  sameEntities: [false, true, true],
  numbers: numbersOf(
    [5, 1, 0, 1000, 10, 1], // ticks and times
    [1000, 500, -100, ...zeros(6)], // position
    [...zeros(3), 25000, 0, 0, ...zeros(3)], // rotation
    zeros(9), // aim
  ),
};

test("second differences are summed, and the same entities are copied", async () => {
  const frames = (await unpack(zip(MOVING))).messages.map(({ body }) => body.value);
  assert.deepEqual(
    frames.map(({ tick, timeUs, ids }) => [tick, timeUs, ...ids]),
    [
      [5n, 1000n, 7n],
      [6n, 1010n, 7n],
      [7n, 1021n, 7n],
    ],
  );
  assertNear(point(...frames.map(({ positions }) => positions[0])), point(1, 1.5, 1.9));
  assertNear(frames[2].rotations[1], 1);
  assert.deepEqual(frames[2].aims, [0, 0, 0, 1]);
});

test("a frame gets only the lens, the replay and the anchor that it has", async () => {
  const projection = { case: "orthoSize", value: 0 };
  const row = [1, 2, 3, 10000, 0, 0, 0, 0, 0, 600000, 50000, 4000, 0, 0, 0, 0, 0, 2000];
  const { messages } = await unpack(
    zip({
      messages: [
        message("frame", { feed: "a", projection, replay: {}, anchor: {} }),
        message("frame", { feed: "b", projection: { case: "fov", value: 0 } }),
      ],
      numbers: numbersOf(row, row),
    }),
  );
  const [a, b] = messages.map(({ body }) => body.value);
  assertNear(point(a.projection.value, b.projection.value, a.focusDistance), point(5, 60, 4));
  assertNear(a.anchor.position, point(0, 0, 2));
  assert.deepEqual([a.replay.timeUs, b.replay, b.anchor], [3n, undefined, undefined]);
});

test("sums wrap at 64 bits", async () => {
  const numbers = MOVING.numbers.slice();
  numbers.splice(3, 3, 2n ** 63n - 1n, 2n ** 63n - 1n, -(2n ** 63n) + 4n);
  const { messages } = await unpack(zip({ ...MOVING, numbers }));
  assert.deepEqual([messages[1].body.value.timeUs, messages[2].body.value.timeUs], [-2n, 1n]);
});

const whole = zip(MOVING);
const withByte = (bytes, at, value) => Uint8Array.from(bytes, (b, i) => (i === at ? value : b));

for (const [name, bytes, cause] of [
  ["no bytes", new Uint8Array(), /not in gzip/],
  ["a page of HTML", Buffer.from("<html>Bad gateway</html>"), /not in gzip/],
  ["half of a pack", whole.subarray(0, whole.length >> 1), /cut short/],
  ["a wrong checksum", withByte(whole, whole.length - 8, ~whole.at(-8)), /fails its checksum/],
  ["a size of gigabytes", withByte(whole, whole.length - 1, 0xff), /too large/],
  ["two gzip members", Buffer.concat([whole, whole]), /fails its checksum/],
  ["other zipped bytes", gzipSync(Buffer.from([0x0a, 0x7f])), /not a Pack in Protobuf/],
  ["no millimetre", zip({ millimetre: 0 }), /its millimetre/],
  ["a millimetre of NaN", zip({ millimetre: Number.NaN }), /its millimetre/],
  ["too few flags", zip({ ...MOVING, sameEntities: [false] }), /same_entities is too short/],
  ["nothing to copy", zip({ ...MOVING, sameEntities: [true] }), /lists no entities/],
  ["too few numbers", zip({ ...MOVING, numbers: [1n] }), /numbers do not fit/],
  ["a number left over", zip({ numbers: [1n] }), /numbers do not fit/],
  [
    "no stretches",
    zip({ messages: [message("entityFrame", { ids: [1n] })], sameEntities: [false] }),
    /one stretch for each id/,
  ],
]) {
  test(`${name}: the pack is damaged, and the message says how`, () =>
    assert.rejects(
      unpack(bytes),
      (fault) => fault instanceof Damaged && cause.test(fault.message),
    ));
}

test("no changed byte and no early end gives any other fault", async () => {
  const plain = gunzipSync(whole);
  const tolerate = (fault) => assert.ok(fault instanceof Damaged, fault.stack);
  for (let at = 0; at < whole.length; ++at) {
    await assert.rejects(unpack(whole.subarray(0, at)), Damaged);
    await unpack(withByte(whole, at, ~whole[at])).catch(tolerate);
  }
  for (let at = 0; at < plain.length; ++at) {
    for (const value of [0, 1, 0x7f, 0xff]) {
      await unpack(gzipSync(withByte(plain, at, value))).catch(tolerate);
    }
  }
});

/** A spectator of a stand-in that sends `messages` on its first connection, and then hangs up. */
async function spectatorOf(t, messages) {
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  await once(server, "listening");
  server.once("connection", (socket) => {
    for (const each of [message("welcome", {}), ...messages]) {
      socket.send(toBinary(ServerMessageSchema, create(ServerMessageSchema, each)));
    }
    socket.close();
  });
  const fan = new Spectator({ server: `127.0.0.1:${server.address().port}`, session: "s" });
  t.after(() => {
    fan.close();
    server.close();
  });
  return fan;
}

test("on a stream, plain messages and the close wait for the packs before them", async (t) => {
  const warning = (text) => message("warning", { message: text });
  const packed = (...texts) => message("packed", zip({ messages: texts.map(warning) }));
  const close = message("close", { code: Code.SESSION_ENDED });
  const fan = await spectatorOf(t, [packed("a", "b"), warning("c"), packed("d"), close]);
  await becomes(fan, "ended");
  assert.deepEqual(
    fan.poll().replies.map((reply) => reply.message),
    ["a", "b", "c", "d"],
  );
});

test("a damaged pack on a stream breaks the link, and says so", async (t) => {
  const fan = await spectatorOf(t, [message("packed", Buffer.from("nonsense"))]);
  await eventually(() => /sent a damaged pack: it is not in gzip/.test(fan.status.reason));
  assert.equal(fan.status.state, "reconnecting");
});
