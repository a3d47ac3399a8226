// What only this SDK offers, and what the conformance adapters cannot reach.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Operator, Publisher, Spectator } from "@camdirector/client";
import { eventually } from "./harness.mjs";
import { assertNear, drive, flushed, reaches, timeOf, venue } from "./support.mjs";

const DIRECTED = "outputs = [{ name = 'program', director = { resume_after = 0 } }]";

test("settings go as typed objects, come back in the info, and a fault names its key", async (t) => {
  const here = await venue(t);
  const chase = (distance) => ({ name: "behind", rig: { case: "chase", value: { distance } } });
  const game = await here.game({ config: { cameras: [chase(7)] } });
  const desk = here.open(Operator);
  desk.subscribe("program");
  await flushed(desk);
  drive(game, 0, 2);
  await reaches(desk, "program", 1);
  assert.equal(desk.info.config.cameras[0].rig.value.distance, 7);

  const refusal = await desk.answer(desk.putCamera(chase(-1)));
  assert.deepEqual([refusal.code, refusal.key], ["invalid", "camera.chase.distance"]);
  const request = desk.putCamera(chase(9));
  assert.equal((await desk.answer(request)).tick, 2);
  assert.deepEqual(desk.poll().replies.at(-1), await desk.answer(request));
  drive(game, 2, 3);
  await eventually(() => desk.info.config.cameras[0].rig.value.distance === 9);
});

test("a blend, with its curve, shows in the frames of its output", async (t) => {
  const here = await venue(t);
  const cameras = "cameras = [{ name = 'a', follow = {} }, { name = 'b', chase = {} }]";
  const game = await here.game({ config: `${cameras}\noutputs = [{ name = 'screen' }]` });
  const desk = here.open(Operator);
  desk.subscribe("screen");
  await flushed(desk);
  drive(game, 0, 1);
  await reaches(desk, "screen", 0);
  await desk.answer(desk.take("b", { output: "screen", duration: 1, curve: "linear" }));
  drive(game, 1, 16);
  await reaches(desk, "screen", 15);
  assert.deepEqual(desk.sampleNow("screen").blending, { from: "a", share: 0.25 });
});

for (const [lasting, control] of [
  [true, "held"],
  [false, "director"],
]) {
  test(`a hold with lasting ${lasting} leaves "${control}" once its operator has gone`, async (t) => {
    const here = await venue(t);
    const game = await here.game({ config: DIRECTED, unpaced: false });
    let step = 0;
    const clock = setInterval(() => drive(game, step, ++step), 16);
    t.after(() => clearInterval(clock));
    const fan = here.open(Spectator);
    const desk = here.open(Operator);
    fan.subscribe("program");
    desk.subscribe("program", { plan: true });
    await eventually(() => desk.sampleNow("program"));
    assert.equal((await desk.answer(desk.restrict({ names: ["car"] }))).kind, "done");
    desk.hold({ lasting });
    const plan = await eventually(() => desk.poll().plans.find((each) => each.overruled));
    assert.match(plan.shots[0].reason, /car/);
    await eventually(() => fan.sampleNow("program")?.control === "held");
    desk.close();
    const { tick } = fan.sampleNow("program");
    await eventually(() => fan.sampleNow("program").tick > tick + 60);
    await eventually(() => fan.sampleNow("program").control === control);
  });
}

test("a replay moves the entities between ticks while the game is paused", async (t) => {
  const here = await venue(t);
  const desk = here.open(Operator);
  desk.subscribe("program", { entities: true });
  await flushed(desk);
  const game = await here.game({ unpaced: false });
  drive(game, 0, 31);
  game.pause();
  await eventually(() => desk.sampleNow("program")?.state === "paused");
  // A busy machine may draw nothing between two ticks of one replay.
  const sample = await eventually(async () => {
    const drawn = desk.sample("program", timeOf(30));
    if (!drawn.replay) await desk.answer(desk.replay({ back: 0.5, speed: 0.25 }));
    const between = drawn.replay?.timeUs > 0 && drawn.method === "interpolated";
    return between && drawn.exactTick % 1 > 0.1 && drawn;
  });
  assert.equal(sample.timeUs, timeOf(30));
  assertNear(desk.entities(sample)[0].position.x, (sample.replay.timeUs * 60) / 1e6, 1e-3);
});

test("a client that never polls stays linked and current, keeps little, and loses no cut", async (t) => {
  const here = await venue(t);
  const fan = here.open(Spectator);
  const feeds = ["main", "program", "preview"];
  for (const feed of feeds) fan.subscribe(feed);
  await flushed(fan);
  const game = await here.game();
  drive(game, 0, 10);
  game.snap();
  drive(game, 10, 3000);
  for (const feed of feeds) await reaches(fan, feed, 2999);
  assert.equal(fan.status.state, "connected");
  assert.equal(fan.sample("main", 0).tick, 3000 - 1024);
  const { frames } = fan.poll();
  assert.equal(frames.length, 8192);
  assert.deepEqual(
    frames
      .filter(({ cut }) => cut)
      .map(({ feed }) => feed)
      .sort(),
    feeds.sort(),
  );
  assert.deepEqual(fan.poll().frames, []);
});

test("a microsecond before a teleport, neither the camera nor the entity has jumped", async (t) => {
  const here = await venue(t);
  const fan = here.open(Spectator);
  fan.subscribe("main", { entities: true });
  await flushed(fan);
  const game = await here.game();
  drive(game, 0, 3);
  game.snapshot(timeOf(3), [{ id: 1, position: { x: 900, y: 0, z: 0 }, teleported: true }]);
  await reaches(fan, "main", 3);
  const sample = fan.sample("main", timeOf(3) - 1);
  assertNear(sample.pose.position.x, 3);
  assertNear(fan.entities(sample)[0].position.x, 2);
});

test("a peer with its own clock is told the offset", async (t) => {
  const here = await venue(t);
  drive(await here.game({ unpaced: false }), 0, 10);
  const peer = here.open(Publisher, { peer: true, ownClock: true });
  let timeUs = 5e9;
  await eventually(() => {
    timeUs += 5000;
    peer.snapshot(timeUs, []);
    return peer.clockOffsetUs;
  });
  assertNear(peer.clockOffsetUs, -5e9, 1e8);
});
