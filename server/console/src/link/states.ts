import type { FrameState } from "@camdirector/client";

export type State =
  | FrameState
  | "connecting"
  | "choosing"
  | "waiting"
  | "reconnecting"
  | "ended"
  | "no_feed"
  | "not_allowed"
  | "failed";

/** Where a page stands, and the server's own words for why, if it gave any. */
export interface Standing {
  state: State;
  reason?: string;
}

/** A title and a sentence for each. */
export const WORDS: Record<State, [string, string]> = {
  live: ["Live", ""],
  paused: ["Paused", ""],
  stale: ["Game stalled", ""],
  connecting: ["Connecting", "Reaching the server."],
  choosing: ["Choose a session", ""],
  waiting: ["No session yet", "It opens by itself once a game publishes and its delay has passed."],
  reconnecting: ["Reconnecting", "The link to the server is down. It comes back by itself."],
  ended: ["Session ended", "If the game starts it again, it opens by itself."],
  no_feed: ["No such feed", ""],
  not_allowed: ["Not allowed", "This page needs a valid token for the session."],
  failed: ["Cannot continue", ""],
};

export function hasPictures(state: State): boolean {
  return state === "live" || state === "paused" || state === "stale";
}
