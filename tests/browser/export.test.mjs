import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { eventually } from "../typescript/harness.mjs";
import { enter, savedBy } from "./editing.mjs";
import { preview, reads, useBrowser } from "./fixture.mjs";

/** Resolves once the page has fetched a copy of the config that `accept` takes. */
const copied = (page, accept) =>
  page.waitForResponse(
    async (response) => response.url().endsWith("config.toml") && accept(await response.text()),
  );

const asksBeforeLeaving = (page) =>
  page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));

describe("exporting the config", () => {
  const stage = useBrowser();

  async function tunedMatch(t) {
    const show = await stage(t);
    const game = await show.game();
    const page = await show.console();
    await preview(page, "behind");
    assert.equal(await page.locator("#export.unsaved").count(), 0);
    await Promise.all([
      copied(page, (toml) => /^distance = 6.5$/m.test(toml)),
      enter(page, "#setting-follow-distance", "6.5"),
    ]);
    await page.locator("#export.unsaved").waitFor();
    return { show, game, page };
  }

  test("once the match ends, the page warns of unsaved changes and still saves them", async (t) => {
    const { game, page } = await tunedMatch(t);
    assert.equal(await asksBeforeLeaving(page), false);
    game.end();
    await reads(page, "#toasts", /unsaved changes/);
    assert.ok(await page.isVisible("#unsaved"));
    assert.equal(await asksBeforeLeaving(page), true);
    assert.match(await savedBy(page, "#export"), /^distance = 6.5$/m);
    await page.locator("#unsaved").waitFor({ state: "hidden" });
    assert.equal(await asksBeforeLeaving(page), false);
  });

  test("a reload keeps the mark of unsaved changes, until they are exported", async (t) => {
    const { page } = await tunedMatch(t);
    await page.reload();
    await page.locator("#export.unsaved").waitFor();
    await savedBy(page, "#export");
    await page.locator("#export:not(.unsaved)").waitFor();
    await Promise.all([copied(page, () => true), page.reload()]);
    await page.locator("#export:enabled").waitFor();
    assert.equal(await page.locator("#export.unsaved").count(), 0);
  });

  test("unsaved changes outlast the start of the next match", async (t) => {
    const { show, game, page } = await tunedMatch(t);
    game.end();
    await reads(page, "#notice-title", "Session ended");
    await show.game();
    await page.locator("#left-over").waitFor();
    // The new match's distance is the default, which a file leaves out.
    assert.match(await savedBy(page, "#export"), /^\[cameras\.follow\]\n\n/m);
    assert.match(await savedBy(page, "#left-over button:first-of-type"), /^distance = 6.5$/m);
    await page.locator("#left-over").waitFor({ state: "hidden" });
  });

  test("the file names the level that the game sent, also after the match", async (t) => {
    const { game, page } = await tunedMatch(t);
    const floor = { vertices: [-50, 0, -50, 50, 0, -50, 0, 0, 50], triangles: [0, 1, 2] };
    const namesLevel = /^level = "\/maps\/yard\.obj"$/m;
    const hasCopy = copied(page, (toml) => namesLevel.test(toml));
    game.send({ set_level: { ...floor, file: "/maps/yard.obj" } });
    await hasCopy;
    game.end();
    await reads(page, "#notice-title", "Session ended");
    assert.match(await savedBy(page, "#export"), namesLevel);
  });

  test("a flight is an unsaved change, and the file has where it ended", async (t) => {
    const show = await stage(t);
    await show.game();
    const frames = await show.watch("free");
    const page = await show.console();
    await preview(page, "free");
    await page.keyboard.down("w");
    await eventually(() => frames.free.position.z > -12);
    await page.keyboard.up("w");
    await page.locator("#export.unsaved").waitFor();
    await eventually(async () => {
      const [, z] = /\.fly\]\nposition = \[.*, (.*)\]/.exec(await savedBy(page, "#export"));
      const isSaved = (await page.locator("#export.unsaved").count()) === 0;
      return isSaved && Math.abs(z - frames.free.position.z) < 0.01;
    });
  });
});
