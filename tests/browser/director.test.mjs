// The director's controls, which live in the server and so are the same in every console.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { eventually } from "../typescript/harness.mjs";
import { CONFIG, DIRECTED, reads, useBrowser } from "./fixture.mjs";

const HOSTILE = "<img id=injected>";
const ENTITIES = ["ann", "bo", HOSTILE].map((name, n) => ({
  name,
  tags: ["player"],
  at: (t) => [40 * n + 3 * Math.sin(t), 0, 0],
}));

describe("the director's controls", () => {
  const stage = useBrowser();

  async function directedMatch(t, director = "{}") {
    const show = await stage(t);
    const config = `delay = 2\n${CONFIG}${DIRECTED.replace("{}", director)}`;
    await show.game({ config, entities: ENTITIES });
    const frames = await show.watch("program");
    const settings = async () => {
      const { outputs } = await (await fetch(`${show.server.url}/v1/sessions/match/config`)).json();
      return outputs.find(({ name }) => name === "program").director;
    };
    return { show, frames, settings, page: await show.console() };
  }
  const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

  test("a pace sets the shortest and longest shot, and a second console shows it", async (t) => {
    const { show, settings, page } = await directedMatch(t, "{ min_shot = 3, seed = 7 }");
    const other = await show.console();
    await reads(page, "#pace option:checked", "Shots of 3–12 s");
    for (const [label, shortest, longest] of [
      ["Fast 1–6 s", 1, 6],
      ["Calm 4–20 s", 4, 20],
    ]) {
      await page.selectOption("#pace", { label });
      await reads(other, "#pace option:checked", label);
      const { min_shot, max_shot, seed } = await settings();
      assert.deepEqual([min_shot, max_shot, seed], [shortest, longest, 7]);
    }
  });

  test("favouring adds to the focus, and taking it back leaves none", async (t) => {
    const { settings, page } = await directedMatch(t);
    await page.click("#subjects-open");
    await press(page, "Favour ann");
    await press(page, `Favour ${HOSTILE}`);
    await eventually(async () => (await settings()).focus?.names.length === 2);
    await reads(page, "#subjects-summary", `Favoured: ann, ${HOSTILE}.`);
    assert.equal(await page.locator("#injected").count(), 0);
    await press(page, `Favour ${HOSTILE}`);
    await page.fill("#subjects-search", "AN");
    await reads(page, "#subjects-list", "annFavourLeave out");
    await press(page, "Favour ann");
    await eventually(async () => (await settings()).focus === undefined);
    assert.equal(await page.textContent("#toasts"), "");
  });

  test("those who are left out stay out, through a reload, a cut and a release", async (t) => {
    const { show, frames, page } = await directedMatch(t);
    await page.click("#subjects-open");
    await press(page, "Leave out ann");
    await press(page, `Leave out ${HOSTILE}`);
    await eventually(() => frames.program.subject_name === "bo");
    await page.reload();
    await reads(page, "#subjects-open", "Left out 2");
    await page.keyboard.press("Shift+Digit1");
    await eventually(() => frames.program.subject_name === "ann");
    await page.keyboard.press("u");
    await eventually(() => frames.program.control === "CONTROL_DIRECTOR");
    await reads(await show.console(), "#subjects-open", "Left out 2");
    await eventually(() => frames.program.subject_name === "bo");
  });
});
