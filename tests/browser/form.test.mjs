import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { eventually } from "../typescript/harness.mjs";
import { boxShows, enter, serverHas } from "./editing.mjs";
import { CONFIG, preview, reads, useBrowser } from "./fixture.mjs";

const DISTANCE = "#setting-follow-distance";
const box = (path) => `input[data-path="${path}"]`;
const marked = (page) =>
  page
    .locator(".form [aria-invalid]")
    .evaluateAll((inputs) => inputs.map((input) => input.dataset.path ?? input.id));

describe("the boxes of the settings form", () => {
  const stage = useBrowser();

  async function formOf(t, camera, config = CONFIG) {
    const show = await stage(t);
    await show.game({ config });
    const page = await show.console("/", { viewport: { width: 1280, height: 800 } });
    await preview(page, camera);
    return { show, page, has: (accept) => serverHas(show, camera, accept) };
  }

  test("Esc drops what was typed, and a comma never makes 1 of a thousand", async (t) => {
    const { page, has } = await formOf(t, "behind");
    await page.focus(DISTANCE);
    await page.keyboard.type("77");
    await page.keyboard.press("Escape");
    assert.equal(await page.inputValue(DISTANCE), "10");
    await enter(page, "#setting-follow-height", "6");
    assert.equal((await has(({ follow }) => follow.height === 6)).follow.distance, 10);

    await enter(page, DISTANCE, "1,000");
    await reads(page, ".form .problem", "distance is unclear; write 1000 or 1.000");
    await page.press(DISTANCE, "ArrowUp");
    assert.equal(await page.inputValue(DISTANCE), "1,000");
    await has(({ follow }) => follow.distance === 10);
    await enter(page, DISTANCE, "0,125");
    await has(({ follow }) => follow.distance === 0.125);
  });

  test("emptying one box of a vector keeps the other two", async (t) => {
    const config = `${CONFIG}
      [[cameras]]
      name = "hand"
      framing = { offset = [1, 2, 3] }
      tripod = { position = [4, 5, -6], look_at = [7, 8, 9] }`;
    const { page, has } = await formOf(t, "hand", config);
    await page.click('[data-path="framing"] > summary');
    await enter(page, box("framing.offset.1"), "");
    await has(({ framing }) => `${framing.offset}` === "1,0,3");

    await enter(page, box("tripod.position.1"), "");
    await reads(page, ".form .problem", "position needs all 3 numbers");
    await page.click("#camera-undo");
    await boxShows(page, box("tripod.position.1"), "5");

    await enter(page, box("tripod.look_at.0"), "");
    await reads(page, ".form .problem", "look_at needs all 3 numbers, or none");
    await has(({ tripod }) => `${tripod.position} ${tripod.look_at}` === "4,5,-6 7,8,9");
    await enter(page, box("tripod.look_at.1"), "");
    await enter(page, box("tripod.look_at.2"), "");
    await has(({ tripod }) => tripod.look_at.length === 0);
  });

  test("a refusal marks the box whose value is wrong, and no other", async (t) => {
    const { page, has } = await formOf(t, "behind");
    const marks = async (wanted, message) => {
      await reads(page, ".form .problem", message);
      assert.deepEqual(await marked(page), [wanted]);
    };
    await enter(page, "#setting-follow-max_height", "2");
    await marks("setting-follow-max_height", /above max_height/);
    await page.click("#camera-undo");

    await enter(page, DISTANCE, "far");
    await enter(page, "#setting-follow-height", "6");
    await marks("setting-follow-distance", /must be a number/);
    await enter(page, DISTANCE, "9");
    await has(({ follow }) => follow.distance === 9 && follow.height === 6);

    await page.click('[data-path="framing"] > summary');
    await enter(page, box("framing.offset.1"), "1e9");
    await enter(page, box("framing.offset.2"), "1");
    await marks("framing.offset.1", /out of range/);
  });

  test("Tab goes to the next box when a value starts a table, and undo ends the table", async (t) => {
    const { page, has } = await formOf(t, "behind");
    await page.click('[data-path="framing"] > summary');
    await page.fill(box("framing.offset.0"), "1");
    await page.keyboard.press("Tab");
    await has(({ framing }) => framing?.offset[0] === 1);
    await page.locator('[data-path="framing"].set').waitFor();
    const focused = await page.evaluate(() => document.activeElement.dataset.path);
    assert.equal(focused, "framing.offset.1");
    await page.click("#camera-undo");
    await has(({ framing }) => framing === undefined);
  });

  test("a drag on a name applies, and undo goes back step by step through an emptied box", async (t) => {
    const { page, has } = await formOf(t, "behind");
    const { x, y } = await page.locator('label[for="setting-follow-yaw"]').boundingBox();
    await page.mouse.move(x + 5, y + 5);
    await page.mouse.down();
    await page.mouse.move(x + 85, y + 5, { steps: 4 });
    await page.mouse.up();
    await has(({ follow }) => follow.yaw === 20);
    await enter(page, "#setting-follow-height", "8");
    await has(({ follow }) => follow.height === 8);
    await enter(page, DISTANCE, "3");
    await enter(page, "#setting-follow-height", "");
    await has(({ follow }) => follow.height === 5);
    await page.click("#camera-undo");
    await has(({ follow }) => follow.height === 8);
    await page.dblclick("#camera-undo");
    await has(({ follow }) => follow.height === 5 && follow.distance === 10 && follow.yaw === 20);
  });

  test("on a phone, a long form scrolls above its help", async (t) => {
    const { page } = await formOf(t, "behind");
    await page.setViewportSize({ width: 360, height: 640 });
    const last = page.locator("#form > details").last();
    await last.scrollIntoViewIfNeeded();
    const { y, height } = await last.boundingBox();
    assert.ok(y + height <= (await page.locator("#settings-help").boundingBox()).y + 1);
  });

  test("a position's boxes show their whole numbers", async (t) => {
    const config = CONFIG.replace("[0, 4, -20]", "[-50.63, 1204.25, -12345.67]");
    const { page } = await formOf(t, "stand", config);
    const boxes = page.locator('.row[data-path="tripod.position"] input');
    await eventually(async () => (await boxes.first().inputValue()) === "-50.63");
    for (const width of [1280, 360]) {
      await page.setViewportSize({ width, height: 800 });
      const cut = await boxes.evaluateAll((all) => all.map((b) => b.scrollWidth > b.clientWidth));
      assert.deepEqual(cut, [false, false, false], `at ${width} px`);
    }
  });
});
