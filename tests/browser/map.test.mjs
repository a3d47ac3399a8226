import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { eventually } from "../typescript/harness.mjs";
import { enter, serverHas } from "./editing.mjs";
import { CONFIG, ENTITIES, preview, reads, useBrowser } from "./fixture.mjs";

const listed = (page) => page.locator("#follow option").allTextContents();

describe("the map's controls", () => {
  const stage = useBrowser();

  test("it says that a camera follows someone only when it does", async (t) => {
    const show = await stage(t);
    const config = `${CONFIG}
      [[cameras]]
      name = "hand"
      tripod = { position = [0, 5, -9], look_at = [0, 0, 0] }
      [[cameras]]
      name = "intro"
      path = { keys = [{ time = 0, position = [0, 5, -9] }] }`;
    await show.game({ config });
    const page = await show.console();
    await page.selectOption("#follow", { label: "bo" });
    const answers = async (words) => {
      await page.click("#follow-go");
      await reads(page, "#toasts", words);
      assert.doesNotMatch(await page.textContent("#toasts"), /follows bo/);
    };
    await preview(page, "hand");
    await answers(/hand is panned by hand/);
    await preview(page, "intro");
    await answers(/intro looks as its keys say/);
    assert.equal((await show.camera("hand")).targets, undefined);

    await preview(page, "behind");
    await enter(page, "#setting-follow-distance", "-3");
    await reads(page, ".form .problem", /-3/);
    await answers(/behind has a refused value/);
    await page.click("#camera-undo");
    await page.locator(".form .problem").waitFor({ state: "detached" });
    await page.click("#follow-go");
    await reads(page, "#toasts", /behind follows bo/);
    await serverHas(show, "behind", ({ targets }) => `${targets.names}` === "bo");
  });

  test("the search finds any of a crowd, by name, tag or id", async (t) => {
    const show = await stage(t);
    const crowd = Array.from({ length: 300 }, (_, nth) => ({
      name: nth < 299 ? `bot${nth}` : "Zoë C",
      tags: nth === 7 ? ["keeper"] : [],
      at: () => [nth, 0, 500],
    }));
    await show.game({ entities: [...ENTITIES, ...crowd] });
    const frames = await show.watch("program", "behind");
    const page = await show.console();
    await preview(page, "behind");
    const finds = async (text, names) => {
      await page.fill("#follow-search", text);
      await eventually(async () => `${await listed(page)}` === names);
    };
    await finds("KEEP", "bot7");
    await finds("#302", "Zoë C");
    await finds("nobody", "No match");
    assert.ok(await page.isDisabled("#follow-go"));
    await page.fill("#follow-search", "");
    await page.keyboard.type("oë c");
    await page.keyboard.press("Enter");
    await eventually(() => frames.behind.subject_name === "Zoë C");
    assert.notEqual(frames.program.control, "CONTROL_TAKEN", "letters in the search are no keys");
  });

  test("the chosen entity stays chosen while it is absent", async (t) => {
    const show = await stage(t);
    const game = await show.game();
    const page = await show.console();
    await page.selectOption("#follow", { label: "bo" });
    game.despawn(2);
    game.send({ spawn: { id: 1, name: "al" } });
    await eventually(async () => (await listed(page)).includes("al"));
    assert.equal(await page.textContent("#follow option:checked"), "bo");
  });

  test("no button covers the map, on a desk or on a phone", async (t) => {
    const show = await stage(t);
    await show.game();
    const page = await show.console();
    for (const width of [1280, 360]) {
      await page.setViewportSize({ width, height: 800 });
      const map = await page.locator("#map canvas").boundingBox();
      for (const id of ["map-in", "map-out", "map-fit", "follow-go"]) {
        const { x, y, ...size } = await page.locator(`#${id}`).boundingBox();
        assert.ok(y >= map.y + map.height || y + size.height <= map.y, `${id} is over the map`);
        assert.ok(x + size.width <= map.x + map.width, `${id} is cut off at ${width} px`);
      }
    }
  });
});
