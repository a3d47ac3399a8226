// What the tests of the settings form share.
import { readFile } from "node:fs/promises";
import { eventually } from "../typescript/harness.mjs";

export async function enter(page, selector, text) {
  await page.fill(selector, text);
  await page.press(selector, "Enter");
}

/** Waits until the server's settings of a camera, or the lack of one, pass `accept`. */
export async function serverHas(show, name, accept) {
  let camera;
  await eventually(
    async () => {
      camera = await show.camera(name);
      return accept(camera);
    },
    () => `${name} to pass ${accept}: ${JSON.stringify(camera)}`,
  );
  return camera;
}

export async function boxShows(page, selector, text) {
  await eventually(
    async () => (await page.inputValue(selector)) === text,
    () => `${selector} to show "${text}"`,
  );
}

export async function addCamera(page, name, rig) {
  await page.click("#camera-new");
  await page.selectOption("#new-rig", rig);
  await enter(page, "#new-name", name);
  await page.locator(`.tile[data-camera="${name}"][aria-pressed=true]`).waitFor();
}

/** The text of the file that a press on a button saves. */
export async function savedBy(page, selector) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(selector)]);
  return readFile(await download.path(), "utf8");
}
