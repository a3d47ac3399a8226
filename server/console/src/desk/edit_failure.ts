// Why a change to the cameras was not made, in words for the operator.
import type { Reply } from "@camdirector/client";
import { pathOfKey } from "../form/paths.ts";
import { blamed, type Problem } from "../form/problems.ts";
import type { Change } from "./changes.ts";

export interface Failure {
  message: string;
  /** With this, the operator can correct it in the form. */
  problem?: Problem;
  /** The link was at fault, so the same thing may work later. */
  ofLink?: boolean;
  /** It may have been done after all. */
  unknown?: boolean;
}

/** `verb` is what was to happen, such as "applied". */
export function failureText({ message, unknown }: Failure, verb: string): string {
  return unknown ? `It may or may not have been ${verb}: ${message}` : `Not ${verb}: ${message}`;
}

export function removed(camera: string): Failure {
  return { message: `${camera} has been removed` };
}

export function failureOf({ code, message, outcomeUnknown }: Reply): Failure {
  return { message, ofLink: !code || code === "too_late", unknown: outcomeUnknown };
}

export function patchFailureOf(reply: Reply, { camera, edited, after }: Change): Failure {
  const { code, key, message } = reply;
  if (code === "not_found") return removed(camera);
  if (code === "conflict")
    return { message: `someone else has changed ${pathOfKey(key).join(".")} of ${camera}` };
  if (code !== "invalid" && code !== "limit") return failureOf(reply);
  return { message, problem: { path: blamed(after, edited, key, message), message } };
}
