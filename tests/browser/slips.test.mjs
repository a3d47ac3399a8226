// Input that must not change the show.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { eventually } from "../typescript/harness.mjs";
import { NATIVE_INPUT } from "./browser.mjs";
import { CONFIG, ENTITIES, reads, useBrowser } from "./fixture.mjs";
import { commandsOf, pressPad, wiretap } from "./witness.mjs";

describe("slips of the hand", () => {
  const stage = useBrowser();

  test("letters in a list find an entry, and cut again once the list is left", async (t) => {
    const show = await stage(t);
    await show.game({ entities: [...ENTITIES, { name: "cy", at: () => [0, 0, 5] }] });
    const frames = await show.watch("program");
    const page = await show.console("/", { prepare: wiretap });
    await reads(page, "#follow", /cy/);
    await page.focus("#follow");
    await page.keyboard.type("cy");
    await reads(page, "#follow option:checked", "cy");
    await page.focus("#rig");
    await page.keyboard.type("c");
    await eventually(async () => (await show.camera("stand")).chase);
    assert.ok(!(await commandsOf(page)).includes("take"));
    await page.keyboard.press("Escape");
    await page.keyboard.press("c");
    await eventually(() => frames.program.camera === "stand");
  });

  test("keys in the closed list of outputs choose and cut nothing", NATIVE_INPUT, async (t) => {
    const show = await stage(t);
    await show.game({ config: `${CONFIG}[[outputs]]\nname = "lobby"` });
    const page = await show.console("/", { prepare: wiretap });
    await page.focus("#output");
    for (const key of ["ArrowDown", "ArrowRight", "End", "PageDown", "c", "l"]) {
      await page.keyboard.press(key);
      assert.equal(await page.inputValue("#output"), "program", key);
    }
    assert.deepEqual(await commandsOf(page), []);
    for (const key of ["Space", "ArrowDown", "Enter"]) await page.keyboard.press(key);
    await reads(page, "#program h2", "lobby");
  });

  test("a double click cuts once, and a dialog stops the gamepad", NATIVE_INPUT, async (t) => {
    const show = await stage(t);
    await show.game();
    const page = await show.console("/", { prepare: wiretap });
    await page.dblclick("#cut");
    assert.deepEqual(await commandsOf(page), ["take"]);
    await page.click("#help-open");
    await pressPad(page, 0);
    assert.deepEqual(await commandsOf(page), []);
  });
});
