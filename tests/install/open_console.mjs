// Opens the console at an address, and waits until it shows a live, directed session.
import assert from "node:assert/strict";
import { launch, openPage } from "../browser/browser.mjs";

const browser = await launch();
try {
  const page = await openPage(browser, process.argv[2]);
  await page.locator("#state", { hasText: "Live" }).waitFor();
  await page.getByText("The director is choosing shots").waitFor();
  assert.deepEqual(page.faults, []);
} finally {
  await browser.close();
}
