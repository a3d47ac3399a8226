import assert from "node:assert/strict";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { describe, test } from "node:test";
import { eventually, makeToken, SECRET, startServer } from "../typescript/harness.mjs";
import {
  CONFIG,
  DIRECTED,
  ENTITIES,
  finds,
  MAGENTA,
  preview,
  reads,
  useBrowser,
} from "./fixture.mjs";

const LIVE = /Live|Lagging/; // which of the two depends on how busy the machine is
const HOSTILE = '<img src=x onerror="alert(1)"><b id=injected>';

describe("states and roles", () => {
  const stage = useBrowser();

  test("it waits for a session, shows its pause and its end, and opens another", async (t) => {
    const show = await stage(t);
    const page = await show.open("/");
    await reads(page, "#notice-title", "No session yet");
    const game = await show.game();
    await reads(page, "#state", LIVE);
    assert.equal(await page.isVisible("#notice"), false);
    game.pause();
    await reads(page, "#state", "Paused");
    await reads(page, "#program .flag", "Paused");
    game.pause(false);
    await reads(page, "#state", LIVE);
    game.end();
    await reads(page, "#notice-title", "Session ended");
    assert.ok(await page.isDisabled("#cut"));

    await show.game({ config: CONFIG.replace('"free"', '"crane"'), session: "other" });
    await page.selectOption("#sessions", "other");
    await page.locator('.tile[data-camera="crane"]').waitFor();
  });

  test("it survives a server that is killed and started again", async (t) => {
    const show = await stage(t);
    await show.game();
    const page = await show.console();
    await show.server.kill();
    await reads(page, "#notice-title", "Reconnecting");
    assert.ok(await page.isDisabled("#cut"));
    show.server = await startServer({ http: show.server.http });
    await reads(page, "#notice-title", "No session yet");
    const yellow = [{ ...ENTITIES[0], tags: ["ball", "#ffff00"] }];
    await show.game({ entities: yellow });
    await finds(page, "#program canvas", "#ffff00");
    const frames = await show.watch("program");
    await preview(page, "free");
    await page.click("#cut");
    await eventually(() => frames.program.camera === "free");
  });

  test("it lists several sessions, and opens the chosen one again after its end", async (t) => {
    const show = await stage(t);
    await show.game({ session: "heat" });
    const game = await show.game();
    const page = await show.open("/");
    await reads(page, "#notice-title", "Choose a session");
    await page.getByRole("link", { name: /^match/ }).click();
    await reads(page, "#state", LIVE);
    game.end();
    await reads(page, "#state", "Session ended");
    await show.game();
    await reads(page, "#state", LIVE);
  });

  test("with no good token it is not allowed, and with a crew's it only watches", async (t) => {
    const show = await stage(t, { env: { CAMDIRECTOR_SECRET: SECRET } });
    await show.game({ token: makeToken("publisher", "match") });
    const page = await show.open("/");
    await reads(page, "#notice-title", "Not allowed");
    await page.goto(`${show.server.url}/?session=match#token=${makeToken("operator", "other")}`);
    await reads(page, "#state", "Not allowed");
    await page.fill("#token", makeToken("crew", "match"));
    await page.keyboard.press("Enter");
    await finds(page, "#program canvas", MAGENTA);
    await reads(page, "#health", /crew, read-only/);
    assert.ok(await page.isDisabled("#cut"));
    await page.keyboard.press("3");
    await reads(page, "#preview header", /^viewingfree/);
    await page.keyboard.press("Shift+Digit3");
    await reads(page, "#toasts", /read-only/);
    assert.equal(await page.textContent("#program .camera"), "behind");
  });

  test("names from a game stay text, everywhere", async (t) => {
    const show = await stage(t);
    const config = CONFIG.replaceAll('"ann"', `'${HOSTILE}'`) + DIRECTED;
    const entities = [{ ...ENTITIES[0], name: HOSTILE, tags: [HOSTILE, "constructor"] }];
    const game = await show.game({ config, entities });
    const page = await show.console();
    await reads(page, "#follow option", HOSTILE);
    game.send({ event: { kind: HOSTILE, subject: 1, importance: 1 } });
    await page.click("#follow-go");
    await reads(page, "#toasts", /follows <img/);
    const places = ["#preview .subject", ".tile .note", "#past-events b", ".chips button"];
    for (const place of places) await reads(page, place, HOSTILE);
    assert.equal(await page.locator("#injected, main img, #toasts img").count(), 0);

    await page.goto(`${show.server.url}/overlay?feed=stand`);
    await reads(page, "#subject", HOSTILE);
    await page.goto(`${show.server.url}/feed?session=match&feed=${encodeURIComponent(HOSTILE)}`);
    await reads(page, "#notice-title", "No such feed");
    assert.equal(await page.locator("#injected, img").count(), 0);
  });

  test("it works under a proxy's path prefix", async (t) => {
    const show = await stage(t);
    await show.game();
    const unprefixed = [];
    const proxy = createServer((browser) => {
      const server = connect(Number(new URL(show.server.url).port), "127.0.0.1");
      browser.on("data", (bytes) => {
        const text = bytes.toString("latin1");
        if (/^GET \/(?!tv\/)/.test(text)) unprefixed.push(text.split("\r")[0]);
        server.write(text.replace(/^GET \/tv\//, "GET /"), "latin1");
      });
      server.pipe(browser);
      for (const socket of [browser, server]) socket.on("error", () => browser.destroy());
      browser.on("close", () => server.destroy());
    }).listen(0, "127.0.0.1");
    await once(proxy, "listening");
    t.after(() => void proxy.close());
    const page = await show.console(`http://127.0.0.1:${proxy.address().port}/tv/`);
    await finds(page, "#program canvas", MAGENTA);
    assert.match(await page.getAttribute("#feed-link", "href"), /\/tv\/feed\?session=match/);
    assert.deepEqual(unprefixed, []);
  });
});
