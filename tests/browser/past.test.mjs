// The events and shots of the replay window, which the server keeps for every console.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { eventually } from "../typescript/harness.mjs";
import { startProxy } from "../typescript/proxy.mjs";
import { CONFIG, ENTITIES, reads, SHARP, useBrowser } from "./fixture.mjs";

const KILL = { kind: "kill", subject: 1, object: 2, importance: 0.8 };
const kinds = (page) => page.locator("#past-events b").allTextContents();

/** Runs in the page: how many pixels of the bar have the colour of a shot that is over. */
function pixelsOfPastShots(canvas) {
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const fits = (at) => data[at] === 0x31 && data[at + 1] === 0x3c && data[at + 2] === 0x4f;
  return data.filter((_, at) => at % 4 === 0 && fits(at)).length;
}

describe("the past", () => {
  const stage = useBrowser();

  test("a console that opens in mid-match has the events and shots, in any role", async (t) => {
    const show = await stage(t);
    const game = await show.game({ config: CONFIG.replace("= 300", "= 60") });
    const frames = await show.watch("program");
    game.send({ event: KILL });
    await eventually(() => Number(frames.program.time_us) > 2e6);
    game.despawn(2);
    await show.command("take", { camera: "free" });
    for (const role of ["operator", "crew", "spectator"]) {
      const page = await show.console(`/?role=${role}`, SHARP);
      await reads(page, "#past-events", /killann → bo/);
      await eventually(
        async () => (await page.locator("#past-strip").evaluate(pixelsOfPastShots)) > 20,
      );
      game.send({ event: { kind: role, subject: 1, importance: 0.5 } });
      await reads(page, "#past-events", RegExp(`${role}ann`));
      assert.equal((await kinds(page)).filter((kind) => kind === "kill").length, 1);
      await page.close();
    }
  });

  test("a spectator's console lists nothing that the public delay still holds", async (t) => {
    const show = await stage(t);
    const game = await show.game({ config: `public_delay = 10\n${CONFIG}` });
    const frames = await show.watch("program");
    game.send({ event: KILL });
    await eventually(() => Number(frames.program.time_us) > 11e6);
    const page = await show.console("/?role=spectator&session=match");
    game.send({ event: { kind: "secret", importance: 1 } });
    await page.reload();
    await reads(page, "#past-events", /kill/);
    assert.deepEqual(await kinds(page), ["kill"]);
  });

  test("events that air while the link is down are listed once it is back", async (t) => {
    const show = await stage(t);
    const game = await show.game();
    const frames = await show.watch("program");
    const proxy = await startProxy(t, show.server);
    const page = await show.console(proxy.url);
    proxy.stall();
    proxy.cut();
    await reads(page, "#state", "Reconnecting");
    game.send({ event: KILL });
    const airedBy = game.seconds() + 0.5;
    await eventually(() => Number(frames.program.time_us) > airedBy * 1e6);
    proxy.resume();
    await reads(page, "#past-events", /killann → bo/);
  });

  test("at 1280 × 800 the list has room for eight rows, and key events come first", async (t) => {
    const show = await stage(t);
    const slots = '[[cameras]]\nname = "each"\nslots = 9\ntargets.tags = ["player"]\nchase = {}';
    const players = Array.from({ length: 8 }, (_, n) => ({
      tags: ["player"],
      at: () => [n, 0, 5],
    }));
    const game = await show.game({ config: CONFIG + slots, entities: [...ENTITIES, ...players] });
    const page = await show.console("/", { viewport: { width: 1280, height: 800 } });
    game.send({ event: KILL });
    game.send({ event: { kind: "pickup", subject: 1, importance: 0.4 } });
    const now = Math.round(game.seconds() * 1e6);
    for (let n = 1; n <= 80; ++n) {
      game.send({ event: { kind: "hit", subject: 2, importance: 0.1, time_us: now + n * 1000 } });
    }
    await eventually(async () => (await kinds(page)).length === 60);
    assert.deepEqual((await kinds(page)).slice(0, 3), ["kill", "pickup", "hit"]);
    const list = await page.locator("#past-events").boundingBox();
    const row = await page.locator("#past-events li").first().boundingBox();
    assert.ok(list.height >= 8 * row.height && list.y + list.height <= 800, JSON.stringify(list));
    assert.equal(await page.locator(".tile").count(), 12);
    const hidden = ({ scrollHeight, clientHeight }) => scrollHeight - clientHeight;
    await eventually(async () => (await page.locator("#multiview").evaluate(hidden)) === 0);
  });
});
