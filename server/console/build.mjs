// Usage: node build.mjs OUTDIR. Writes the console's pages as flat files, for the server to embed.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { fromBinary } from "@bufbuild/protobuf";
import { FileDescriptorSetSchema } from "@bufbuild/protobuf/wkt";
import { build } from "esbuild";
import { licencePage } from "./licences.mjs";

const here = fileURLToPath(new URL(".", import.meta.url));
// Field numbers in descriptor.proto, of which a comment's path is made.
const [MESSAGES, ENUMS, MEMBERS] = [4, 5, 2];

function describeConfig() {
  const folder = mkdtempSync(join(tmpdir(), "camdirector-console-"));
  try {
    const set = join(folder, "config.binpb");
    const flags = ["--include_imports", "--include_source_info", `--descriptor_set_out=${set}`];
    execFileSync("protoc", [...flags, "camdirector/v1/config.proto"], {
      cwd: join(here, "../../proto"),
    });
    return fromBinary(FileDescriptorSetSchema, readFileSync(set)).file;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** The schema's comments, by "Message.field" or "Enum.VALUE": the settings form's help. */
function schemaHelp() {
  const help = {};
  for (const file of describeConfig().filter((file) => file.package === "camdirector.v1")) {
    for (const { path, leadingComments, trailingComments } of file.sourceCodeInfo.location) {
      const owner = { [MESSAGES]: file.messageType, [ENUMS]: file.enumType }[path[0]]?.[path[1]];
      if (!owner || path.length !== 4 || path[2] !== MEMBERS) continue;
      const member = (owner.field ?? owner.value)[path[3]];
      const comment = leadingComments || trailingComments;
      help[`${owner.name}.${member.name}`] = comment.replace(/\s+/g, " ").trim();
    }
  }
  return help;
}

if (process.argv.length !== 3) {
  console.error("usage: node build.mjs OUTDIR");
  process.exit(2);
}
const outdir = resolve(process.argv[2]);
mkdirSync(outdir, { recursive: true });
// Shared code is named by its hash, so that of an earlier build would stay, and be embedded.
for (const name of readdirSync(outdir)) {
  if (/^shared-\w+\.js$/.test(name)) rmSync(join(outdir, name));
}
const { metafile } = await build({
  absWorkingDir: here,
  entryPoints: ["pages/*", "src/pages/*.ts"],
  entryNames: "[name]",
  chunkNames: "shared-[hash]",
  loader: { ".html": "copy", ".svg": "copy" },
  define: { SCHEMA_HELP: JSON.stringify(schemaHelp()) },
  outdir,
  bundle: true,
  splitting: true,
  conditions: ["source"],
  format: "esm",
  target: ["chrome103", "firefox115", "safari17"], // OBS 28 to 30 embed Chromium 103
  minify: true,
  metafile: true,
  banner: { js: "/*! The licences of bundled packages are in licences.html. */" },
  logLevel: "warning",
});
const sources = Object.keys(metafile.inputs).map((path) => join(here, path));
writeFileSync(join(outdir, "licences.html"), licencePage(sources));
