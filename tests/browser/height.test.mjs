// Entities that say how tall they are, and cameras that roll or fit their clip distances to them.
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

const SUBJECTS_LABEL = "#ffffff";
const HALF_HEIGHT = 4; // m of the picture in `sideView`
const FOV = (2 * Math.atan(HALF_HEIGHT / 20) * 180) / Math.PI; // degrees, from 20 m
const UPSIDE_DOWN = [0, 0, 1, 0];

const configOf = (camera, top = "") => `${top}\ntick_rate = 20\n[[cameras]]\nname = "a"\n${camera}`;

/** A level view with no perspective, centred 1.5 m above the feet of entity 1 at the origin. */
const sideView = (roll = 0) =>
  configOf(`targets.ids = [1]
    tripod.position = [0, 1.5, -20]
    framing.offset = [0, 1.5, 0]
    lens = { orthographic = true, fov = ${FOV}, roll = ${roll} }`);

/** m above the ground, of a patch in an unrolled `sideView`. */
const heightOf = ({ y }) => 1.5 + y * HALF_HEIGHT;

const tank = { tags: ["tank", MAGENTA], height: 3, origin_share: 0.5, at: () => [0, 1.5, 0] };

/** Runs in the page: how many pixels pass a test of their colour, and their mean y from -1 to 1. */
function tintIn(canvas, tint) {
  const { width, height } = canvas;
  const { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
  const fits = {
    ring: (r, g, b) => r > 200 && g > 160 && g < 215 && b > 70 && b < 130,
    program: (r, g, b) => r > g + 12 && r > b + 6,
  }[tint];
  let [count, y] = [0, 0];
  for (let at = 0; at < width * height; ++at) {
    if (!fits(...data.subarray(4 * at, 4 * at + 3))) continue;
    count += 1;
    y += Math.floor(at / width) + 0.5;
  }
  return { count, y: 1 - (2 * y) / count / height };
}

async function findsTint(page, selector, tint) {
  let found;
  await eventually(async () => {
    found = await page.locator(selector).evaluate(tintIn, tint);
    return found.count > 8;
  });
  return found;
}

describe("heights, rolls and clip distances", () => {
  const stage = useBrowser();

  test("a stand-in has its entity's height, and its feet where the origin share says", async (t) => {
    const show = await stage(t);
    const config = configOf(
      `targets.ids = [1]
      tripod.position = [-2000, 0, 150]
      framing.offset = [0, 1.5, 0]
      lens = { orthographic = true, fov = ${FOV} }`,
      'axes = "unreal"',
    );
    for (const [kind, usual] of Object.entries({ player: 175, tank: 115 })) {
      const entities = [
        { tags: ["white"], at: () => [0, 0, 0] },
        { tags: [kind, CYAN], at: () => [0, -300, 0] },
        { tags: [kind, MAGENTA], height: 2 * usual, origin_share: 0.5, at: () => [0, 300, usual] },
      ];
      const game = await show.game({ session: kind, config, entities });
      const page = await show.open(`/feed?session=${kind}`, {
        viewport: { width: 800, height: 450 },
      });
      const [plain, doubled] = [
        await finds(page, "#picture", CYAN),
        await finds(page, "#picture", MAGENTA),
      ];
      assertNear(doubled.count / plain.count, 4, 0.6, `the area of the doubled ${kind}`);
      assertNear(heightOf(doubled), 2 * heightOf(plain), 0.1, `the middle of the doubled ${kind}`);
      await page.close();
      game.close();
    }
  });

  test("a ball rests on an origin at its foot, and a box stays centred on its own", async (t) => {
    const show = await stage(t);
    const entities = [
      { tags: ["ball", MAGENTA], height: 2, at: () => [0, 0, 0] },
      { tags: ["ball", CYAN], radius: 0.3, at: () => [3, 2.5, 0] },
      // It reaches from 2 m to 3 m, and so hides the small ball.
      { box: { x: 1, y: 1, z: 1 }, height: 6, at: () => [3, 2.5, -3] },
    ];
    const game = await show.game({ config: sideView(), entities });
    const page = await show.open("/feed", SMALL);
    const ball = await finds(page, "#picture", MAGENTA);
    assertNear(heightOf(ball), 1, 0.1, "the ball's middle");
    assertNear(
      ball.count / (Math.PI * (135 / HALF_HEIGHT) ** 2),
      1,
      0.15,
      "its area, in 1 m discs",
    );
    assert.equal((await patch(page, "#picture", CYAN)).count, 0);
    game.send({ spawn: { id: 3, box: { x: 0.1, y: 0.1, z: 0.1 }, height: 6 } });
    await finds(page, "#picture", CYAN);
  });

  test("at any roll, the picture turns and a name stands above its entity", async (t) => {
    const show = await stage(t);
    const entities = [
      { ...tank, name: "tank" },
      { tags: ["ball", CYAN], radius: 0.3, at: () => [0, 4.5, 0] },
    ];
    // The roll, where the ball shows from the middle in m, and half of the tank's upward extent.
    for (const [roll, right, up, half] of [
      [0, 0, 3, 1.5],
      [90, 3, 0, 1.96],
      [180, 0, -3, 1.5],
    ]) {
      const game = await show.game({ session: `roll${roll}`, config: sideView(roll), entities });
      const page = await show.open(`/feed?session=roll${roll}`, SMALL);
      const { x, y } = await finds(page, "#picture", CYAN);
      assertNear(x * HALF_HEIGHT * (16 / 9), right, 0.1, `the ball's right at ${roll}°`);
      assertNear(y * HALF_HEIGHT, up, 0.1, `the ball's up at ${roll}°`);
      const label = await finds(page, "#picture", SUBJECTS_LABEL);
      assertNear(label.y * HALF_HEIGHT, half + 0.6, 0.2, `the label's up at ${roll}°`);
      await page.close();
      game.close();
    }
  });

  test("the ring of the guides is on the framed point, measured from the feet", async (t) => {
    const show = await stage(t);
    for (const [up, rotation] of [["world"], ["subject", UPSIDE_DOWN]]) {
      const config = configOf(`up = "${up}"
        targets.ids = [1]
        chase.distance = 15
        framing = { offset = [0, 2.5, 0], screen = [0, 0.3] }`);
      const game = await show.game({ session: up, config, entities: [{ ...tank, rotation }] });
      const page = await show.console(`/?session=${up}`, SHARP);
      const ring = await findsTint(page, "#preview canvas", "ring");
      assertNear(ring.y, 0.3, 0.02, `the ring's y with the ${up}'s up`);
      await page.close();
      game.close();
    }
  });

  test("a camera in a giant's head, even upside down, sees past its body", async (t) => {
    const show = await stage(t);
    const config = configOf("targets.ids = [1]\nfirst_person.offset = [0, 8, -1.3]");
    const entities = [
      { tags: [MAGENTA], height: 10, rotation: UPSIDE_DOWN, at: () => [0, 20, 0] },
      { tags: ["ball", CYAN], radius: 2, at: () => [0, 12, 20] },
    ];
    await show.game({ config, entities });
    const page = await show.open("/feed", SMALL);
    await finds(page, "#picture", CYAN);
    assert.equal((await patch(page, "#picture", MAGENTA)).count, 0);
  });

  test("each picture is clipped at its own frame's distances", async (t) => {
    const show = await stage(t);
    const config = configOf(`targets.ids = [1]
      tripod.position = [0, 0, 0]
      framing = { offset = [0, 0, 0], half_life = 0 }`);
    // At first 6 cm away and then 20 km, both outside the default clip distances.
    let distance = 0.06;
    const ball = () => ({ tags: ["ball", MAGENTA], height: distance / 3 });
    const game = await show.game({ config, entities: [{ ...ball(), at: () => [0, 0, distance] }] });
    const frames = await show.watch("a");
    const page = await show.open("/feed", SMALL);
    await finds(page, "#picture", MAGENTA, ({ count }) => count > 2000);
    distance = 20000;
    game.send({ spawn: { id: 1, ...ball(), tags: ["ball", CYAN] } });
    await eventually(() => frames.a.far_clip > distance);
    await finds(page, "#picture", CYAN, ({ count }) => count > 2000);
  });

  test("on the map, a large entity is drawn and picked at its size", async (t) => {
    const show = await stage(t);
    const config = configOf('targets.names = ["ann"]\nfollow = {}');
    const entities = [
      { name: "ann", tags: ["white"], at: () => [-8, 0, 0] },
      { tags: ["tank", CYAN], height: 5, origin_share: 0.5, at: () => [8, 2.5, 0] },
    ];
    await show.game({ config, entities });
    const frames = await show.watch("a");
    const page = await show.console("/", SHARP);
    const spot = await finds(page, "#map canvas", CYAN, ({ count }) => count > 500);
    const { x, y, width, height } = await page.locator("#map canvas").boundingBox();
    // Further from its origin than a plain entity can be clicked.
    await page.mouse.click(x + ((1 + spot.x) * width) / 2, y + ((1 - spot.y) * height) / 2 - 22);
    await eventually(() => frames.a.subject === "2");
    await reads(page, "#map-readout", "#2: x 8.0, y 2.5, z 0.0 m");
  });

  test("on the map, a camera on its side has a narrower view", async (t) => {
    const show = await stage(t);
    const areas = [];
    for (const roll of [0, 90]) {
      const config = configOf(`follow = {}\nlens = { fov = 30, roll = ${roll} }`);
      const entities = [{ tags: [CYAN], at: () => [0, 0, 0] }];
      const game = await show.game({ session: `roll${roll}`, config, entities });
      const page = await show.console(`/?session=roll${roll}`, SHARP);
      areas.push((await findsTint(page, "#map canvas", "program")).count);
      await page.close();
      game.close();
    }
    assertNear(areas[1] / areas[0], 30 / 51, 0.12, "the share of the level camera's area");
  });
});
