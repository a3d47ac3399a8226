import {
  type Axes,
  type Extras,
  type Frame,
  Operator,
  type Reply,
  type RequestId,
  Spectator,
  type Updates,
} from "@camdirector/client";
import { type Role, token } from "./address.ts";
import type { Standing } from "./states.ts";

const POLL_EVERY = 50; // ms
const SILENT_POLLS = 50; // with no frame, after which there is no session; ticks are 1 Hz or more

/** A page's connection to a session, which outlasts the session and waits for its next start. */
export class Watch {
  client: Spectator;
  /** The newest frame of each subscribed feed. */
  readonly frames = new Map<string, Frame>();
  /** Gets what has arrived, many times a second, also while the page is hidden. */
  onUpdates: (updates: Updates) => void = () => {};
  /** The session gives this role no entities. */
  entitiesWithheld = false;
  private wanted = new Map<string, Extras>();
  private readonly subscribed = new Map<string, { request: RequestId; extras: Extras }>();
  private readonly missing = new Map<string, string>();
  private info: unknown;
  private silentPolls = SILENT_POLLS;
  private ended = false;

  constructor(
    readonly session: string,
    readonly role: Role,
  ) {
    this.client = this.connect();
    setInterval(() => this.poll(), POLL_EVERY);
  }

  /** Nothing for a role that only watches. */
  get operator(): Operator | undefined {
    return this.client instanceof Operator ? this.client : undefined;
  }

  get axes(): Axes {
    return this.client.status.axes ?? "unity";
  }

  /** Subscribes to these feeds and no others, each whenever the session has it. */
  want(feeds: Map<string, Extras>): void {
    this.wanted = feeds;
    for (const feed of this.subscribed.keys()) {
      if (feeds.has(feed)) continue;
      this.client.unsubscribe(feed);
      this.forget(feed);
    }
    for (const [feed, asked] of feeds) {
      const extras = { ...asked, entities: asked.entities && !this.entitiesWithheld };
      const same = JSON.stringify(this.subscribed.get(feed)?.extras) === JSON.stringify(extras);
      if (same || this.missing.has(feed)) continue;
      this.subscribed.set(feed, { request: this.client.subscribe(feed, extras), extras });
    }
  }

  standing(feed: string): Standing {
    const { state, reason, code } = this.client.status;
    if (state === "failed") {
      const refused = code === "unauthorized" || code === "forbidden";
      return { state: refused ? "not_allowed" : "failed", reason };
    }
    if (this.ended) return { state: "ended" };
    if (state === "connecting" && !reason) return { state };
    if (state !== "connected") return { state: "reconnecting", reason: code && reason };
    if (this.missing.has(feed)) return { state: "no_feed", reason: this.missing.get(feed) };
    const frame = this.silentPolls < SILENT_POLLS ? this.frames.get(feed) : undefined;
    return { state: frame?.state ?? "waiting" };
  }

  private connect(): Spectator {
    const options = {
      server: new URL("v1/stream", location.href).href,
      session: this.session,
      token,
    };
    return this.role === "operator" ? new Operator(options) : new Spectator(options, this.role);
  }

  private poll(): void {
    const updates = this.client.poll();
    const { state } = this.client.status;
    for (const frame of updates.frames) {
      if (this.subscribed.has(frame.feed)) this.frames.set(frame.feed, frame);
    }
    if (updates.frames.length > 0) this.ended = false;
    this.silentPolls = updates.frames.length > 0 ? 0 : this.silentPolls + 1;
    if (state !== "connected") this.silentPolls = SILENT_POLLS;
    if (this.info !== this.client.info) {
      this.info = this.client.info;
      this.missing.clear(); // a new config may have what the last one lacked, or forbade
      this.entitiesWithheld = false;
    }
    const replies = updates.replies.filter((reply) => !this.answersSubscription(reply));
    if (state === "ended") {
      this.ended = true;
      this.subscribed.clear();
      this.client = this.connect();
    }
    if (state !== "failed") this.want(this.wanted);
    this.onUpdates({ ...updates, replies });
  }

  private answersSubscription(reply: Reply): boolean {
    const [feed] = [...this.subscribed].find(([, { request }]) => request === reply.request) ?? [];
    if (feed === undefined) return false;
    if (reply.kind !== "error" || !reply.code) return true;
    const withEntities = this.subscribed.get(feed)?.extras.entities;
    if (reply.code === "forbidden" && withEntities) this.entitiesWithheld = true;
    else this.missing.set(feed, reply.message);
    this.forget(feed);
    return true;
  }

  private forget(feed: string): void {
    this.subscribed.delete(feed);
    this.frames.delete(feed);
  }
}
