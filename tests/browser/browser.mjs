// Chromium from PATH, or with CONSOLE_BROWSER=firefox Debian's Firefox, on the pages that the real
// binary serves. With CONSOLE_BUILD set to a folder that server/console/build.mjs wrote, those pages
// stand in, so a change needs no new binary.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { chromium } from "playwright-core";
import { PATIENCE_MS, Process } from "../typescript/harness.mjs";
import { launchFirefox } from "./firefox.mjs";

const { CONSOLE_BUILD, CONSOLE_BROWSER } = process.env;
export const IN_FIREFOX = CONSOLE_BROWSER === "firefox";
/** Firefox reports a WebSocket that fails as if it were an uncaught error. */
const LOST_SOCKET =
  /^(Firefox can’t establish a connection|The connection to ws:.* was interrupted)/;
const POLICY =
  "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; " +
  "media-src blob:; connect-src 'self'; base-uri 'none'; form-action 'none'";

/** The options of a test that needs a touch screen, which Playwright cannot give this Firefox. */
export const NEEDS_TOUCH = { skip: IN_FIREFOX && "it needs a touch screen" };
/** In this Firefox, Playwright's double click is two single ones, and its keys miss an open list. */
export const NATIVE_INPUT = { skip: IN_FIREFOX && "it needs a real mouse and keyboard" };

function onPath(program) {
  return execFileSync("sh", ["-c", `command -v ${program}`], { encoding: "utf8" }).trim();
}

export function launch() {
  if (IN_FIREFOX) return launchFirefox(onPath("firefox-esr"));
  const args = ["--disable-gpu", "--enable-unsafe-swiftshader", "--disable-quic"];
  // Chromium takes a page that Playwright supplies for a public one, which may not reach loopback.
  if (CONSOLE_BUILD) args.push("--disable-features=LocalNetworkAccessChecks");
  return chromium.launch({ executablePath: onPath("chromium"), args });
}

function builtFile({ pathname }) {
  const name = pathname.endsWith("/") ? "index" : basename(pathname);
  const path = join(CONSOLE_BUILD, name.includes(".") ? name : `${name}.html`);
  return !pathname.includes("/v1/") && existsSync(path) ? path : undefined;
}

/**
 * A page in a context of its own. Its `faults` are its uncaught errors, breaches of the content
 * security policy, and requests to any other origin, which are not sent.
 */
export async function openPage(browser, url, { prepare, ...options } = {}) {
  const context = await browser.newContext({ viewport: { width: 1100, height: 720 }, ...options });
  context.setDefaultTimeout(PATIENCE_MS);
  const page = await context.newPage();
  const { host } = new URL(url);
  page.faults = [];
  page.on("pageerror", (error) => {
    if (!LOST_SOCKET.test(error.stack)) page.faults.push(error.stack);
  });
  page.on("console", (message) => {
    if (/Content Security Policy|THREE\./.test(message.text())) page.faults.push(message.text());
  });
  await page.route(
    (address) => address.host !== host,
    (route) => {
      page.faults.push(`asked for ${route.request().url()}`);
      return route.abort();
    },
  );
  if (CONSOLE_BUILD) {
    await page.route(
      (address) => address.host === host && builtFile(address) !== undefined,
      (route) => {
        const path = builtFile(new URL(route.request().url()));
        return route.fulfill({ path, headers: { "content-security-policy": POLICY } });
      },
    );
  }
  if (prepare) await page.addInitScript(prepare);
  await page.goto(url);
  return page;
}

/** Starts `camdirector demo`, and gives it the `url` that it prints. */
export async function startDemo() {
  const demo = new Process(["demo", "--listen", "127.0.0.1:0", "--http", "127.0.0.1:0"]);
  [demo.url] = await demo.waitFor(/http:\/\/[\d.]+:\d+(?=\/)/);
  return demo;
}
