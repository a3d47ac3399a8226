// What the console says of faults, warnings and the director, and that it says nothing untrue.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { describe, test } from "node:test";
import { BINARY, eventually, makeToken, SECRET } from "../typescript/harness.mjs";
import { CONFIG, DIRECTED, ENTITIES, reads, useBrowser } from "./fixture.mjs";

const WITH_SECRET = { env: { CAMDIRECTOR_SECRET: SECRET } };
const SLOTS = `${CONFIG}[[cameras]]\nname = "each"\nslots = 8\ntargets.tags = ["player"]\nchase = {}`;
const isStatus = ({ pathname }) => pathname === "/v1/sessions/match";

describe("true states", () => {
  const stage = useBrowser();

  test("while the status cannot be had, only a slot with someone gets a tile", async (t) => {
    const show = await stage(t);
    const game = await show.game({
      config: SLOTS,
      entities: [...ENTITIES, { at: () => [0, 0, 9] }],
    });
    const page = await show.console();
    const tiles = () => page.locator(".tile b").allTextContents();
    await page.route(isStatus, (route) => route.abort());
    await page.waitForEvent("requestfailed");
    game.send({ spawn: { id: 3, name: "cy", tags: ["player"] } });
    await eventually(async () => (await tiles()).includes("each-2"));
    assert.deepEqual(await tiles(), ["behind", "stand", "free", "each-1", "each-2"]);
  });

  test("a token that expires in mid-show is explained, and another can be pasted", async (t) => {
    const show = await stage(t, WITH_SECRET);
    await show.game({ token: makeToken("publisher", "match") });
    const page = await show.console(`/#token=${makeToken("operator", "match")}`);
    const args = ["token", "--role", "operator", "--session", "match", "--ttl", "8s"];
    const brief = execFileSync(BINARY, args, { ...WITH_SECRET, encoding: "utf8" }).trim();
    await page.goto(`${show.server.url}/?session=match#token=${brief}`);
    await reads(page, "#alert", /The token has expired.*The pictures go on/);
    assert.ok(await page.isEnabled("#cut"));
    const reloaded = page.waitForEvent("load");
    await page.fill("#new-token", makeToken("operator", "match"));
    await page.click("#new-token-use");
    await reloaded;
    await reads(page, "#health", /Watching\d/);
    assert.equal(await page.isVisible("#alert"), false);

    await page.goto(`${show.server.url}/feed#token=${brief}`);
    await reads(page, "#notice-text", /^The token has expired/);
  });

  test("a token that was shortened with an ellipsis is explained", async (t) => {
    const show = await stage(t, WITH_SECRET);
    const shortened = `${makeToken("operator", "match").slice(0, 30)}…`;
    for (const path of ["/", "/?session=match", "/feed"]) {
      const page = await show.open(`${path}#token=${shortened}`);
      await reads(page, "#notice-text", /^The token has a "…" in it/);
      assert.ok(await page.isVisible("#token"));
    }
  });

  test("a server that dies after the session's end is told of", async (t) => {
    const show = await stage(t);
    const game = await show.game();
    const page = await show.console();
    await page.locator("#load").waitFor();
    game.end();
    await reads(page, "#notice-title", "Session ended");
    assert.equal(await page.isVisible("#load"), false);
    await show.server.kill();
    await reads(page, "#notice-title", "Reconnecting");
  });

  test("Coming up calls the director's shot now only while it is on air", async (t) => {
    const show = await stage(t);
    await show.game({ config: `delay = 2\n${CONFIG}${DIRECTED}` });
    const page = await show.console();
    await reads(page, "#plan-list li", /^nowdirector's camera/);
    await reads(page, "#program .camera", "director's camera");
    await page.keyboard.press("Shift+Digit3");
    await reads(page, "#plan-list li", /^off air/);
    await page.keyboard.press("u");
    await reads(page, "#plan-list li", /^now/);
    await show.command("replay", { back: 0.1, speed: 0 });
    await reads(page, "#control", "A replay is on air");
    await reads(page, "#plan-list li", /^off air/);
  });

  test("the top bar has the epoch's label, as text", async (t) => {
    const show = await stage(t);
    const game = await show.game();
    const page = await show.console();
    game.send({ start_epoch: { label: "<i>dunes</i>" } });
    await reads(page, "#epoch", "<i>dunes</i>");
  });

  test("a warning from before the console opened is listed, beside the load", async (t) => {
    const show = await stage(t);
    await show.game({ config: CONFIG.replace("fov = 30", "fov = 30, far_clip = 5") });
    await show.watch("program");
    const status = async () => (await fetch(`${show.server.url}/v1/sessions/match`)).json();
    await eventually(async () => (await status()).warnings?.length > 0);
    const page = await show.console();
    await reads(page, "#load", /^Load \d+%$/);
    await reads(page, "#warnings-open[data-unread=true]", /^\d+ warning/);
    await page.click("#warnings-open");
    await reads(page, "#warnings-list", /s ago.*"stand".*far_clip/);
    await page.locator("#warnings-open[data-unread=false]").waitFor();

    // A real overload would starve the browser that is to show it.
    const overloaded = { ...(await status()), load: 1.2, overloaded: true };
    await page.route(isStatus, (route) => route.fulfill({ json: overloaded }));
    await reads(page, "#load[data-high=true]", "Load 120%");
    await reads(page, "#alert:visible", /cannot keep up/);
  });
});
