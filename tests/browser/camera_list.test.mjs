import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { eventually } from "../typescript/harness.mjs";
import { addCamera, enter, serverHas } from "./editing.mjs";
import { assertNear, CONFIG, preview, reads, useBrowser } from "./fixture.mjs";

const tiles = (page) =>
  page.locator(".tile").evaluateAll((all) => all.map((tile) => tile.dataset.camera).join());

describe("adding and removing cameras", () => {
  const stage = useBrowser();

  test("undo after New takes the new camera away, and changes no other", async (t) => {
    const show = await stage(t);
    await show.game();
    const page = await show.console();
    await preview(page, "behind");
    await enter(page, "#setting-follow-distance", "6");
    await addCamera(page, "extra", "orbit");
    await page.click("#camera-undo");
    await serverHas(show, "extra", (camera) => !camera);
    assert.equal((await show.camera("behind")).follow.distance, 6);
  });

  test("two clicks on Remove take one camera, and undo gives it its key again", async (t) => {
    const show = await stage(t);
    await show.game({ config: `${CONFIG}\n[[cameras]]\nname = "last"\norbit = {}` });
    await show.command("take", { camera: "last" });
    const page = await show.console();
    await preview(page, "stand");
    const { x, y } = await page.locator("#camera-remove").boundingBox();
    await page.mouse.click(x + 5, y + 5);
    await reads(page, "#settings-name", /^(behind|free)$/);
    await page.mouse.click(x + 5, y + 5);
    await page.keyboard.press("Enter");

    // Commands go in order, so a second removal would be the step that this takes back.
    await page.click("#camera-undo");
    await reads(page, "#toasts", /Brought stand back/);
    await eventually(async () => (await tiles(page)) === "behind,stand,free,last");
    await page.keyboard.press("2");
    await reads(page, "#settings-name", "stand");
    assert.ok(await page.isEnabled("#camera-remove"));
    assert.equal(await tiles(await show.console()), "behind,stand,free,last");
  });

  for (const [axes, position, lookAt] of [
    ["unity", [30, 12, -20], [0, 1, 5]],
    ["unreal", [3000, -2000, 1200], [0, 500, 100]],
  ]) {
    test(`a new fly or path camera starts on preview's view, in ${axes} axes`, async (t) => {
      const show = await stage(t);
      const config = `
        axes = "${axes}"
        tick_rate = 20
        [[cameras]]
        name = "stand"
        lens = { fov = 35 }
        tripod = { position = [${position}], look_at = [${lookAt}] }`;
      await show.game({ config });
      const { stand } = await show.watch("stand");
      const page = await show.console();
      const hasView = async (camera) => {
        const frame = (await show.watch(camera))[camera];
        for (const axis of "xyz")
          assertNear(frame.position[axis], stand.position[axis], 0.01, `${camera}'s ${axis}`);
        const part = (axis) => (frame.rotation[axis] ?? 0) * (stand.rotation[axis] ?? 0);
        const alike = Math.abs([..."xyzw"].reduce((sum, axis) => sum + part(axis), 0));
        assertNear(alike, 1, 1e-5, `how alike ${camera}'s rotation is`);
        assert.equal((await show.camera(camera)).lens.fov, 35);
      };
      for (const rig of ["fly", "path"]) {
        await preview(page, "stand");
        await addCamera(page, `new_${rig}`, rig);
        await hasView(`new_${rig}`);
      }
      await page.selectOption("#rig", "fly");
      await serverHas(show, "new_path", ({ fly }) => fly);
      await hasView("new_path");
    });
  }
});
