import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { eventually } from "../typescript/harness.mjs";
import {
  assertNear,
  CYAN,
  finds,
  MAGENTA,
  patch,
  reads,
  SHARP,
  SMALL,
  useBrowser,
} from "./fixture.mjs";

/** From [right, up, forward] in metres, by the table in docs/concepts.md. */
const AXES = {
  godot: ([r, u, f]) => [r, u, -f],
  unreal: ([r, u, f]) => [100 * f, 100 * r, 100 * u],
  source: ([r, u, f]) => [f, -r, u].map((metres) => metres / 0.0254),
  blender: ([r, u, f]) => [r + 1e6, f, u], // and 1,000 km out
};

/** An upright wall across the view, from `left` to `right`, 5 m short of the origin. */
function wall(place, left, right) {
  const corners = [
    [left, -1, -5],
    [right, -1, -5],
    [right, 6, -5],
    [left, 6, -5],
  ];
  return { vertices: corners.flatMap(place), triangles: [0, 1, 2, 0, 2, 3] };
}

describe("the picture", () => {
  const stage = useBrowser();

  test("the followed entity is drawn where the framing says, as it moves", async (t) => {
    const show = await stage(t);
    await show.game();
    const page = await show.console("/", SHARP);
    await page.click("#guides");
    await page.click("#names");
    await finds(page, "#preview canvas", "#ffffff", ({ count }) => count === 0);
    const others = new Set();
    await finds(page, "#preview canvas", MAGENTA);
    while (others.size < 4) {
      const { x, y } = await patch(page, "#preview canvas", MAGENTA);
      assertNear(x, -0.4, 0.015, "x");
      assertNear(y, 0.3, 0.015, "y");
      others.add(
        (await finds(page, "#preview canvas", CYAN, ({ count }) => count > 0)).x.toFixed(1),
      );
    }
    const tile = await finds(page, '.tile[data-camera="stand"] canvas', MAGENTA);
    assertNear(tile.x, -0.4, 0.03, "x in the tile");

    await page.click('[data-path="framing"] > summary');
    await page.fill("#setting-framing-screen", "0.5");
    await page.keyboard.press("Enter");
    await finds(page, "#preview canvas", MAGENTA, ({ x }) => Math.abs(x - 0.5) < 0.015);
  });

  test("in each engine's axes, right is right and the level hides what it should", async (t) => {
    const show = await stage(t);
    for (const [axes, place] of Object.entries(AXES)) {
      const config = `axes = "${axes}"\ntick_rate = 20\n[[cameras]]\nname = "a"
        tripod = { position = [${place([0, 1, -10])}], look_at = [${place([0, 1, 0])}] }`;
      const entities = [
        { tags: ["ball", MAGENTA], at: () => place([3, 2, 0]) },
        { name: "hidden", tags: [CYAN], at: () => place([-3, 0, 0]) },
      ];
      const level = wall(place, -4, -0.5);
      const game = await show.game({ session: axes, config, entities, level });
      const page = await show.open(`/feed?session=${axes}`, SMALL);
      const { x, y } = await finds(page, "#picture", MAGENTA);
      const half = 10 * Math.tan(Math.PI / 6);
      assertNear(x, 3 / half / (16 / 9), 0.01, `x in ${axes}`);
      assertNear(y, 1 / half, 0.01, `y in ${axes}`);
      // Neither the figure nor the stripe on its label.
      await finds(page, "#picture", CYAN, ({ count }) => count === 0);
      game.send({ set_level: wall(place, 0.5, 4) });
      assert.ok((await finds(page, "#picture", CYAN)).x < 0);
      assert.equal((await patch(page, "#picture", MAGENTA)).count, 0);
      await page.close();
      game.close();
    }
  });

  test("first person hides its own body, and a camera outside a building sees in", async (t) => {
    const show = await stage(t);
    const config = `tick_rate = 20
      cameras = [
        { name = "eyes", targets = { tags = ["car"] }, first_person = { offset = [0, 1, -0.6] } },
        { name = "above", group = { pitch = 70 }, walls = { mode = "off" } },
      ]`;
    const entities = [
      { tags: ["car", MAGENTA], at: () => [0, 0, 0] },
      { tags: [CYAN], at: () => [0, 0, 6] },
    ];
    const slab = (y) =>
      [
        [-30, y, -30],
        [30, y, -30],
        [30, y, 30],
        [-30, y, 30],
      ].flat();
    const level = {
      vertices: [...slab(0), ...slab(4)],
      triangles: [0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7],
    };
    await show.game({ config, entities, level });
    const page = await show.console("/", SHARP);
    await reads(page, "#preview .flag", "Outside: cutaway");
    await finds(page, "#preview canvas", MAGENTA);
    await finds(page, "#program canvas", CYAN);
    assert.equal((await patch(page, "#program canvas", MAGENTA)).count, 0);
    assert.equal(await page.textContent("#program .flag"), "");
  });

  test("no monitor draws the entity that its frame hides, and the others do", async (t) => {
    const show = await stage(t);
    // Both are well behind their entities, and only the one with an aim hides it.
    const config = `tick_rate = 20
      cameras = [
        { name = "aimed", targets.ids = [1], first_person.offset = [0, 1, -5] },
        { name = "plain", targets.ids = [2], first_person.offset = [0, 1, -5] },
      ]`;
    const entities = [
      { tags: [MAGENTA], aim: [0, 0, 0, 1], at: () => [0, 0, 0] },
      { tags: [CYAN], at: () => [2, 0, 0] },
    ];
    await show.game({ config, entities });
    const page = await show.console("/", SHARP);
    for (const monitor of ["#program canvas", '.tile[data-camera="aimed"] canvas']) {
      await finds(page, monitor, CYAN);
      assert.equal((await patch(page, monitor, MAGENTA)).count, 0);
    }
    await finds(page, "#preview canvas", MAGENTA);
    await finds(page, "#preview canvas", CYAN);
  });

  test("on an upright phone, nothing overflows and the bare page loses no subject", async (t) => {
    const show = await stage(t);
    await show.game();
    const phone = {
      viewport: { width: 360, height: 640 },
      ...SHARP,
      isMobile: true,
      hasTouch: true,
    };
    const page = await show.console("/", phone);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    await page.tap("#cut");
    await reads(page, "#program .camera", "stand");
    await page.goto(`${show.server.url}/feed?feed=stand`);
    assertNear((await finds(page, "#picture", MAGENTA)).x, -0.4, 0.015, "x");
    await eventually(async () => (await page.locator("#feeds option").count()) === 4);
  });
});
