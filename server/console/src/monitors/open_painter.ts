import { query } from "../link/address.ts";
import type { Notice } from "../panels/notice.ts";
import { Painter } from "../scene/painter.ts";

export function openPainter(notice: Notice): Painter | undefined {
  try {
    return new Painter(query.get("quality") === "full");
  } catch {
    notice.show({ state: "failed", reason: "this page needs WebGL 2, which the browser refused" });
    return undefined;
  }
}
