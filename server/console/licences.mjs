// The notices of the packages that are bundled into the pages, which minifying would drop.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** A package's licence file, or else the copyright comment at the head of one of its sources. */
function noticeOf(folder, source) {
  const file = join(folder, "LICENSE");
  if (existsSync(file)) return readFileSync(file, "utf8");
  return /^\/\/ Copyright.*\n(\/\/.*\n)*/
    .exec(readFileSync(source, "utf8"))?.[0]
    .replace(/^\/\/ ?/gm, "");
}

/** A page with the notices for these source files, given by absolute paths. */
export function licencePage(sources) {
  const notices = new Set();
  for (const source of [...sources].sort()) {
    const [folder, name] = /^.*\/node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(source) ?? [];
    const notice = folder && noticeOf(folder, source);
    if (!notice) continue;
    const text = notice.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
    notices.add(`<h2>${name}</h2>\n<pre>${text}</pre>\n`);
  }
  const head =
    '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n<title>Licences</title>\n';
  return `${head}<h1>Packages in camdirector's pages</h1>\n${[...notices].join("")}`;
}
