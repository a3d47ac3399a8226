import type { FrameState } from "@camdirector/client";

export type State =
  | FrameState
  | "connecting"
  | "choosing"
  | "waiting"
  | "no_signal"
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
  no_signal: ["No signal", "Nothing is coming from the server. The link may have stalled."],
  reconnecting: ["Reconnecting", "The link to the server is down. It comes back by itself."],
  ended: ["Session ended", "If the game starts it again, it opens by itself."],
  no_feed: ["No such feed", ""],
  not_allowed: ["Not allowed", "This page needs a valid token for the session."],
  failed: ["Cannot continue", ""],
};

/** One of the server's messages, as a sentence. */
export function sentence(message: string): string {
  return `${message.charAt(0).toUpperCase()}${message.slice(1)}.`;
}

export function hasPictures(state: State): boolean {
  return state === "live" || state === "paused" || state === "stale";
}
