// What is on preview is what airs, from any console.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { eventually } from "../typescript/harness.mjs";
import { startProxy } from "../typescript/proxy.mjs";
import { assertNear, DIRECTED, reads, useBrowser } from "./fixture.mjs";
import { commandsOf, wiretap } from "./witness.mjs";

const CAMERAS = `
tick_rate = 20
cameras = [
  { name = "wide", group = {} },
  { name = "close", targets = { names = ["bo"] }, follow = {} },
  { name = "player", slots = 2, targets = { tags = ["player"] }, shoulder = {} },
]`;
const ENTITIES = [
  { name: "ann", tags: ["player"], at: (t) => [Math.sin(t), 0, 0] },
  { name: "bo", tags: ["player"], at: (t) => [5, 0, Math.cos(t)] },
];
const KILL_US = 3.5e6;
const [FROM_US, TO_US] = [KILL_US - 3e6, KILL_US + 1.5e6];
const A_TICK = 0.06e6;

describe("the cue", () => {
  const stage = useBrowser();

  /** A match in which ann has killed bo, with a console that has cued that. */
  async function cuedKill(t, options = {}) {
    const { config = `replay_window = 120${CAMERAS}`, before, killer = 1, proxied } = options;
    const show = await stage(t);
    const game = await show.game({ config, entities: ENTITIES });
    await before?.(game);
    game.send({
      event: { kind: "kill", subject: killer, object: 2, importance: 1, time_us: KILL_US },
    });
    const frames = await show.watch("program", "preview");
    const proxy = proxied && (await startProxy(t, show.server));
    const page = await show.console(proxy?.url, { prepare: wiretap });
    await eventually(() => Number(frames.program.time_us) > TO_US + 0.5e6);
    await page.getByRole("button", { name: /^Cue kill/ }).click();
    await reads(page, "#preview .flag", /^Cued/);
    await commandsOf(page);
    const airs = async (fromUs = FROM_US) => {
      const frame = await eventually(() => frames.program.replay && frames.program);
      assertNear(Number(frame.replay.from_us), fromUs, A_TICK, "the start");
      assertNear(Number(frame.replay.to_us), TO_US, A_TICK, "the end");
      return frame;
    };
    return { show, frames, page, proxy, airs };
  }

  test("a double click on Air, and R after it, air the cue once", async (t) => {
    const { page, airs } = await cuedKill(t);
    await page.dblclick("#replay-air");
    await page.keyboard.press("r");
    await airs();
    await reads(page, "#program .flag", /^Replay/);
    await page.keyboard.press("r");
    assert.deepEqual(await commandsOf(page), ["playCue"]);
  });

  test("it outlives a reload, and a second console sees it, changes it and airs it", async (t) => {
    const { show, page, airs } = await cuedKill(t);
    await page.reload();
    await reads(page, "#cue", "00:00.5 for 4.5 s · ann");
    const other = await show.console();
    await reads(other, "#cue", "00:00.5 for 4.5 s · ann");
    await other.selectOption("#replay-speed", "0.25");
    await eventually(async () => (await page.inputValue("#replay-speed")) === "0.25");
    await page.click("#replay-air");
    const { replay, subject_name } = await airs();
    assert.deepEqual([replay.speed, subject_name], [0.25, "ann"]);
    await reads(other, "#cue", "No cue");
  });

  test("a cue that a colleague has just changed is not aired unseen", async (t) => {
    const { show, frames, page, proxy } = await cuedKill(t, { proxied: true });
    proxy.stall("down");
    await show.command("cue", { back: 1, camera: "wide" });
    await eventually(() => frames.preview.camera === "wide");
    await page.keyboard.press("r");
    proxy.resume();
    await reads(page, "#toasts", /Refused|Too late/);
    await reads(page, "#replay-air", /^Air cue/);
    assert.equal(frames.program.replay, undefined);
  });

  test("it still airs after a check, when it has left the replay window", async (t) => {
    const { frames, page, airs } = await cuedKill(t, { config: `replay_window = 10${CAMERAS}` });
    await page.selectOption("#replay-speed", "2");
    await page.click("#replay-check");
    await eventually(() => frames.preview.replay.speed === 2);
    await eventually(() => Number(frames.program.time_us) > TO_US + 11e6);
    await reads(page, "#preview .flag", /^Cued 00:00\.[45]/);
    await page.selectOption("#replay-speed", "1");
    await page.keyboard.press(".");
    await page.keyboard.press("r");
    assert.equal((await airs(FROM_US + 0.2e6)).replay.speed, 1);
    assert.equal(await page.textContent("#toasts"), "");
  });

  test("nudges add up within a round trip, and keep the cue's end", async (t) => {
    const { page, proxy, airs } = await cuedKill(t, { proxied: true });
    proxy.stall("down");
    for (const key of [".", ".", ".", ",", "r"]) await page.keyboard.press(key);
    proxy.resume();
    assert.equal((await airs(FROM_US + 0.4e6)).subject_name, "ann");
  });

  test("a tile that is chosen after a check is what airs", async (t) => {
    const { frames, page, airs } = await cuedKill(t);
    await page.selectOption("#replay-speed", "2");
    await page.click("#replay-check");
    await eventually(() => frames.preview.replay.speed === 2);
    await eventually(() => frames.preview.replay.speed === 0);
    await page.click('.tile[data-camera="player-2"]');
    await reads(page, "#preview .subject", "bo");
    await page.click("#replay-air");
    const { camera, subject_name } = await airs();
    assert.deepEqual([camera, subject_name], ["player-2", "bo"]);
  });

  test("Cut airs it, and Live then ends that replay but keeps the next cue", async (t) => {
    const { frames, page, airs } = await cuedKill(t);
    await page.keyboard.press("c");
    await airs();
    await page.getByRole("button", { name: /^Cue kill/ }).click();
    await page.keyboard.press("l");
    await eventually(() => !frames.program.replay && frames.preview.replay);
    await reads(page, "#replay-stop", /^Drop cue/);
    await page.keyboard.press("l");
    await eventually(() => !frames.preview.replay);
    assert.equal(frames.program.camera, "wide");
  });

  test("it starts where a subject that was absent appears", async (t) => {
    // The match's own snapshots have both players all along, so a third one comes late.
    let spawnUs;
    const before = async (game) => {
      await eventually(() => game.seconds() > 2);
      spawnUs = Math.round(game.seconds() * 1e6) + 0.1e6;
      game.send({ spawn: { id: 3, name: "cy", time_us: spawnUs } });
      game.send({ snapshot: { time_us: spawnUs, ids: [3], positions: [0, 0, 5] } });
    };
    const { frames, page } = await cuedKill(t, { before, killer: 3 });
    assertNear(Number(frames.preview.replay.time_us), spawnUs, 2 * A_TICK, "the still");
    assert.equal(frames.preview.subject_name, "cy");
    assert.equal(await page.textContent("#toasts"), "");
  });

  test("U ends a replay while the director has program", async (t) => {
    const { frames, page, airs } = await cuedKill(t, {
      config: `delay = 2\n${CAMERAS}\n${DIRECTED}`,
    });
    await page.selectOption("#replay-speed", "0.1");
    await page.keyboard.press("r");
    await airs();
    await page.locator("#release:enabled").waitFor();
    await page.keyboard.press("u");
    let shownUs;
    await eventually(() => {
      shownUs = Number(frames.program.replay?.time_us ?? shownUs ?? 0);
      return !frames.program.replay;
    });
    assert.ok(shownUs < KILL_US, "the replay ran to its end");
    assert.equal(frames.program.control, "CONTROL_DIRECTOR");
  });
});
