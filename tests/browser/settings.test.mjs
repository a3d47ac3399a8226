import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { describe, test } from "node:test";
import { eventually } from "../typescript/harness.mjs";
import { enter } from "./editing.mjs";
import { assertNear, CYAN, finds, preview, reads, SHARP, useBrowser } from "./fixture.mjs";

describe("settings and the map", () => {
  const stage = useBrowser();

  test("a setting applies live, an error stands by its field, and the export has it", async (t) => {
    const show = await stage(t);
    await show.game();
    const frames = await show.watch("behind");
    const page = await show.console();
    await preview(page, "behind");
    const [row, box] = ['[data-path="follow.distance"]', "#setting-follow-distance"];
    await page.focus(box);
    await reads(page, "#settings-help", "Behind the target, measured level. Default: 10.");

    await enter(page, box, "6.5");
    await eventually(() => Math.abs(frames.behind.position.z + 6.5) < 1e-3);
    await enter(page, box, "-3");
    await reads(page, `${row} .problem`, /distance.*-3/);
    assert.equal(await page.getAttribute(box, "aria-invalid"), "true");
    await enter(page, box, "far");
    await reads(page, `${row} .problem`, "distance must be a number");
    assert.equal((await show.camera("behind")).follow.distance, 6.5);
    await enter(page, box, "8,25");
    await page.locator(".form .problem").waitFor({ state: "detached" });
    await eventually(() => Math.abs(frames.behind.position.z + 8.25) < 1e-3);

    const [download] = await Promise.all([page.waitForEvent("download"), page.click("#export")]);
    assert.equal(download.suggestedFilename(), "match.toml");
    assert.match(await readFile(await download.path(), "utf8"), /^distance = 8.25$/m);
    await page.click("#camera-undo");
    await eventually(async () => (await show.camera("behind")).follow.distance === 6.5);
  });

  test("a camera takes its up, heading and yaw limits, and can still be steered", async (t) => {
    const show = await stage(t);
    const config = 'tick_rate = 20\ncameras = [{ name = "round", orbit = {} }]';
    await show.game({ config, entities: [{ name: "ann", at: () => [0, 0, 0] }] });
    const frames = await show.watch("round");
    const page = await show.console();
    const has = (look) => eventually(async () => look(await show.camera("round")));
    const choices = (key) => page.locator(`#setting-${key} option`).allTextContents();
    assert.deepEqual(await choices("up"), ["default", "world", "subject"]);
    assert.deepEqual(await choices("heading"), ["default", "rotation", "travel"]);
    await page.selectOption("#setting-up", "subject");
    await page.selectOption("#setting-heading", "travel");
    await enter(page, "#setting-up_half_life", "0.4");
    await has(
      (c) => c.up === "UP_SUBJECT" && c.heading === "HEADING_TRAVEL" && c.up_half_life === 0.4,
    );

    // The first limit waits in its box for the second.
    await enter(page, "#setting-orbit-min_yaw", "-20");
    await reads(page, '[data-path="orbit.min_yaw"] .problem', /both min_yaw and max_yaw/);
    await enter(page, "#setting-orbit-max_yaw", "20");
    await has(({ orbit }) => orbit.min_yaw === -20 && orbit.max_yaw === 20);
    await page.locator(".form .problem").waitFor({ state: "detached" });

    await eventually(() => frames.round.turn_range === undefined);
    const yaw = () => {
      const { x = 0, z = 0 } = frames.round.position;
      return (Math.atan2(-x, -z) * 180) / Math.PI;
    };
    const { x, y, height } = await page.locator("#preview canvas").boundingBox();
    await page.mouse.move(x + 50, y + 50);
    await page.mouse.down();
    await page.mouse.move(x + 50 + height, y + 50, { steps: 2 });
    await page.mouse.up();
    await eventually(() => Math.abs(yaw() - 20) < 0.1, yaw);
    await page.evaluate(() => document.activeElement.blur());
    await page.keyboard.down("ArrowLeft");
    await eventually(() => Math.abs(yaw() + 20) < 0.1, yaw);
    await page.keyboard.up("ArrowLeft");

    await enter(page, "#setting-orbit-max_yaw", "");
    await reads(page, '[data-path="orbit.max_yaw"] .problem', /or neither/);
    await enter(page, "#setting-orbit-min_yaw", "");
    await has(({ orbit }) => orbit.min_yaw === undefined && orbit.max_yaw === undefined);
  });

  test("a change of rig shows at once, and keeps open a table that was just opened", async (t) => {
    const show = await stage(t);
    await show.game();
    const page = await show.console();
    await preview(page, "behind");
    const opened = await page.evaluate(() => {
      document.querySelector('[data-path="lens"] > summary').click();
      const rig = document.querySelector("#rig");
      rig.value = "orbit";
      rig.dispatchEvent(new Event("change"));
      return [...document.querySelectorAll("#form details[open]")].map((one) => one.dataset.path);
    });
    assert.deepEqual(opened, ["orbit", "lens"]);
  });

  test("a new camera can be given each rig, and each stage, with nothing typed", async (t) => {
    const show = await stage(t);
    await show.game();
    const page = await show.console();
    await page.click("#camera-new");
    await enter(page, "#new-name", "stand");
    await reads(page, "#new-problem", /already/);
    await enter(page, "#new-name", "extra");
    await reads(page, "#settings-name", "extra");

    const rigs = await page.locator("#rig option").allTextContents();
    assert.ok(rigs.length >= 12);
    const has = async (look) => {
      const problem = page.locator(".form .problem");
      await eventually(async () => look(await show.camera("extra")) || (await problem.count()));
      assert.deepEqual(await problem.allTextContents(), []);
    };
    for (const rig of rigs.reverse()) {
      await page.selectOption("#rig", rig);
      await has((camera) => camera[rig]);
    }
    // A group takes only some of framing's keys, and the second edit sends back every default.
    await page.click('[data-path="framing"] > summary');
    for (const share of [0.7, 0.6]) {
      await enter(page, "#setting-framing-safe_area", String(share));
      await has((camera) => camera.framing?.safe_area === share);
      await page.locator('[data-path="framing"].set').waitFor();
    }
    await page.click('[data-path="confine"] > summary');
    await page.getByText("Add confine").click();
    await has((camera) => camera.confine);
    await page.click('[data-path="shake"] > summary');
    await page.click('[data-path="shake.impulses"] > summary');
    await page.getByText("Add to impulses").click();
    await enter(page, "#setting-shake-impulses-0-amplitude", "99");
    await reads(page, '[data-path="shake.impulses.0.amplitude"] .problem', /45/);

    await page.click("#camera-remove");
    await page.locator('.tile[data-camera="extra"]').waitFor({ state: "detached" });
  });

  test("on the map, a click follows an entity and a drag places a tripod", async (t) => {
    const show = await stage(t);
    const config = `
      axes = "unreal"
      tick_rate = 20
      cameras = [
        { name = "wide", group = {} },
        { name = "stand", targets = { names = ["ann"] }, tripod = { position = [-1000, 0, 400] } },
      ]`;
    const entities = [
      { name: "ann", at: () => [1000, -1000, 0] },
      { tags: [CYAN], at: () => [0, 1000, 0] }, // with no name, so with no label in its colour
    ];
    await show.game({ config, entities });
    const frames = await show.watch("stand");
    const page = await show.console("/", SHARP);
    const spot = await finds(page, "#map canvas", CYAN, ({ count }) => count > 8);
    assert.ok(spot.x > 0.2, "Unreal's +Y is to the right");
    const { x, y, width, height } = await page.locator("#map canvas").boundingBox();
    const at = { x: x + ((1 + spot.x) * width) / 2, y: y + ((1 - spot.y) * height) / 2 };
    await page.mouse.click(at.x, at.y);
    await eventually(() => frames.stand.subject === "2");
    await reads(page, "#map-readout", "#2: x 0, y 1000, z 0 cm");

    // The readout gives the map's scale, and so where the tripod must be drawn.
    await page.mouse.move(at.x - 60, at.y);
    await reads(page, "#map-readout", /^x -?\d+, y -?\d+ cm$/);
    const [forward, right] = (await page.textContent("#map-readout")).match(/-?\d+/g).map(Number);
    const perPixel = (1000 - right) / 60;
    const tripod = { x: at.x - 1000 / perPixel, y: at.y + (1000 + forward) / perPixel };
    await page.mouse.move(tripod.x, tripod.y);
    await page.mouse.down();
    await page.mouse.move(tripod.x - 500 / perPixel, tripod.y - 300 / perPixel, { steps: 2 });
    await page.mouse.up();
    await eventually(() => frames.stand.position.y < -400);
    assertNear(frames.stand.position.x, -700, 60, "the tripod's x");
    assertNear(frames.stand.position.y, -500, 60, "the tripod's y");
    assertNear(frames.stand.position.z, 400, 1e-6, "the tripod's height");
  });
});
