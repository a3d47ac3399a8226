// The package as its users get it.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { build } from "esbuild";
import { Process, ROOT } from "./harness.mjs";
import { venue } from "./support.mjs";

/** A folder with the packed package and its declared dependencies, and nothing else. */
function install(t) {
  const cwd = mkdtempSync(join(tmpdir(), "camdirector-"));
  t.after(() => rmSync(cwd, { recursive: true }));
  // A copy is packed, since `prepack` would write again what other tests are reading.
  const copy = join(cwd, "copy");
  cpSync(join(ROOT, "client_sdk/typescript"), copy, { recursive: true });
  execFileSync("npm", ["pkg", "delete", "scripts"], { cwd: copy });
  const [{ filename }] = JSON.parse(execFileSync("npm", ["pack", "--json"], { cwd: copy }));
  const home = join(cwd, "node_modules/@camdirector/client");
  mkdirSync(home, { recursive: true });
  execFileSync("tar", ["xzf", join(copy, filename), "-C", home, "--strip-components=1"]);
  const { dependencies } = JSON.parse(readFileSync(join(home, "package.json")));
  for (const name of Object.keys(dependencies)) {
    cpSync(join(ROOT, "node_modules", name), join(cwd, "node_modules", name), { recursive: true });
  }
  return cwd;
}

test("the packed package", async (t) => {
  const cwd = install(t);

  await t.test("runs the examples in plain Node", async (t) => {
    const { server } = await venue(t);
    cpSync(join(ROOT, "examples/node"), cwd, { recursive: true });
    const node = (...args) => new Process(args, { program: process.execPath, cwd });
    const spectator = node("spectator.mjs", server.http);
    await spectator.waitFor(/waiting for the game/);
    const publisher = node("publisher.mjs", server.http, "1");
    assert.equal(await publisher.status, 0, publisher.messages);
    assert.equal(await spectator.status, 0, spectator.messages);
    assert.equal(publisher.messages, "");
    assert.match(spectator.output, /filming red from -?[\d.]+ 2\.00 /);
  });

  await t.test("has types that a strict compiler takes", () => {
    const program = `import { Spectator } from "@camdirector/client";
      const fan = new Spectator({ session: "s" });
      export const x: number | undefined = fan.sampleNow("program")?.pose.position.x;
      // @ts-expect-error
      fan.openCamera("mine", { rig: { case: "chase", value: { distanse: 3 } } });`;
    writeFileSync(join(cwd, "program.mts"), program);
    const flags = "--strict --noEmit --module nodenext --target es2022 program.mts".split(" ");
    const tsc = join(ROOT, "node_modules/.bin/tsc");
    const { status, stdout } = spawnSync(tsc, flags, { cwd, encoding: "utf8" });
    assert.equal(status, 0, stdout);
  });
});

for (const [conditions, socket] of [
  [["source"], "src/socket_browser.ts"],
  [[], "dist/socket_browser.js"],
]) {
  test(`a browser's bundle has ${socket}, and neither ws nor three`, async () => {
    const { metafile } = await build({
      stdin: { contents: 'export * from "@camdirector/client"', resolveDir: ROOT },
      bundle: true,
      format: "esm",
      write: false,
      metafile: true,
      conditions,
    });
    const inputs = Object.keys(metafile.inputs);
    assert.ok(inputs.some((path) => path.endsWith(socket)));
    assert.deepEqual(
      inputs.filter((path) => /node_modules\/(ws|three)\//.test(path)),
      [],
    );
  });
}
