// What other programs do with the pages and the API: OBS's custom CSS, and a user's own panel.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { after, before, test } from "node:test";
import { startServer } from "../typescript/harness.mjs";
import { launch } from "./browser.mjs";

let browser;
before(async () => {
  browser = await launch();
});
after(() => browser.close());

test("a feed and an overlay take an inline style, as OBS applies it, and the console none", async (t) => {
  const server = await startServer();
  t.after(() => server.kill());
  const page = await browser.newPage();
  for (const [path, applies] of [
    ["/overlay", true],
    ["/feed", true],
    ["/", false],
  ]) {
    await page.goto(server.url + path);
    const order = await page.evaluate(() => {
      const style = document.createElement("style");
      style.innerHTML = "body { order: 7; }";
      document.head.appendChild(style);
      return getComputedStyle(document.body).order;
    });
    assert.equal(order === "7", applies, path);
  }
});

test("a panel from an allowed origin can send a command and read the answer", async (t) => {
  const panel = createServer((_, response) => response.end("<title>panel</title>"));
  await once(panel.listen(0, "127.0.0.1"), "listening");
  t.after(() => {
    panel.close();
    panel.closeAllConnections();
  });
  const origin = `http://127.0.0.1:${panel.address().port}`;
  const page = await browser.newPage();
  await page.goto(origin);
  for (const [allowed, expected] of [
    [origin, /CODE_NO_SESSION/],
    ["http://127.0.0.1:1", /Failed to fetch/],
  ]) {
    const server = await startServer({ args: ["--allow-origin", allowed] });
    t.after(() => server.kill());
    const answer = await page.evaluate(
      (url) =>
        fetch(url, {
          method: "PUT",
          headers: { Authorization: "Bearer any", "Content-Type": "application/json" },
          body: '{"fly": {}}',
        }).then((response) => response.text(), String),
      `${server.url}/v1/sessions/absent/cameras/free`,
    );
    assert.match(answer, expected);
  }
});
