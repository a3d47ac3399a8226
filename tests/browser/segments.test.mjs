import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { isSegmentFile, startFront } from "../typescript/front.mjs";
import { eventually, makeToken, SECRET } from "../typescript/harness.mjs";
import { CONFIG, finds, MAGENTA, reads, SMALL, useBrowser } from "./fixture.mjs";

const PAGE = "/feed?session=match&feed=stand&segments=1";

/** A page's `prepare` script. */
function countSockets() {
  window.sockets = 0;
  window.WebSocket = new Proxy(WebSocket, {
    construct(Socket, args) {
      window.sockets += 1;
      return new Socket(...args);
    },
  });
}

async function secondsBehindLive(page) {
  const flag = await page.locator("#flag").textContent();
  return Number(/(\d+) s behind live/.exec(flag)?.[1] ?? 0);
}

const apiRequests = (front) => front.requests.filter(({ path }) => path.startsWith("/v1/"));

describe("the bare page on segments", () => {
  const stage = useBrowser();

  test("behind a prefix, it asks for one list and then for plain files alone", async (t) => {
    const show = await stage(t, { env: { CAMDIRECTOR_SECRET: SECRET } });
    const front = await startFront(t, show.server, "/live");
    await show.game({ token: makeToken("publisher", "match") });
    const address = `${front.url}${PAGE}#token=${makeToken("crew", "match")}`;
    const page = await show.open(address, { ...SMALL, prepare: countSockets });
    await finds(page, "#picture", MAGENTA);
    await page.context().addCookies([{ name: "visitor", value: "1", url: front.url }]);
    await reads(page, "#behind", /^About \d+ s behind the game$/);
    const before = apiRequests(front).length;
    await eventually(() => apiRequests(front).length >= before + 4);

    const [list, ...files] = apiRequests(front);
    assert.match(list.path, /^\/v1\/sessions\/match\/feeds\/stand\/segments\?/);
    for (const { path, headers } of files) {
      assert.ok(isSegmentFile(path), path);
      assert.deepEqual([headers.authorization, headers.cookie], [undefined, undefined]);
    }
    assert.equal(await page.evaluate(() => window.sockets), 0);
  });

  test("it pauses, goes back and returns to live, and says how far behind it is", async (t) => {
    const show = await stage(t);
    const game = await show.game();
    const page = await show.open(PAGE, SMALL);
    await finds(page, "#picture", MAGENTA);
    const began = game.seconds();
    await page.locator("#pause").click();
    await reads(page, "#flag", /^Playback paused, \d+ s behind live/);
    await eventually(async () => (await secondsBehindLive(page)) >= 7);
    assert.ok(await page.locator("#notice").isHidden(), "a pause is no lost signal");
    await page.locator("#pause").click();
    await reads(page, "#flag", /^\d+ s behind live/);

    await page.locator("#live").click();
    await reads(page, "#flag", "");
    await eventually(() => game.seconds() > began + 10);
    await page.locator("#back").click();
    await eventually(async () => (await secondsBehindLive(page)) >= 8);
    await finds(page, "#picture", MAGENTA);
  });

  test("it tells of a damaged and of a missing segment, and plays on", async (t) => {
    const show = await stage(t);
    const front = await startFront(t, show.server);
    await show.game();
    const page = await show.open(front.url + PAGE, SMALL);
    await finds(page, "#picture", MAGENTA);
    for (const [spoilt, words] of [
      [{ body: "nonsense" }, /^Segment \/v1\/segments\/\S+ is damaged: it is not in gzip; /],
      [{ status: 404, body: "" }, /^Segment \/v1\/segments\/\S+ is missing: /],
    ]) {
      front.alter = (path) => isSegmentFile(path) && spoilt;
      await reads(page, "#warning", words);
    }
    front.alter = () => undefined;
    await reads(page, "#warning", "");
    await page.locator("#notice").waitFor({ state: "hidden" });
  });

  test("it waits for a session, changes feeds, and opens the next session", async (t) => {
    const show = await stage(t);
    const page = await show.open("/feed?session=match&segments=1", SMALL);
    await reads(page, "#notice-title", "No session yet");
    const game = await show.game();
    await page.locator("#notice").waitFor({ state: "hidden" });
    await page.locator("#pause").click();
    await page.locator("#feeds").selectOption("stand");
    await finds(page, "#picture", MAGENTA, ({ count, x }) => count > 20 && x < -0.2);
    game.end();
    await reads(page, "#notice-title", "Session ended");
    await show.game();
    await page.locator("#notice").waitFor({ state: "hidden" });
  });

  test("it asks only once for entities that spectators may not have", async (t) => {
    const show = await stage(t);
    const front = await startFront(t, show.server);
    await show.game({ config: `spectator_entities = false\n${CONFIG}` });
    const page = await show.open(front.url + PAGE, SMALL);
    await reads(page, "#flag", /Players are hidden/);
    await page.locator("#notice").waitFor({ state: "hidden" });
    const before = apiRequests(front).length;
    await eventually(() => apiRequests(front).length >= before + 2);
    assert.deepEqual(
      apiRequests(front)
        .slice(before)
        .filter(({ path }) => !isSegmentFile(path)),
      [],
    );
  });

  test("on the stream it has no controls for playback", async (t) => {
    const show = await stage(t);
    await show.game();
    const page = await show.open("/feed?feed=stand", SMALL);
    await finds(page, "#picture", MAGENTA);
    assert.ok(await page.locator("#playback").isHidden());
  });
});
