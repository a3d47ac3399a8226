// Inner parts, at limits and on clocks that a real link does not reach in a test's time.
import assert from "node:assert/strict";
import { test } from "node:test";
import { create, fromBinary } from "@bufbuild/protobuf";
import * as pb from "@camdirector/client/schema";
import { Backlog } from "../../client_sdk/typescript/dist/backlog.js";
import { decodeError } from "../../client_sdk/typescript/dist/decode.js";
import { messageOf } from "../../client_sdk/typescript/dist/encode.js";
import { faultInLevel, LevelAssembly, splitLevel } from "../../client_sdk/typescript/dist/level.js";
import { Recall } from "../../client_sdk/typescript/dist/recall.js";
import { TickClock } from "../../client_sdk/typescript/dist/tick_clock.js";
import { assertNear, point } from "./support.mjs";

test("the own clock runs smoothly just behind jittery frames", () => {
  const clock = new TickClock();
  let last = 0;
  for (let tick = 0; tick < 600; ++tick) {
    const sentMs = 1e6 + (tick * 1000) / 60;
    clock.observe(tick, 60, sentMs + (tick % 7) * 2);
    const read = clock.read(sentMs + 16);
    if (tick > 60) {
      assertNear(read - last, 1, 0.051);
      assertNear(read, tick - 1.5, 1);
    }
    last = read;
  }
  assert.equal(clock.read(9e6), 599 + 15);
});

test("a full backlog drops snapshots, makes up for them, and overflows on other messages", () => {
  const backlog = new Backlog(pb.Role.PUBLISHER, 200);
  const add = (kind, value) => backlog.add(messageOf({ case: kind, value }));
  add("spawn", { id: 1n });
  let last = 0;
  for (let x = 0; x < 50; ++x) {
    last = add("snapshot", { timeUs: BigInt(x), ids: [1n], positions: [x, 0, 0] });
  }
  assert.ok(backlog.takeUnsent().length < 10);
  assert.equal(backlog.overflowed, false);

  backlog.onAck(last);
  add("snapshot", { timeUs: 50n });
  const [poses] = backlog
    .takeUnsent()
    .map(({ bytes }) => fromBinary(pb.ClientMessageSchema, bytes));
  assert.deepEqual(poses.body.value.positions, [49, 0, 0]);

  add("event", { kind: "x".repeat(400) });
  assert.equal(backlog.overflowed, true);
});

test("a level stands until the next is whole, even if that starts again", () => {
  const assembly = new LevelAssembly();
  const add = (part, parts, x) => {
    const corners = new Uint8Array(new Float32Array(9).fill(1).buffer);
    assembly.add(create(pb.LevelPartSchema, { part, parts, place: point(x, 0, 0), corners }));
  };
  add(0, 1, 5);
  add(0, 3, 6);
  add(0, 2, 7);
  assert.equal(assembly.level.place.x, 5);
  add(1, 2, 10);
  const { place, corners } = assembly.level;
  assert.deepEqual([place.x, corners.length, corners[0], corners[9]], [7, 18, 1, 4]);
});

test("a level's blocks are split with its triangles, and its volumes go in the first part", () => {
  const blocks = [...Array(8191).fill("both"), "sight", "camera"];
  const triangles = blocks.flatMap(() => [0, 1, 2]);
  const keepOut = [{ corner: point(1, 2, 3), opposite: point(4, 5, 6) }];
  const [first, last] = splitLevel(Array(9).fill(0), triangles, { blocks, keepOut });
  assert.deepEqual(first.blocks.slice(8190), [pb.Blocks.UNSPECIFIED, pb.Blocks.SIGHT]);
  assert.deepEqual(last.blocks, [pb.Blocks.CAMERA]);
  assert.deepEqual([first.keepIn, first.keepOut, last.keepOut], [[], [1, 2, 3, 4, 5, 6], []]);
});

test("blocks of the wrong number, or of an unknown kind, are a fault in a level", () => {
  const fault = (...blocks) => faultInLevel(Array(9).fill(0), [0, 1, 2], { blocks });
  assert.deepEqual([fault(), fault("sight")], [undefined, undefined]);
  assert.match(fault("sight", "both"), /each of 1 triangles, or none, not 2/);
  assert.match(fault("glass"), /"glass" for triangle 0; use both, sight or camera/);
});

test("a server that has forgotten is told the last aims, and volumes where a shift left them", () => {
  const recall = new Recall();
  const note = (kind, value) => recall.note(messageOf({ case: kind, value }).body);
  const still = { ids: [1n, 2n, 3n], positions: Array(9).fill(0) };
  for (const id of still.ids) note("spawn", { id });
  note("setLevel", { keepIn: [0, 0, 0, 1, 1, 1], keepOut: [2, 2, 2, 3, 3, 3] });
  note("snapshot", { ...still, aimed: [1n], aims: [0, 0, 0, 1] });
  note("snapshot", { ...still, aimed: [2n, 3n], aims: [0, 1, 0, 0, 1, 0, 0, 0] });
  note("snapshot", { ...still, aimed: [1n], aims: [0, 0, 0, 0] }); // which the server refuses
  note("shiftOrigin", { offset: point(10, 0, 0) });
  const told = recall.restore(pb.Role.PUBLISHER).map(({ body }) => body.value);
  assert.deepEqual(told[0].keepIn, [10, 0, 0, 11, 1, 1]);
  assert.deepEqual(told[0].keepOut, [12, 2, 2, 13, 3, 3]);
  assert.deepEqual(told.at(-1).aimed, [2n, 3n]);
  assert.deepEqual(told.at(-1).aims, [0, 1, 0, 0, 1, 0, 0, 0]);
});

test("busy is a warning, unless it refuses a request", () => {
  const busy = (sequence) => create(pb.ErrorSchema, { code: pb.Code.BUSY, sequence });
  assert.equal(decodeError(busy(0n)).kind, "warning");
  assert.equal(decodeError(busy(7n)).kind, "error");
});
