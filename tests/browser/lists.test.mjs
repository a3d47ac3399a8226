import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { eventually } from "../typescript/harness.mjs";
import { CONFIG, ENTITIES, reads, SMALL, useBrowser } from "./fixture.mjs";

describe("the lists of sessions and of feeds", () => {
  const stage = useBrowser();

  test("keys in the list of sessions leave the show only with Enter", async (t) => {
    const show = await stage(t);
    await show.game();
    await show.game({ session: "other" });
    const page = await show.console("/?session=match");
    await page.locator("#sessions option[value=other]").waitFor({ state: "attached" });
    await page.press("#sessions", "ArrowDown");
    await reads(page, "#toasts", /Enter leaves match for other/);
    await page.keyboard.press("Tab");
    assert.equal(await page.inputValue("#sessions"), "match");
    assert.equal(await page.title(), "match · camdirector");
    await page.press("#sessions", "ArrowDown");
    await page.keyboard.press("Enter");
    await page.waitForURL(/session=other/);
  });

  test("with no secret, the bare page lists sessions by the spectators' clock", async (t) => {
    const show = await stage(t);
    const config = `public_delay = 10\n${CONFIG}`;
    const game = await show.game({ config });
    await show.game({ session: "other", config });
    const listedSeconds = async (path) => {
      const page = await show.open(path, SMALL);
      const note = await page.locator("#notice-sessions .note").first().textContent();
      const [, minutes, seconds] = /(\d+):([\d.]+)/.exec(note);
      return 60 * minutes + Number(seconds);
    };
    // A page that knows of only one session opens it, so both must have reached the public.
    const publicList = async () =>
      (await fetch(`${show.server.url}/v1/sessions?role=spectator`)).json();
    await eventually(async () => (await publicList()).sessions?.length === 2);
    assert.ok((await listedSeconds("/feed?role=crew")) > 9);
    assert.ok((await listedSeconds("/feed")) < game.seconds() - 9);
  });

  test("the bare page offers players by name, and neither empty slots nor preview", async (t) => {
    const show = await stage(t);
    const config = 'tick_rate = 20\ncameras = [{ name = "pov", slots = 6, follow = {} }]';
    const game = await show.game({
      config,
      entities: [ENTITIES[0], { ...ENTITIES[1], name: "<b>" }],
    });
    const page = await show.open("/feed", SMALL);
    const offers = async (wanted) => {
      let texts;
      await eventually(
        async () => {
          texts = await page.locator("#feeds option").allTextContents();
          return texts.join() === wanted;
        },
        () => `${wanted}, and not ${texts}`,
      );
    };
    await offers("program,<b> · pov-1,ann · pov-2");
    await page.selectOption("#feeds", "pov-2");
    await page.waitForURL(/feed=pov-2/);
    game.send({ retarget: { camera: "pov", targets: { names: ["ann"] } } });
    await offers("program,ann · pov-2");
  });
});
