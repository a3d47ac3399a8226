// Input that must not change the show.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { eventually } from "../typescript/harness.mjs";
import { CONFIG, ENTITIES, preview, reads, useBrowser } from "./fixture.mjs";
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

  test("keys in the closed lists of sessions and outputs choose nothing", async (t) => {
    const show = await stage(t);
    await show.game({ config: `${CONFIG}[[outputs]]\nname = "lobby"` });
    await show.game({ session: "cup" });
    const page = await show.console("/?session=match", { prepare: wiretap });
    await reads(page, "#sessions", /cup/);
    for (const [list, chosen] of [
      ["#sessions", "match"],
      ["#output", "program"],
    ]) {
      await page.focus(list);
      for (const key of ["ArrowDown", "ArrowRight", "End", "PageDown", "c", "l"]) {
        await page.keyboard.press(key);
        assert.equal(await page.inputValue(list), chosen, key);
      }
    }
    assert.deepEqual(await commandsOf(page), []);
    await page.focus("#sessions");
    for (const key of ["Space", "ArrowDown", "Enter"]) await page.keyboard.press(key);
    await page.waitForURL(/session=cup/);
  });

  test("a double click cuts once, and a gamepad is off behind a dialog", async (t) => {
    const show = await stage(t);
    await show.game();
    const page = await show.console("/", { prepare: wiretap });
    await page.dblclick("#cut");
    assert.deepEqual(await commandsOf(page), ["take"]);
    await page.click("#help-open");
    await pressPad(page, 0);
    assert.deepEqual(await commandsOf(page), []);
  });

  test("two clicks on Remove take one camera, however far apart", async (t) => {
    const show = await stage(t);
    const spare = (name) => `[[cameras]]\nname = "${name}"\nfly = {}\n`;
    await show.game({ config: CONFIG + spare("crane") + spare("drone") });
    await show.watch("program");
    await show.command("take", { camera: "drone" });
    const page = await show.console("/", { prepare: wiretap });
    const tiles = () => page.locator(".tile b").allTextContents();
    await preview(page, "free");
    await commandsOf(page);
    await page.dblclick("#camera-remove");
    await eventually(async () => !(await tiles()).includes("free"));
    await page.locator(".tile[aria-pressed=true]").waitFor();
    await page.click("#camera-remove");
    await reads(page, "#toasts", /choose its tile first/);
    assert.deepEqual(await commandsOf(page), ["removeCamera"]);

    await preview(page, "crane");
    await page.click("#camera-remove");
    await eventually(async () => !(await tiles()).includes("crane"));
    assert.deepEqual(await tiles(), ["behind", "stand", "drone"]);
  });
});
