// What the browser tests share: a server, a small match, a page on it, and a look at its pixels.
import assert from "node:assert/strict";
import { after, before } from "node:test";
import { eventually, startServer } from "../typescript/harness.mjs";
import { launch, openPage } from "./browser.mjs";
import { startGame, startWatcher } from "./game.mjs";

export const MAGENTA = "#ff00ff";
export const CYAN = "#00ffff";

export const SHARP = { deviceScaleFactor: 1 };
export const SMALL = { viewport: { width: 480, height: 270 } };

export const CONFIG = `
tick_rate = 20
replay_window = 300

[[cameras]]
name = "behind"
targets = { names = ["ann"] }
follow = { distance = 10 }

[[cameras]]
name = "stand"
targets = { names = ["ann"] }
lens = { fov = 30 }
tripod = { position = [0, 4, -20] }
framing = { screen = [-0.4, 0.3], half_life = 0 }

[[cameras]]
name = "free"
fly = { position = [0, 2, -15] }
`;

export const DIRECTED = '[[outputs]]\nname = "program"\ndirector = {}';

export const ENTITIES = [
  { name: "ann", tags: ["ball", MAGENTA], radius: 0.6, at: (t) => [4 * Math.sin(t), 1, 0] },
  { name: "bo", tags: ["player", CYAN], at: () => [9, 0, 8] },
];

/** Call it inside `describe`. Returns a function that sets the stage for one test. */
export function useBrowser() {
  let browser;
  before(async () => {
    browser = await launch();
  });
  after(() => browser.close());

  return async function stage(t, serverOptions) {
    const [pages, links] = [[], []];
    const show = {
      server: await startServer(serverOptions),
      async game(options) {
        const match = { session: "match", config: CONFIG, entities: ENTITIES, ...options };
        links.push(await startGame(show.server, match));
        return links.at(-1);
      },
      async watch(...feeds) {
        links.push(await startWatcher(show.server, "match", feeds));
        return links.at(-1).frames;
      },
      async open(path, options) {
        pages.push(await openPage(browser, new URL(path, show.server.url).href, options));
        return pages.at(-1);
      },
      /** The console, once it is ready. Unless `SHARP`, it has a quarter of the pixels to draw. */
      async console(path = "/", options = undefined) {
        const page = await show.open(path, { deviceScaleFactor: 0.5, ...options });
        await page.locator(".tile[aria-pressed=true]").waitFor();
        return page;
      },
      async command(name, fields) {
        const request = { method: "POST", body: JSON.stringify(fields) };
        const answer = await fetch(`${show.server.url}/v1/sessions/match/${name}`, request);
        assert.ok(answer.ok, await answer.text());
      },
      async camera(name) {
        const config = await (await fetch(`${show.server.url}/v1/sessions/match/config`)).json();
        return config.cameras.find((camera) => camera.name === name);
      },
    };
    t.after(async () => {
      for (const page of pages) await page.context().close();
      for (const link of links) link.close();
      await show.server.stop();
      assert.deepEqual(
        pages.flatMap((page) => page.faults),
        [],
      );
    });
    return show;
  };
}

/** Waits until an element's text is, or matches, what is wanted. */
export async function reads(page, selector, wanted) {
  let text;
  await eventually(
    async () => {
      text = await page.locator(selector).first().textContent();
      return wanted instanceof RegExp ? wanted.test(text) : text === wanted;
    },
    () => `${selector} to read ${wanted}, and not "${text}"`,
  );
}

export async function preview(page, camera) {
  await page.locator(`.tile[data-camera="${camera}"]`).click();
  await reads(page, "#settings-name", camera.replace(/-\d+$/, ""));
}

/** Runs in the page: the count and the middle of the pixels of a colour, from -1 to 1 and y up. */
export function patchIn(source, colour) {
  const width = source.videoWidth ?? source.width;
  const height = source.videoHeight ?? source.height;
  const context = new OffscreenCanvas(width, height).getContext("2d");
  context.drawImage(source, 0, 0);
  const { data } = context.getImageData(0, 0, width, height);
  const lit = [1, 3, 5].map((at) => colour[at] === "f");
  const white = lit.every(Boolean);
  const fits = (value, channel) => (lit[channel] ? value > (white ? 240 : 110) : value < 45);
  let [count, x, y] = [0, 0, 0];
  for (let at = 0; at < width * height; ++at) {
    if (!fits(data[4 * at], 0) || !fits(data[4 * at + 1], 1) || !fits(data[4 * at + 2], 2))
      continue;
    count += 1;
    x += (at % width) + 0.5;
    y += Math.floor(at / width) + 0.5;
  }
  return { count, x: (2 * x) / count / width - 1, y: 1 - (2 * y) / count / height };
}

export const patch = (page, selector, colour) => page.locator(selector).evaluate(patchIn, colour);

/** Waits for a patch of a colour that `accept` takes. */
export async function finds(page, selector, colour, accept = ({ count }) => count > 20) {
  let found;
  await eventually(
    async () => {
      found = await patch(page, selector, colour);
      return accept(found);
    },
    () => `${colour} in ${selector} to pass ${accept}: ${JSON.stringify(found)}`,
  );
  return found;
}

export function assertNear(actual, expected, within, what) {
  assert.ok(Math.abs(actual - expected) <= within, `${what} is ${actual}, and not ${expected}`);
}
