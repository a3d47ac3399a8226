import type { Axes } from "./types.js";

export interface Options {
  /**
   * The server's `--http` address: HOST:PORT, or a ws, wss, http or https URL. Default:
   * `127.0.0.1:7711`.
   */
  readonly server?: string;
  /** `[A-Za-z0-9_-]{1,64}` */
  readonly session: string;
  /** Default: the session's. */
  readonly axes?: Axes;
  /** A function is asked at each connect and reconnect. */
  readonly token?: string | (() => string | Promise<string>);
  /** For TLS in Node: certificates to trust, as PEM text. Default: Node's own. */
  readonly ca?: string;
  /** For a spectator: reads segments from this http or https URL, in place of `server`. */
  readonly segments?: string;
}

/** The last three are final: the session ended, the server refused, or `close` was called. */
export type LinkState = "connecting" | "connected" | "reconnecting" | "ended" | "failed" | "closed";

/** Why the server refused a message or closed a connection. */
export type Code =
  | "malformed"
  | "invalid"
  | "not_found"
  | "forbidden"
  | "limit"
  | "wrong_version"
  | "no_session"
  | "session_ended"
  | "replaced"
  | "too_slow"
  | "timed_out"
  | "shutting_down"
  | "internal"
  | "unauthorized"
  | "busy"
  | "conflict"
  | "too_late";

export interface LinkStatus {
  readonly state: LinkState;
  /** Why it is not connected, for people. */
  readonly reason: string;
  /** If that reason is the server's. */
  readonly code?: Code;
  /** In force, once the server has said. */
  readonly axes?: Axes;
  /** Of the last ping, while connected. */
  readonly roundTripMs?: number;
}

/** Identifies a command in its `Reply`. */
export type RequestId = number;

export interface Reply {
  readonly kind: "done" | "error" | "warning";
  /** 0 if it answers no one command. */
  readonly request: RequestId;
  /** If done: the first tick that the command affects. */
  readonly tick: number;
  /** Otherwise: the cause and the remedy. */
  readonly message: string;
  /** If the server refused. */
  readonly code?: Code;
  /** If one setting is to blame, its path, such as `camera.chase.distance`. Otherwise empty. */
  readonly key: string;
  /** On an error: the answer was lost with the link, so the command may have taken effect. */
  readonly outcomeUnknown?: boolean;
}
