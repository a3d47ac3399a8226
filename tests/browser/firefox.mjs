// Debian's Firefox, driven over WebDriver BiDi, which needs no patched build.
import { mkdtempSync, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { firefox } from "playwright-core";

const LOOK_EVERY = 50; // ms

/**
 * Playwright drops Firefox's reports of downloads that a script starts. So each file that is
 * complete in `folder` is moved out of it, and announced to the open pages as Playwright would.
 */
function announceDownloads(browser, folder, kept) {
  const names = readdirSync(folder);
  if (names.some((name) => name.endsWith(".part"))) return;
  for (const name of names) {
    if (!statSync(join(folder, name), { throwIfNoEntry: false })?.size) continue;
    const path = join(mkdtempSync(join(kept, "file-")), name);
    renameSync(join(folder, name), path);
    const download = { suggestedFilename: () => name, path: async () => path };
    for (const context of browser.contexts()) {
      for (const page of context.pages()) page.emit("download", download);
    }
  }
}

/** It needs a display, such as xvfb-run's, since a headless Firefox has no WebGL. */
export async function launchFirefox(executablePath) {
  const scratch = mkdtempSync(join(tmpdir(), "camdirector-firefox-"));
  const downloadsPath = mkdtempSync(join(scratch, "downloads-"));
  const browser = await firefox.launch({
    channel: "moz-firefox",
    executablePath,
    headless: false,
    downloadsPath,
    firefoxUserPrefs: { "webgl.force-enabled": true },
  });
  const timer = setInterval(() => announceDownloads(browser, downloadsPath, scratch), LOOK_EVERY);
  browser.on("disconnected", () => {
    clearInterval(timer);
    rmSync(scratch, { recursive: true, force: true });
  });
  return browser;
}
