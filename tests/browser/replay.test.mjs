import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { eventually } from "../typescript/harness.mjs";
import { assertNear, DIRECTED, finds, MAGENTA, reads, useBrowser } from "./fixture.mjs";

const CONFIG = `
tick_rate = 20
replay_window = 120
cameras = [
  { name = "close", targets = { names = ["ann"] }, follow = {} },
  { name = "fixed", tripod = { position = [0, 1, -10], look_at = [0, 1, 0] } },
]`;
const LEAP = 6; // s at which the ball goes from the left of the fixed camera to its right
const ENTITIES = [
  { name: "ann", tags: ["ball", MAGENTA], radius: 0.6, at: (t) => [t < LEAP ? -4 : 4, 1, 0] },
];
const [onTheLeft, onTheRight] = [({ x }) => x < -0.3, ({ x }) => x > 0.3];

describe("replay", () => {
  const stage = useBrowser();

  test("an event's button replays it on program, and the scrub bar shows the past", async (t) => {
    const show = await stage(t);
    const game = await show.game({ config: CONFIG, entities: ENTITIES });
    const frames = await show.watch("program", "preview");
    const page = await show.console();
    await finds(page, "#preview canvas", MAGENTA, onTheRight);

    // The bar's right end is now, and its left the window's start, which is before the match's.
    const { x, y, width } = await page.locator("#scrub").boundingBox();
    await page.mouse.move(x + width - 2, y + 20);
    await page.mouse.down();
    await page.mouse.move(x + width / 4, y + 20);
    await reads(page, "#preview .flag", /^Cued 00:0[01]/);
    await page.mouse.move(x + width * (1 - (game.seconds() - 1.5) / 120) - 2, y + 20);
    await page.mouse.up();
    await finds(page, "#preview canvas", MAGENTA, onTheLeft);
    await reads(page, "#preview .flag", /^Cued 00:0[0-5]/);
    await finds(page, '.tile[data-camera="fixed"] canvas', MAGENTA, onTheRight);
    assert.equal(frames.program.replay, undefined);
    const still = Number(frames.preview.replay.time_us);
    await page.keyboard.press("ArrowRight");
    await eventually(() => Number(frames.preview.replay.time_us) !== still);
    assertNear(Number(frames.preview.replay.time_us) - still, 0.2e6, 0.06e6, "the step");

    await page.keyboard.press("r");
    await eventually(() => frames.program.replay && !frames.preview.replay);
    assertNear(Number(frames.program.replay.from_us), still + 0.2e6, 0.06e6, "the start");
    assert.equal(frames.program.camera, "fixed");
    await reads(page, "#program .flag", /^Replay 0.5×/);
    await page.keyboard.press("l");
    await eventually(() => !frames.program.replay && frames.program.camera === "close");

    const goal = Math.round(game.seconds() * 1e6);
    game.send({ event: { kind: "goal", subject: 1, importance: 1, time_us: goal } });
    await page.selectOption("#replay-speed", "2");
    await eventually(() => Number(frames.program.time_us) > goal + 1.5e6);
    const replayed = eventually(() => frames.program.replay);
    await page.getByRole("button", { name: /^Replay goal/ }).click();
    const { from_us, to_us, speed } = await replayed;
    assertNear(Number(from_us), goal - 3e6, 0.06e6, "the start");
    assertNear(Number(to_us), goal + 1.5e6, 0.06e6, "the end");
    assert.equal(speed, 2);
    await eventually(() => !frames.program.replay);
    assert.equal(await page.textContent("#toasts"), "");
  });

  test("the director films a replay while it has program, unless a camera is chosen", async (t) => {
    const show = await stage(t);
    const game = await show.game({
      config: `delay = 3\n${CONFIG}\n${DIRECTED}`,
      entities: ENTITIES,
    });
    const frames = await show.watch("program", "preview");
    const page = await show.console();
    const chosen = await page.locator(".tile[aria-pressed=true]").getAttribute("data-camera");
    const goal = Math.round(game.seconds() * 1e6);
    game.send({ event: { kind: "goal", subject: 1, importance: 1, time_us: goal } });
    await eventually(() => Number(frames.program.time_us) > goal + 1.5e6);
    await page.selectOption("#replay-speed", "0.1");
    const press = (verb) => page.getByRole("button", { name: RegExp(`^${verb} goal`) }).click();
    const replays = (output, camera) =>
      eventually(
        () => frames[output].replay && frames[output].camera === camera,
        () => `a replay on ${output} through "${camera}": ${JSON.stringify(frames[output])}`,
      );
    const stop = async () => {
      await reads(page, "#program .flag", /^Replay/);
      await page.click("#replay-stop");
      await eventually(() => !frames.program.replay);
    };

    await press("Cue");
    await replays("preview", "");
    await reads(page, "#preview .camera", "director");
    await finds(page, "#preview canvas", MAGENTA);
    assert.equal(await page.textContent("#settings-name"), chosen);
    await page.locator(`.tile[data-camera="${chosen}"] .on-preview`).waitFor({ state: "hidden" });
    await page.click("#replay-air");
    await replays("program", "");
    assert.equal(frames.program.subject_name, "ann");
    await stop();

    await press("Cue");
    await reads(page, "#preview .camera", "director");
    await page.click('.tile[data-camera="close"]');
    await reads(page, "#preview .camera", "close");
    await page.click("#replay-air");
    await replays("program", "close");
    await stop();

    await press("Replay");
    await replays("program", "");
    await stop();

    await page.keyboard.press("r"); // with no cue
    await replays("program", "");
    await stop();

    await page.keyboard.press(",");
    await replays("preview", "close");

    await page.click("#director");
    await reads(page, "#control", "Director off");
    await press("Replay");
    await replays("program", "close");
    assert.equal(await page.textContent("#toasts"), "");
  });
});
