import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { eventually } from "../typescript/harness.mjs";
import { CYAN, finds, MAGENTA, patch, reads, SHARP, useBrowser } from "./fixture.mjs";

const CONFIG = `
tick_rate = 20
delay = 8
replay_window = 120
cameras = [{ name = "wide", group = {} }]
outputs = [
  { name = "program", director.targets.names = ["ann", "al"] },
  { name = "inset", director = { complements = "program", targets.names = ["bo", "bea"] } },
]`;
// Program films the magenta fight. The inset films the cyan one, which is far overhead so that no
// picture of either has the other on its horizon.
const ENTITIES = [
  { name: "ann", tags: ["player", MAGENTA], at: () => [0, 0, 0] },
  { name: "al", tags: ["player", MAGENTA], at: () => [3, 0, 1] },
  { name: "bo", tags: ["player", CYAN], at: () => [0, 5000, 0] },
  { name: "bea", tags: ["player", CYAN], at: () => [3, 5000, 1] },
];
const KILL_EVERY = 1500; // ms, so often that the inset stays up
const MEDIUM = { viewport: { width: 640, height: 360 } };

const inTheCorner = ({ count, x, y }) => count > 10 && x > 0.25 && y < -0.25;
const inTheMiddle = ({ count, x, y }) => count > 20 && !(x > 0.25 && y < -0.25);
const absent = ({ count }) => count === 0;

/** Has kills in both fights at once, until the function that it returns is called. */
function fight(t, game) {
  const timer = setInterval(() => {
    for (const subject of [1, 3]) {
      game.send({ event: { kind: "kill", subject, object: subject + 1, importance: 1 } });
    }
  }, KILL_EVERY);
  t.after(() => clearInterval(timer));
  return () => clearInterval(timer);
}

const describes = (page, selector, wanted) =>
  eventually(async () => wanted.test(await page.getAttribute(selector, "aria-description")));

/** Runs in the page before its scripts: keeps the bytes that it sends, as text. */
function keepSent() {
  const { send } = WebSocket.prototype;
  window.sent = "";
  WebSocket.prototype.send = function (bytes) {
    window.sent += new TextDecoder().decode(bytes);
    send.call(this, bytes);
  };
}

describe("an inset", () => {
  const stage = useBrowser();

  test("is up on the bare page while it is worth showing, except in a replay", async (t) => {
    const show = await stage(t);
    const game = await show.game({ config: CONFIG, entities: ENTITIES });
    const stopFighting = fight(t, game);
    const page = await show.open("/feed?clean", MEDIUM);
    await finds(page, "#picture", CYAN, inTheCorner);
    await finds(page, "#picture", MAGENTA, inTheMiddle);
    await describes(page, "#picture", /^Inset: (bo|bea)$/);

    await show.command("replay", { back: 0.5, speed: 0, subject: 1 });
    await finds(page, "#picture", CYAN, absent);
    await show.command("stop_replay", {});
    await finds(page, "#picture", CYAN, inTheCorner);

    stopFighting();
    await describes(page, "#picture", /^$/);
    assert.equal((await patch(page, "#picture", CYAN)).count, 0);
  });

  test("can be turned off, chosen or watched alone by the page's address", async (t) => {
    const show = await stage(t);
    fight(t, await show.game({ config: CONFIG, entities: ENTITIES }));
    const page = await show.open("/feed?feed=inset", { ...MEDIUM, prepare: keepSent });
    await finds(page, "#picture", CYAN, inTheMiddle);
    await describes(page, "#picture", /^$/);

    await page.goto(`${show.server.url}/feed?inset=0`);
    await finds(page, "#picture", MAGENTA);
    assert.doesNotMatch(await page.evaluate(() => window.sent), /inset/);

    await page.goto(`${show.server.url}/feed?feed=wide&inset=inset`);
    await describes(page, "#picture", /^Inset: b/);
    await page.goto(`${show.server.url}/feed?inset=nope`);
    await reads(page, "#flag", 'No inset "nope"; use inset or 0 for none');
  });

  test("swaps with program in the console, and nothing changes on air", async (t) => {
    const show = await stage(t);
    const game = await show.game({ config: CONFIG, entities: ENTITIES });
    fight(t, game);
    const frames = await show.watch("program");
    const page = await show.console("/", SHARP);
    await finds(page, "#program canvas", CYAN, inTheCorner);

    await page.keyboard.press("i");
    await reads(page, "#program h2", "inset");
    await reads(page, "#program .flag", /^This screen only: program is still on air/);
    await finds(page, "#program canvas", CYAN, inTheMiddle);
    await finds(page, "#program canvas", MAGENTA, inTheCorner);
    assert.equal(frames.program.control, "CONTROL_DIRECTOR");
    assert.match(frames.program.subject_name, /^a/);
    await page.click("#inset-swap");
    await reads(page, "#program h2", "program");
    await finds(page, "#program canvas", MAGENTA, inTheMiddle);

    // The monitor goes back to program when the config loses the inset.
    await page.click("#inset-swap");
    await reads(page, "#program h2", "inset");
    game.send({ set_config: { toml: CONFIG.replace(/.*complements.*/, "") } });
    await page.locator("#inset-swap").waitFor({ state: "hidden" });
    await reads(page, "#program h2", "program");
    assert.equal(await page.textContent("#toasts"), "");
  });
});
