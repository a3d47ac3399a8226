import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { addCamera, boxShows, enter, serverHas } from "./editing.mjs";
import { preview, reads, useBrowser } from "./fixture.mjs";

const [DISTANCE, HEIGHT] = ["#setting-follow-distance", "#setting-follow-height"];

describe("two operators who edit cameras", () => {
  const stage = useBrowser();

  /** Both have the form of `behind`, and `free` is on air. */
  async function twoConsoles(t) {
    const show = await stage(t);
    await show.game();
    await show.command("take", { camera: "free" });
    const [a, b] = [await show.console(), await show.console()];
    await preview(a, "behind");
    await reads(b, "#settings-name", "behind");
    const follow = (accept) => serverHas(show, "behind", (camera) => accept(camera.follow));
    return { show, a, b, follow };
  }

  test("an undo, an edit and a correction each leave the other's settings alone", async (t) => {
    const { a, b, follow } = await twoConsoles(t);
    await enter(a, DISTANCE, "6");
    await enter(b, HEIGHT, "7");
    await follow(({ distance, height }) => distance === 6 && height === 7);
    await a.click("#camera-undo");
    assert.equal((await follow(({ distance }) => distance === 10)).follow.height, 7);

    await a.fill(DISTANCE, "4");
    await enter(b, HEIGHT, "8");
    await follow(({ height }) => height === 8);
    await a.press(DISTANCE, "Enter");
    assert.equal((await follow(({ distance }) => distance === 4)).follow.height, 8);

    await enter(a, DISTANCE, "-3");
    await reads(a, ".form .problem", /-3/);
    await enter(b, HEIGHT, "9");
    await boxShows(a, HEIGHT, "9");
    await enter(a, DISTANCE, "3");
    assert.equal((await follow(({ distance }) => distance === 3)).follow.height, 9);
  });

  test("one whose edit or undo meets the other's change is told, and that stands", async (t) => {
    const { show, a, b, follow } = await twoConsoles(t);
    await a.fill(DISTANCE, "4");
    await enter(b, DISTANCE, "7");
    await follow(({ distance }) => distance === 7);
    await a.press(DISTANCE, "Enter");
    await reads(a, "#toasts", /Not applied: someone else has changed follow.distance of behind/);
    await boxShows(a, DISTANCE, "7");

    await enter(a, DISTANCE, "5");
    await boxShows(b, DISTANCE, "5");
    await b.click("#camera-undo");
    await reads(b, "#toasts", /Not undone: someone else has changed follow.distance of behind/);
    assert.equal((await show.camera("behind")).follow.distance, 5);

    // A key that the old rig left out must not bring that rig back.
    await a.fill("#setting-follow-min_yaw", "-5");
    await b.selectOption("#rig", "orbit");
    await reads(a, "#rig option:checked", "orbit");
    await a.keyboard.press("Enter");
    await reads(a, "#toasts", /Not applied: someone else has changed the rig of behind/);
    assert.ok((await show.camera("behind")).orbit);
  });

  test("an undo neither brings back what the other removed, nor removes their work", async (t) => {
    const { show, a, b, follow } = await twoConsoles(t);
    await enter(a, DISTANCE, "6");
    await follow(({ distance }) => distance === 6);
    await b.click("#camera-remove");
    await reads(a, "#settings-note", /behind has been removed/);
    await a.click("#camera-undo");
    await reads(a, "#toasts", /Not undone: behind has been removed/);
    assert.equal(await show.camera("behind"), undefined);

    await addCamera(a, "extra", "follow");
    await reads(b, "#settings-name", "extra");
    await enter(b, DISTANCE, "2");
    await boxShows(a, DISTANCE, "2");
    await a.click("#camera-undo");
    await reads(a, "#toasts", /Not undone: someone else has changed extra/);
    assert.equal((await show.camera("extra")).follow.distance, 2);
  });

  test("a half-typed number stays with its camera and box, whatever the other does", async (t) => {
    const { show, a, b, follow } = await twoConsoles(t);
    const free = await show.camera("free");
    await a.fill(DISTANCE, "1");
    await b.click('[data-path="confine"] > summary');
    await b.getByText("Add confine").click();
    await serverHas(show, "behind", ({ confine }) => confine);
    await preview(b, "free");
    await reads(a, "#settings-note", /stays with behind/);
    assert.equal(await a.textContent("#settings-name"), "behind");
    await a.keyboard.type("5");
    await a.keyboard.press("Enter");
    await follow(({ distance }) => distance === 15);
    await a.keyboard.press("ArrowUp");
    await follow(({ distance }) => distance === 15.1);
    assert.deepEqual(await show.camera("free"), free);
    await a.keyboard.press("Escape");
    await reads(a, "#settings-name", "free");
  });
});
