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
import { type Role, token, tokenFault } from "./address.ts";
import type { Standing } from "./states.ts";

/** Seconds after the newest picture in which a command must reach the server, or have no effect. */
export const COMMAND_LIFETIME = 2;

const POLL_EVERY = 50; // ms
const SILENT_POLLS = 50; // with no frame, after which none is coming; ticks are 1 Hz or more
const SILENT_POLLS_OF_SEGMENTS = 120; // the first frame waits for two segments to be made
const MOST_OWN_REQUESTS = 1024;

/** A page's connection to a session, which outlasts the session and waits for its next start. */
export class Watch {
  client: Spectator;
  /** The newest frame of each subscribed feed. */
  readonly frames = new Map<string, Frame>();
  /** Gets what has arrived, many times a second, also while the page is hidden. */
  onUpdates: (updates: Updates) => void = () => {};
  /** The session gives this role no entities. */
  entitiesWithheld = false;
  /** By `pausePlayback`. */
  playbackPaused = false;
  private wanted = new Map<string, Extras>();
  private readonly subscribed = new Map<string, { request: RequestId; extras: Extras }>();
  private readonly missing = new Map<string, string>();
  private info: unknown;
  /** This class's subscribes and unsubscribes, whose replies are no news to whoever uses the page. */
  private readonly ownRequests = new Set<RequestId>();
  /** Since the last frame, or since the link came up. */
  private silentPolls = 0;
  /** Whether this connection has brought a frame. */
  private heard = false;
  private ended = false;

  constructor(
    readonly session: string,
    readonly role: Role,
    /** From where the page was served, in place of the stream. */
    readonly readsSegments = false,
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
      this.own(this.client.unsubscribe(feed));
      this.forget(feed);
    }
    for (const [feed, asked] of feeds) {
      const extras = { ...asked, entities: asked.entities && !this.entitiesWithheld };
      const same = JSON.stringify(this.subscribed.get(feed)?.extras) === JSON.stringify(extras);
      if (same || this.missing.has(feed)) continue;
      if (this.subscribed.size === 0) this.silentPolls = 0; // no frame could have come
      const request = this.own(this.client.subscribe(feed, extras));
      this.subscribed.set(feed, { request, extras });
    }
  }

  /** Only for segments. The next session starts unpaused. */
  pausePlayback(paused: boolean): void {
    this.playbackPaused = paused;
    this.client.pausePlayback(paused);
  }

  standing(feed: string): Standing {
    const { state, reason, code } = this.client.status;
    if (tokenFault()) return { state: "not_allowed", reason: tokenFault() };
    if (state === "failed") {
      const refused = code === "unauthorized" || code === "forbidden";
      return { state: refused ? "not_allowed" : "failed", reason };
    }
    if (state === "connecting" && !reason) return { state: this.ended ? "ended" : state };
    if (state === "ended") return { state };
    if (state !== "connected") return { state: "reconnecting", reason: code && reason };
    if (this.ended) return { state: "ended" };
    if (this.missing.has(feed)) return { state: "no_feed", reason: this.missing.get(feed) };
    const mostSilent = this.readsSegments ? SILENT_POLLS_OF_SEGMENTS : SILENT_POLLS;
    if (this.silentPolls >= mostSilent) return { state: this.heard ? "no_signal" : "waiting" };
    return { state: (this.heard && this.frames.get(feed)?.state) || "connecting" };
  }

  private connect(): Spectator {
    const options = {
      server: new URL("v1/stream", location.href).href,
      segments: this.readsSegments ? new URL(".", location.href).href : undefined,
      session: this.session,
      token,
    };
    if (this.role !== "operator") return new Spectator(options, this.role);
    return new Operator({ ...options, commandLifetime: COMMAND_LIFETIME });
  }

  private poll(): void {
    const updates = this.client.poll();
    const { state } = this.client.status;
    for (const frame of updates.frames) {
      if (this.subscribed.has(frame.feed)) this.frames.set(frame.feed, frame);
    }
    const hasFrames = updates.frames.length > 0;
    if (hasFrames) this.ended = false;
    const expectsFrames = !this.playbackPaused;
    this.heard = (state === "connected" || !expectsFrames) && (this.heard || hasFrames);
    this.silentPolls =
      state === "connected" && expectsFrames && !hasFrames ? this.silentPolls + 1 : 0;
    if (this.info !== this.client.info) {
      this.info = this.client.info;
      this.missing.clear(); // a new config may have what the last one lacked, or forbade
      // Segments repeat the info at each subscription, so asking again would never end.
      if (!this.readsSegments) this.entitiesWithheld = false;
    }
    const replies = updates.replies.filter((reply) => !this.answersSubscription(reply));
    if (state === "ended") {
      this.ended = true;
      this.playbackPaused = false;
      if (this.readsSegments) this.entitiesWithheld = false;
      this.subscribed.clear();
      this.ownRequests.clear();
      this.client = this.connect();
    }
    if (state !== "failed") this.want(this.wanted);
    this.onUpdates({ ...updates, replies });
  }

  private answersSubscription(reply: Reply): boolean {
    if (reply.kind === "error" && reply.request === 0) {
      // The SDK restores subscriptions with no number. Asking for each again shows which is gone.
      this.subscribed.clear();
      return true;
    }
    const [feed] = [...this.subscribed].find(([, { request }]) => request === reply.request) ?? [];
    if (feed === undefined) return this.ownRequests.has(reply.request);
    if (reply.kind !== "error" || !reply.code) return true;
    const withEntities = this.subscribed.get(feed)?.extras.entities;
    if (reply.code === "forbidden" && withEntities) this.entitiesWithheld = true;
    else this.missing.set(feed, reply.message);
    this.forget(feed);
    return true;
  }

  private own(request: RequestId): RequestId {
    this.ownRequests.add(request);
    const [oldest = 0] = this.ownRequests;
    if (this.ownRequests.size > MOST_OWN_REQUESTS) this.ownRequests.delete(oldest);
    return request;
  }

  private forget(feed: string): void {
    this.subscribed.delete(feed);
    this.frames.delete(feed);
  }
}
