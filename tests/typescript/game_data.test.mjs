// Game data at limits and on clocks that the conformance cases do not reach.
import assert from "node:assert/strict";
import { test } from "node:test";
import { create, fromBinary } from "@bufbuild/protobuf";
import { Publisher, Spectator } from "@camdirector/client";
import * as pb from "@camdirector/client/schema";
import { Backlog } from "../../client_sdk/typescript/dist/backlog.js";
import { messageOf } from "../../client_sdk/typescript/dist/encode.js";
import { GameDataQueue } from "../../client_sdk/typescript/dist/game_data_queue.js";
import { PoseTrack } from "../../client_sdk/typescript/dist/pose_track.js";
import { eventually } from "./harness.mjs";
import { drive, FOLLOW, flushed, timeOf, venue } from "./support.mjs";

const MIB = 1 << 20;

const itemAt = (timeUs, more) => ({
  epoch: 1,
  timeUs,
  data: new Uint8Array(),
  key: false,
  restart: false,
  ...more,
});

function sampleAt(queue, shownTimeUs, run = queue.newestRun) {
  const sample = { epoch: 1, shownTimeUs, gameData: [] };
  queue.handOver(run, sample);
  return sample;
}

const outline = (items) =>
  items.map(({ timeUs, restart }) => `${timeUs}${restart ? " restart" : ""}`).join(", ");

const unsent = (backlog) =>
  backlog.takeUnsent().map(({ bytes }) => fromBinary(pb.ClientMessageSchema, bytes).body);

test("a queue holds 64 MiB, and past that drops the oldest up to a key, which restarts", () => {
  const data = new Uint8Array(MIB - 64);
  const filledWith = (count) => {
    const queue = new GameDataQueue();
    for (let time = 0; time < count; ++time)
      queue.add(itemAt(time, { data, key: time % 10 === 0 }));
    return sampleAt(queue, count).gameData;
  };
  assert.equal(filledWith(64).length, 64);
  const kept = filledWith(65);
  assert.equal(kept.length, 55);
  assert.equal(outline(kept.filter(({ restart }) => restart)), "10 restart");
});

test("an overfull queue with no key left drops deltas until one comes", () => {
  const queue = new GameDataQueue(3 * 64);
  for (let time = 0; time < 5; ++time) queue.add(itemAt(time, { key: time === 0 }));
  assert.deepEqual(sampleAt(queue, 9).gameData, []);
  for (let time = 5; time < 8; ++time) queue.add(itemAt(time, { key: time > 5 }));
  assert.equal(outline(sampleAt(queue, 9).gameData), "6 restart, 7");
});

test("data that has been handed over no longer counts towards the bound", () => {
  const queue = new GameDataQueue(64);
  for (let time = 0; time < 5; ++time) {
    queue.add(itemAt(time));
    assert.equal(outline(sampleAt(queue, time).gameData), `${time}`);
  }
});

test("a sample gets all of earlier runs, and nothing of a later one", () => {
  const queue = new GameDataQueue();
  for (const time of [50, 60, 70, 10, 20]) {
    queue.add(itemAt(time, { restart: time === 50 || time === 10 }));
  }
  assert.equal(sampleAt(queue, 99, 0).nextGameData, undefined);
  assert.equal(outline(sampleAt(queue, 55, 1).gameData), "50 restart");
  const replayed = sampleAt(queue, 15, 2);
  assert.equal(outline(replayed.gameData), "60, 70, 10 restart");
  assert.equal(replayed.nextGameData.timeUs, 20);
});

test("the interval is the longest gap of up to 0.5 s that does not end in a restart", () => {
  const queue = new GameDataQueue();
  queue.add(itemAt(400_000, { restart: true }));
  for (const time of [600_000, 700_000, 1_200_001]) queue.add(itemAt(time));
  assert.equal(queue.interval, 0.2);
});

test("a slow replay holds its first frame, and then plays further behind", () => {
  const track = new PoseTrack();
  for (let tick = 0; tick < 100; ++tick) {
    const replay = tick >= 10 ? { speed: 0.25 } : undefined;
    const frame = create(pb.FrameSchema, { tick: BigInt(tick), replay });
    track.add(frame, "unity", 0, tick < 60 ? 1 : 2);
  }
  const drawn = [5, 20, 40.5, 65, 90].map((tick) => track.heldBackInReplay(tick, 6));
  assert.deepEqual(drawn, [5, 10, 22.5, 60, 72]);
});

test("a full backlog drops game data until it has space and a key, which restarts", () => {
  const backlog = new Backlog(pb.Role.PUBLISHER, 200);
  const add = (timeUs, key) =>
    backlog.add(messageOf({ case: "gameData", value: { timeUs, key, data: new Uint8Array(120) } }));
  const sent = () => outline(unsent(backlog).map(({ value }) => value));
  assert.deepEqual([add(0n, true), add(1n, false), add(2n, false), add(3n, true)], [1, 2, 2, 2]);
  assert.equal(sent(), "0, 1");
  assert.equal(backlog.overflowed, false);

  backlog.onAck(2);
  assert.deepEqual([add(4n, false), add(5n, true), add(6n, true)], [2, 3, 4]);
  assert.equal(sent(), "5 restart, 6");
});

test("a server that has forgotten is first told the last label, even an empty one", () => {
  for (const label of ["dunes", ""]) {
    const backlog = new Backlog(pb.Role.PUBLISHER);
    backlog.onWelcome({});
    backlog.add(messageOf({ case: "spawn", value: { id: 1n } }));
    for (const value of [{ label: "old" }, { label }, {}]) {
      backlog.add(messageOf({ case: "startEpoch", value }));
    }
    backlog.onWelcome({ resumed: false });
    const [first] = unsent(backlog);
    assert.deepEqual([first.case, first.value.label], ["startEpoch", label]);
  }
});

test("a publisher may reuse its bytes at once, and may say that it left some out", async (t) => {
  const here = await venue(t);
  const fan = here.open(Spectator);
  fan.subscribe("main", { gameData: true });
  await flushed(fan);
  // It has not connected yet, so all that it sends waits in the backlog.
  const game = here.open(Publisher, { config: FOLLOW, unpaced: true });
  game.spawn(1);
  const bytes = new Uint8Array(2);
  const forms = [bytes, new DataView(bytes.buffer, 1), bytes, bytes.buffer];
  forms.forEach((data, step) => {
    if (step === 2) game.breakGameData();
    bytes.set([9, step]);
    game.sendGameData(timeOf(step), data, step % 3 === 0);
    drive(game, step, step + 1);
  });
  bytes.fill(0);
  await eventually(() => fan.poll().frames.some(({ timeUs }) => timeUs === timeOf(3)));
  const { gameData } = fan.sample("main", timeOf(3));
  assert.deepEqual(
    gameData.map(({ data, restart }) => [[...new Uint8Array(data.buffer)], restart]),
    [
      [[9, 0], true],
      [[1], false],
      [[9, 3], true],
    ],
  );
});

test("game data that is not bytes throws, and a closed publisher drops it quietly", async (t) => {
  const game = await (await venue(t)).game();
  for (const data of ["text", [1], 3, undefined]) {
    assert.throws(() => game.sendGameData(0, data, true), /must be bytes/);
  }
  game.close();
  game.sendGameData(0, new Uint8Array(1), true);
  assert.deepEqual(game.poll(), []);
});
