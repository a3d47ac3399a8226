// Makes src/gen from the schema. `npm run generate` puts protoc-gen-es on the path.
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync } from "node:fs";

const root = "../../proto";
const schemas = readdirSync(`${root}/camdirector/v1`)
  .filter((name) => name.endsWith(".proto"))
  .map((name) => `${root}/camdirector/v1/${name}`);

mkdirSync("src/gen", { recursive: true });
execFileSync(
  "protoc",
  [`-I${root}`, "--es_out=src/gen", "--es_opt=target=ts,import_extension=js", ...schemas],
  { stdio: "inherit" },
);
