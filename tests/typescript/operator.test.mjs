// An operator's cues, and what becomes of its commands on a link that stalls.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Operator } from "@camdirector/client";
import { eventually } from "./harness.mjs";
import { startProxy } from "./proxy.mjs";
import { drive, flushed, reaches, timeOf, venue } from "./support.mjs";

const CONFIG = `
cameras = [{ name = "main", follow = {} }, { name = "wide", group = {} }]
outputs = [{ name = "program" }, { name = "lobby", director = {} }]`;

/** A paced session, which goes on ticking with no snapshots, and an operator behind a proxy. */
async function show(t, options) {
  const here = await venue(t);
  const proxy = await startProxy(t, here.server);
  const desk = here.open(Operator, { server: proxy.url, ...options });
  const witness = here.open(Operator);
  for (const client of [desk, witness]) client.subscribe("program");
  await Promise.all([flushed(desk), flushed(witness)]);
  const game = await here.game({ config: CONFIG, unpaced: false });
  drive(game, 0, 60);
  await reaches(desk, "program", 50);
  const ticksPass = async (count) => {
    const tick = () => witness.sampleNow("program").tick;
    const until = tick() + count;
    await eventually(() => tick() > until);
  };
  return { proxy, desk, witness, ticksPass };
}

for (const [commandLifetime, kind, code] of [
  [0.5, "error", "too_late"],
  [undefined, "done", undefined],
]) {
  test(`a take that is held up for 1 s, with a lifetime of ${commandLifetime}, is ${kind}`, async (t) => {
    const { proxy, desk, ticksPass } = await show(t, { commandLifetime });
    proxy.stall("up");
    const [take, subscription] = [desk.take("wide"), desk.subscribe("wide")];
    await ticksPass(60);
    proxy.resume();
    const reply = await desk.answer(take);
    assert.deepEqual([reply.kind, reply.code, reply.outcomeUnknown], [kind, code, undefined]);
    assert.equal((await desk.answer(subscription)).kind, "done");
  });
}

test("a lifetime that is no length of time throws", () => {
  for (const commandLifetime of [0, -1, Number.NaN, Number.POSITIVE_INFINITY]) {
    assert.throws(() => new Operator({ session: "s", commandLifetime }), /commandLifetime/);
  }
});

test("a lost answer says that the outcome is unknown, and an unsent command does not", async (t) => {
  const { proxy, desk, witness } = await show(t);
  proxy.stall("down");
  const lost = desk.answer(desk.take("wide"));
  await eventually(() => witness.sampleNow("program")?.camera === "wide");
  proxy.cut();
  await eventually(() => desk.status.state === "reconnecting");
  const unsent = await desk.answer(desk.take("main"));
  assert.deepEqual([unsent.kind, unsent.outcomeUnknown], ["error", undefined]);
  proxy.resume();
  assert.deepEqual([(await lost).kind, (await lost).outcomeUnknown], ["error", true]);
});

test("a cue by a subject's name shows in each operator's info, and airs once", async (t) => {
  const { desk, witness } = await show(t);
  const range = { fromUs: timeOf(6), toUs: timeOf(42) };
  desk.cue({ ...range, camera: "wide", speed: 0.1, subjectName: "car" });
  const { number, ...cue } = await eventually(() => witness.info?.cue);
  assert.deepEqual(cue, { output: "program", camera: "wide", ...range, speed: 0.1, subject: 1n });
  const play = (number) => witness.answer(witness.playCue({ number }));
  assert.equal((await play(number + 1)).code, "conflict");
  assert.equal((await play(number)).kind, "done");
  assert.equal((await play(number)).kind, "error");
  await eventually(() => desk.sampleNow("program").replay?.toUs === range.toUs);
  assert.equal(desk.info.cue, undefined);
});

test("a restriction shows in each operator's info until it is released", async (t) => {
  const { desk, witness } = await show(t);
  desk.restrict({}, { names: ["car"] }, { output: "lobby" });
  const nobody = { tags: [], names: [], ids: [] };
  assert.deepEqual(await eventually(() => witness.info?.restrictions[0]), {
    output: "lobby",
    only: nobody,
    exclude: { ...nobody, names: ["car"] },
  });
  desk.release("lobby");
  await eventually(() => witness.info.restrictions.length === 0);
});
