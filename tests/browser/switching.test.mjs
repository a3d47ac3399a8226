import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { eventually } from "../typescript/harness.mjs";
import { CONFIG, DIRECTED, ENTITIES, preview, reads, useBrowser } from "./fixture.mjs";

const tally = (page, camera) => page.locator(`.tile[data-camera="${camera}"] .tally`).innerText();

describe("switching and steering", () => {
  const stage = useBrowser();

  test("a click previews, Cut and Blend take, and the tally says so in words", async (t) => {
    const show = await stage(t);
    await show.game();
    const frames = await show.watch("program", "preview");
    const page = await show.console();
    assert.deepEqual([await tally(page, "behind"), await tally(page, "stand")], ["PGM", "PVW"]);

    await preview(page, "free");
    assert.equal(frames.program.camera, "behind");
    await page.click("#cut");
    await reads(page, "#program .camera", "free");
    await eventually(() => frames.program.camera === "free" && frames.preview.camera === "behind");
    assert.deepEqual([await tally(page, "free"), await tally(page, "stand")], ["PGM", ""]);

    // The list keeps the focus, and the key must still blend.
    await page.focus("#duration");
    await page.selectOption("#duration", "2");
    const { shot } = frames.program;
    await page.keyboard.press("b");
    await eventually(() => frames.program.blending?.from === "free");
    await reads(page, "#program .camera", "behind");
    assert.equal(frames.program.shot, shot);
  });

  test("the keyboard alone runs the show, and reaches the settings", async (t) => {
    const show = await stage(t);
    await show.game();
    const frames = await show.watch("program", "preview");
    const page = await show.console();
    const press = async (key, control, words) => {
      await page.keyboard.press(key);
      await eventually(() => frames.program.control === control);
      await reads(page, "#control", words);
    };
    await page.keyboard.press("3");
    await press("c", "CONTROL_TAKEN", /Taken/);
    assert.equal(frames.program.camera, "free");
    await press("o", "CONTROL_DIRECTOR", /director is choosing/);
    await press("h", "CONTROL_HELD", /Held/);
    await press("u", "CONTROL_DIRECTOR", /director is choosing/);
    await press("o", "CONTROL_RULES", /Director off/);
    await press("Shift+Digit2", "CONTROL_TAKEN", /Taken/);
    assert.equal(frames.program.camera, "stand");

    await page.keyboard.press("?");
    await page.locator("#help[open]").waitFor();
    await page.keyboard.press("Escape");
    await page.keyboard.press("1");
    await reads(page, "#settings-name", "behind");
    const focused = () => page.evaluate(() => document.activeElement.id);
    for (let tabs = 0; (await focused()) !== "setting-follow-yaw"; ++tabs) {
      assert.ok(tabs < 50, "Tab does not reach the form");
      await page.keyboard.press("Tab");
    }
    await page.keyboard.type("31");
    await page.keyboard.press("Enter");
    await page.keyboard.press("ArrowUp");
    await eventually(async () => (await show.camera("behind")).follow.yaw === 32);
    assert.equal(frames.preview.camera, "behind", "digits in a box are no shortcuts");
  });

  test("keys, the mouse and a gamepad steer the camera on preview", async (t) => {
    const show = await stage(t);
    await show.game();
    const frames = await show.watch("free", "program");
    // No browser lets a test plug one in.
    const prepare = () => {
      const buttons = Array.from({ length: 16 }, () => ({ pressed: false, value: 0 }));
      window.pad = { index: 0, mapping: "standard", axes: [0.1, 0, 0, 0], buttons };
      navigator.getGamepads = () => [window.pad, null];
    };
    const page = await show.console("/", { prepare });
    await preview(page, "free");

    await page.keyboard.down("w");
    await eventually(() => frames.free.position.z > -13);
    await page.keyboard.up("w");
    assert.equal(frames.free.position.x, 0, "a stick that rests off centre moves nothing");

    const { x, y, height } = await page.locator("#preview canvas").boundingBox();
    await page.mouse.move(x + 50, y + 50);
    await page.mouse.down();
    await page.mouse.move(x + 50 + height / 2, y + 50, { steps: 2 });
    await page.mouse.up();
    const yaw = () => (2 * Math.asin(frames.free.rotation.y) * 180) / Math.PI;
    await eventually(() => Math.abs(yaw() - 30) < 1, yaw); // half of the lens's 60 degrees

    await page.evaluate(() => Object.assign(pad.buttons[7], { pressed: true, value: 1 }));
    await eventually(() => frames.free.position.y > 4);
    await page.evaluate(() => Object.assign(pad.buttons[0], { pressed: true, value: 1 }));
    await eventually(() => frames.program.camera === "free");
  });

  test("the timeline gives the coming events, and a reason for each shot", async (t) => {
    const show = await stage(t);
    const config = `delay = 3\n${CONFIG}${DIRECTED}`;
    const game = await show.game({ config });
    const page = await show.console();
    const kill = () => game.send({ event: { kind: "kill", subject: 2, object: 1, importance: 1 } });
    const timer = setInterval(kill, 2500);
    t.after(() => clearInterval(timer));
    kill();
    await reads(page, "#plan-list", /\+\d\.\d skillbo → ann/);
    await reads(page, "#plan-list", /director's camerakill: bo and ann/);
    await reads(page, "#past-events", /killbo → ann/);
  });

  test("a slot gets a tile when it has someone, and no key changes its camera", async (t) => {
    const show = await stage(t);
    const slots = `[[cameras]]\nname = "each"\nslots = 32\ntargets.tags = ["player"]\nchase = {}`;
    const config = CONFIG.replace("[[cameras]]", `${slots}\n[[cameras]]`);
    const game = await show.game({ config, entities: [...ENTITIES, { at: () => [0, 0, 9] }] });
    await show.watch("program");
    await show.command("take", { camera: "free", output: "preview" });
    const page = await show.console();
    const tiles = () => page.locator(".tile b").allTextContents();
    assert.deepEqual(await tiles(), ["each-1", "behind", "stand", "free"]);
    game.send({ spawn: { id: 3, name: "cy", tags: ["player"] } });
    await eventually(async () => (await tiles()).length > 4);
    assert.deepEqual(await tiles(), ["each-1", "behind", "stand", "free", "each-2"]);

    await preview(page, "each-2");
    await page.fill("#setting-chase-distance", "7");
    await page.keyboard.press("Enter");
    await eventually(async () => (await show.camera("each")).chase.distance === 7);
  });
});
