import type { SessionInfo } from "@camdirector/client";
import { query } from "./address.ts";

const OFF = "0";

/** The output to show in a corner of a feed: that of `?inset=`, or else program's first inset. */
export function insetOf(feed: string, info: SessionInfo | undefined): string | undefined {
  const wanted = query.get("inset") || (feed === "program" && info?.insets?.[0]);
  if (!wanted || wanted === OFF || wanted === feed) return undefined;
  return info?.outputs.includes(wanted) ? wanted : undefined;
}

/** What is wrong with `?inset=`, for people, or nothing. */
export function insetFault(info: SessionInfo | undefined): string | undefined {
  const wanted = query.get("inset");
  if (!info || !wanted || wanted === OFF || info.outputs.includes(wanted)) return undefined;
  return `No inset "${wanted}"; use ${[...(info.insets ?? []), `${OFF} for none`].join(" or ")}`;
}
