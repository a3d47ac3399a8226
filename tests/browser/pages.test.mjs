import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { describe, test } from "node:test";
import { eventually, startServer } from "../typescript/harness.mjs";
import { IN_FIREFOX, NEEDS_TOUCH, startDemo } from "./browser.mjs";
import {
  assertNear,
  CONFIG,
  finds,
  MAGENTA,
  patchIn,
  reads,
  SHARP,
  SMALL,
  useBrowser,
} from "./fixture.mjs";

/** A handle on a video element that has played a saved file. */
async function playedToItsEnd(page, download) {
  const bytes = (await readFile(await download.path())).toString("base64");
  return page.evaluateHandle(async (bytes) => {
    const video = document.createElement("video");
    video.muted = true;
    video.src = URL.createObjectURL(
      new Blob([Uint8Array.from(atob(bytes), (c) => c.charCodeAt(0))]),
    );
    await video.play();
    await new Promise((resolve) => video.addEventListener("ended", resolve));
    return video;
  }, bytes);
}

describe("the other pages", () => {
  const stage = useBrowser();

  test("the demo's address shows a directed race", async (t) => {
    const show = await stage(t);
    const demo = await startDemo();
    t.after(() => demo.kill());
    const page = await show.console(demo.url, SHARP);
    await reads(page, "#control", /director is choosing/);
    await finds(page, "#program canvas", "#ffffff"); // the subject's label
    assert.equal(await page.locator(".tile").count(), await page.locator("#rig option").count());
  });

  test("the bare page saves what it shows as a video", async (t) => {
    const show = await stage(t);
    await show.game();
    const page = await show.open("/feed?feed=stand", SMALL);
    await finds(page, "#picture", MAGENTA);
    await page.click("#record");
    await reads(page, "#record", /^Save 00:(0[2-9]|[1-5])/);
    const [download] = await Promise.all([page.waitForEvent("download"), page.click("#record")]);
    assert.match(download.suggestedFilename(), /^match-stand-[\dT-]+\.(mp4|webm)$/);

    const video = await playedToItsEnd(page, download);
    const [width, seconds] = await video.evaluate((video) => [video.videoWidth, video.duration]);
    assert.equal(width, 480);
    assert.ok(seconds > 0.5 && seconds < 120, `it lasts ${seconds} s`);
    const { x, y } = await video.evaluate(patchIn, MAGENTA);
    assertNear(x, -0.4, 0.03, "x");
    assertNear(y, 0.3, 0.03, "y");
  });

  test("a recording and its timer stand still while there is no picture", async (t) => {
    const show = await stage(t);
    const game = await show.game();
    const page = await show.open("/feed?feed=stand", SMALL);
    await finds(page, "#picture", MAGENTA);
    await page.click("#record");
    await reads(page, "#record", /^Save 00:(0[1-9]|[1-5])/);
    await show.server.kill();
    await reads(page, "#flag", /Recording waits/);
    const stoppedAt = await page.textContent("#record");

    const outageEnds = game.seconds() + 4;
    await eventually(() => game.seconds() > outageEnds);
    assert.equal(await page.textContent("#record"), stoppedAt);
    show.server = await startServer({ http: show.server.http });
    await show.game();
    await eventually(async () => (await page.textContent("#record")) !== stoppedAt);

    const timed = Number((await page.textContent("#record")).slice(-2));
    const [download] = await Promise.all([page.waitForEvent("download"), page.click("#record")]);
    const video = await playedToItsEnd(page, download);
    const seconds = await video.evaluate(({ duration }) => duration);
    assert.ok(seconds < timed + 3, `it lasts ${seconds} s, of which ${timed} were timed`);
  });

  test(
    "on a phone, the first tap only shows the controls, and they fit",
    NEEDS_TOUCH,
    async (t) => {
      const show = await stage(t);
      const name = "a_camera_with_a_very_long_name_".repeat(2);
      await show.game({ config: CONFIG.replace('"stand"', `"${name}"`) });
      const phone = { viewport: { width: 360, height: 640 }, isMobile: true, hasTouch: true };
      const page = await show.open(`/feed?feed=${name}`, phone);
      await finds(page, "#picture", MAGENTA);
      for (const id of ["feeds", "record", "fullscreen"]) {
        const { x, width } = await page.locator(`#${id}`).boundingBox();
        assert.ok(x >= 0 && x + width <= 360 && width > 50, `${id} is ${width} px wide, at ${x}`);
      }
      await page.evaluate(() => {
        window.presses = 0;
        document.querySelector("#record").addEventListener("click", () => ++window.presses);
      });
      const { x, y } = await page.locator("#record").boundingBox();
      const opacity = () => page.locator("#controls").evaluate((e) => getComputedStyle(e).opacity);
      await page.touchscreen.tap(x + 20, y + 15);
      await eventually(async () => (await opacity()) === "1");
      assert.equal(await page.evaluate(() => window.presses), 0);
      await page.touchscreen.tap(x + 20, y + 15);
      await reads(page, "#record", /^Save/);
    },
  );

  test("a clean page for the crew shows the picture alone, ahead of the public", async (t) => {
    const show = await stage(t);
    const game = await show.game({ config: `public_delay = 600\n${CONFIG}` });
    const page = await show.open("/feed?session=match&role=crew&clean", SMALL);
    await finds(page, "#picture", MAGENTA);
    game.end();
    await reads(page, "#notice-title", "Session ended");
    assert.equal((await page.innerText("body")).trim(), "");
    await finds(page, "#picture", MAGENTA);
    await page.goto(`${show.server.url}/feed?session=match`);
    await reads(page, "#notice-title", "No session yet");
  });

  test("the bare page takes a rate and a batch, and names a wrong one", async (t) => {
    const show = await stage(t);
    await show.game();
    const page = await show.open("/feed?feed=stand&max_rate=5&batch=0.2", SMALL);
    await finds(page, "#picture", MAGENTA);
    await page.goto(`${show.server.url}/feed?feed=stand&batch=9`);
    await reads(page, "#notice", /Batch is 9; use 0 to 0\.5 seconds/);
  });

  test("a spectator who may not see entities is told so", async (t) => {
    const show = await stage(t);
    await show.game({ config: `spectator_entities = false\n${CONFIG}` });
    const page = await show.open("/feed", SMALL);
    await reads(page, "#flag", /hidden from spectators/);
    await page.locator("#notice").waitFor({ state: "hidden" });
    await page.goto(`${show.server.url}/overlay`);
    await reads(page, "#subject", "ann");
  });

  test("the overlay names the subject over nothing, and marks a replay", async (t) => {
    const show = await stage(t);
    const game = await show.game();
    const page = await show.open("/overlay", SMALL);
    await reads(page, "#subject", "ann");
    game.send({ retarget: { camera: "behind", targets: { names: ["bo"] } } });
    await reads(page, "#subject", "bo");
    const stripe = (element) => getComputedStyle(element).borderLeftColor;
    assert.equal(await page.locator("#subject").evaluate(stripe), "rgb(0, 255, 255)");
    // Firefox takes no screenshot with a transparent background.
    if (!IN_FIREFOX) {
      const png = (await page.screenshot({ omitBackground: true })).toString("base64");
      const covered = await page.evaluate(async (png) => {
        const image = Object.assign(new Image(), { src: `data:image/png;base64,${png}` });
        await image.decode();
        const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
        context.drawImage(image, 0, 0);
        const { data } = context.getImageData(0, 0, image.width, image.height);
        return data.filter((value, at) => at % 4 === 3 && value > 0).length / (data.length / 4);
      }, png);
      assert.ok(covered > 0.001 && covered < 0.05, `it covers ${covered} of the frame`);
    }

    await show.command("replay", { back: 0.05, speed: 0 });
    await page.locator("#replay").waitFor();
    game.end();
    await page.locator("#subject").waitFor({ state: "hidden" });
  });
});
