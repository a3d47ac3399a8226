// Makes docs/pictures from the demo's simulated race: the console, and the view through each rig.
import assert from "node:assert/strict";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { eventually, ROOT } from "../typescript/harness.mjs";
import { launch, openPage, startDemo } from "./browser.mjs";

const FOLDER = join(ROOT, "docs/pictures");
const CONSOLE_AT = 35; // s into the race, by when the timeline has filled
const [RIGS_FROM, RIGS_APART] = [43, 3]; // s; chosen so that no tower hides a subject

/** Chromium does the encoding. */
async function save(page, name, png, quality) {
  const encode = async ([png, quality]) => {
    const image = Object.assign(new Image(), { src: `data:image/png;base64,${png}` });
    await image.decode();
    const canvas = document.createElement("canvas");
    Object.assign(canvas, { width: image.width, height: image.height });
    canvas.getContext("2d").drawImage(image, 0, 0);
    return canvas.toDataURL("image/webp", quality).split(",")[1];
  };
  const webp = Buffer.from(
    await page.evaluate(encode, [png.toString("base64"), quality]),
    "base64",
  );
  await writeFile(join(FOLDER, `${name}.webp`), webp);
  console.log(`docs/pictures/${name}.webp, ${Math.round(webp.length / 1024)} KiB`);
}

const statusOf = async (demo) => (await fetch(`${demo.url}/v1/sessions/demo`)).json();

async function pictureConsole(browser, demo) {
  const viewport = { width: 1440, height: 900 };
  const page = await openPage(browser, `${demo.url}/?quality=full`, { viewport });
  await page.locator('.tile[data-camera="trackside"]').click();
  await eventually(async () => {
    await page.waitForTimeout(200);
    const { time_us } = await statusOf(demo);
    const live = (await page.textContent("#state")) === "Live";
    return time_us > CONSOLE_AT * 1e6 && live;
  });
  // These rates are of the machine that takes the picture, which draws in software.
  await page.locator("#health div", { hasText: /Ping|Ticks|Drawn/ }).evaluateAll((rates) => {
    for (const rate of rates) rate.hidden = true;
  });
  await save(page, "console", await page.screenshot(), 0.86);
  assert.deepEqual(page.faults, []);
  await page.context().close();
}

/** Live, each at a time of its own, since a replay would give a rig foresight that it lacks. */
async function pictureRigs(browser, demo) {
  const address = `${demo.url}/feed?feed=preview&quality=full&clean`;
  const page = await openPage(browser, address, { viewport: { width: 480, height: 270 } });
  await page.waitForFunction(() => document.querySelector("canvas").width === 480);
  let due = RIGS_FROM;
  for (const { name, rig } of (await statusOf(demo)).cameras) {
    const request = { method: "POST", body: JSON.stringify({ output: "preview", camera: name }) };
    const answer = await fetch(`${demo.url}/v1/sessions/demo/take`, request);
    assert.ok(answer.ok, await answer.text());
    const seconds = (await statusOf(demo)).time_us / 1e6;
    await page.waitForTimeout(1000 * Math.max(1, due - seconds));
    await save(page, rig, await page.screenshot(), 0.8);
    due += RIGS_APART;
  }
  assert.deepEqual(page.faults, []);
}

await mkdir(FOLDER, { recursive: true });
const browser = await launch();
const demo = await startDemo();
try {
  await pictureConsole(browser, demo);
  await pictureRigs(browser, demo);
} finally {
  await browser.close();
  await demo.stop();
}
