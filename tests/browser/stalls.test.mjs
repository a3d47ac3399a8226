// The console behind a link that stalls or breaks.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { eventually, startServer } from "../typescript/harness.mjs";
import { startProxy } from "../typescript/proxy.mjs";
import { CONFIG, preview, reads, useBrowser } from "./fixture.mjs";
import { commandsOf, pressPad, recordTexts, wiretap } from "./witness.mjs";

const LIVE = /Live|Lagging/;
const TICK_RATE = 20;

describe("a link that stalls", () => {
  const stage = useBrowser();

  async function behindProxy(t) {
    const show = await stage(t);
    const game = await show.game();
    const frames = await show.watch("program", "preview");
    const proxy = await startProxy(t, show.server);
    const page = await show.console(proxy.url, { prepare: wiretap });
    const lasts = async (seconds) => {
      const until = Number(frames.program.tick) + seconds * TICK_RATE;
      await eventually(() => Number(frames.program.tick) > until);
    };
    return { show, game, frames, proxy, page, lasts };
  }

  test("a cut that is held up never airs, and its outcome is called unknown", async (t) => {
    const { frames, proxy, page, lasts } = await behindProxy(t);
    const toasts = await recordTexts(page, "#toasts");
    proxy.stall();
    await page.keyboard.press("c");
    assert.deepEqual(await commandsOf(page), ["take"]);
    await reads(page, "#toasts", /^Outcome unknown/);
    await reads(page, "#state", "Reconnecting");
    proxy.resume();
    await reads(page, "#state", LIVE);
    await preview(page, "free");
    await lasts(1);
    assert.equal(frames.program.camera, "behind");
    assert.doesNotMatch((await toasts()).join(), /Refused/);
  });

  test("a cut that arrives too late on a link that holds is called that", async (t) => {
    const { frames, proxy, page, lasts } = await behindProxy(t);
    proxy.stall("up");
    await page.keyboard.press("c");
    await lasts(2.5);
    proxy.resume();
    await reads(page, "#toasts", /Too late/);
    assert.equal(frames.program.camera, "behind");
    await page.keyboard.press("c");
    await eventually(() => frames.program.camera === "stand");
  });

  test("a cut whose answer is lost is not called refused", async (t) => {
    const { frames, proxy, page } = await behindProxy(t);
    proxy.stall("down");
    await page.keyboard.press("c");
    await eventually(() => frames.program.camera === "stand");
    proxy.cut();
    proxy.resume();
    await reads(page, "#toasts", /Outcome unknown: the connection broke/);
    await reads(page, "#program .camera", "stand");
  });

  test("it is called no signal, and keys and the gamepad are off with the buttons", async (t) => {
    const { game, proxy, page } = await behindProxy(t);
    game.send({ event: { kind: "goal", subject: 1, importance: 1 } });
    await reads(page, "#past-events", /goal/);
    const states = await recordTexts(page, "#state");
    proxy.stall("down");
    await page.locator("#cut:disabled").waitFor();
    for (const key of ["Shift+Digit3", "3", "]", ",", "c", "r", "u", "w"]) {
      await page.keyboard.press(key);
    }
    for (const button of [0, 1, 2, 3, 5]) await pressPad(page, button);
    assert.ok(await page.getByRole("button", { name: /^Replay goal/ }).isDisabled());
    await reads(page, "#toasts", /Not sent/);
    proxy.resume();
    await reads(page, "#state", LIVE);
    assert.deepEqual(await commandsOf(page), []);
    assert.ok((await states()).includes("No signal"), `${await states()}`);
    assert.ok(!(await states()).includes("No session yet"), `${await states()}`);
  });

  test("a return to a server with other cameras shows no refusal", async (t) => {
    const { show, proxy, page } = await behindProxy(t);
    const toasts = await recordTexts(page, "#toasts");
    await show.server.kill();
    await reads(page, "#state", "Reconnecting");
    proxy.stall();
    show.server = await startServer({ http: show.server.http });
    await show.game({ config: CONFIG.replace('"free"', '"crane"') });
    await show.watch("program");
    proxy.resume();
    await preview(page, "crane");
    assert.deepEqual(await toasts(), []);
  });
});
