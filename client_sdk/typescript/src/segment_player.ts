import { create, fromBinary, type MessageInitShape } from "@bufbuild/protobuf";
import { segmentsBase } from "./http_get.js";
import type { Options } from "./link_types.js";
import { causeOf } from "./network_faults.js";
import * as pb from "./schema.js";
import { SegmentReader, type Start } from "./segment_reader.js";
import { TickPacer } from "./tick_pacer.js";

type Body = pb.ServerMessage["body"];

export interface PlayerEvents {
  onMessage(body: Body): void;
  onDisconnected(reason: string, worthRetrying: boolean): void;
}

interface Feed {
  readonly request: pb.Subscribe;
  readonly sequence: bigint;
  reader: SegmentReader;
  answered: boolean;
  /** It was added while the others played on. */
  catchesUp: boolean;
}

const ONLY_ON_THE_STREAM =
  "segments are the same for everyone, so they have no private cameras, steering or plans; " +
  "use the stream for those";

function listPath({ session, axes }: Options, request: pb.Subscribe): string {
  // The server refuses a name with a "~" in it, and says why.
  const asName = (name = ""): string => name.replace(/[^\w-]/g, "~") || "~";
  // In the other SDKs' order, so that a cache has one list for them all.
  const query = [
    "format=protobuf",
    request.entities && "entities=1",
    request.events && "events=1",
    request.level && "level=1",
    request.gameData && "game_data=1",
    axes && `axes=${axes}`,
  ].filter(Boolean);
  return `/v1/sessions/${asName(session)}/feeds/${asName(request.feed)}/segments?${query.join("&")}`;
}

/**
 * Takes the place of a link's `Transport`. It answers the link's requests as a server would, and
 * plays out each feed's segments a tick at a time, so the rest of a spectator sees a stream.
 */
export class SegmentPlayer {
  readonly #options: Options;
  readonly #role: pb.Role;
  readonly #events: PlayerEvents;
  readonly #feeds = new Map<string, Feed>();
  readonly #pacer = new TickPacer(() => this.#update());
  #base = "";
  #axes = pb.Axes.UNSPECIFIED;
  #lastSequence = 0n;
  #hasTrouble = false;
  #stopped = false;
  /** Keeps Node running, as a socket would, also while nothing is fetched or played. */
  #keepAlive?: ReturnType<typeof setInterval>;
  /** The last tick. */
  #played?: number;
  #isBuffering = true;
  #paused = false;

  constructor(options: Options, role: pb.Role, events: PlayerEvents) {
    this.#options = { ...options };
    this.#role = role;
    this.#events = events;
  }

  connect(): void {
    try {
      if (this.#role !== pb.Role.SPECTATOR) {
        throw new Error("segments are for spectators; other roles need the stream");
      }
      this.#base = segmentsBase(this.#options);
    } catch (fault) {
      this.#events.onDisconnected(causeOf(fault), false);
      return;
    }
    this.#keepAlive = setInterval(() => {}, 3_600_000);
    this.#welcome();
  }

  send(bytes: Uint8Array): void {
    this.#post(() => this.#take(fromBinary(pb.ClientMessageSchema, bytes)));
  }

  stop(): void {
    this.#stopped = true;
    clearInterval(this.#keepAlive);
    this.#pacer.reset();
    for (const { reader } of this.#feeds.values()) reader.close();
    this.#feeds.clear();
  }

  pause(paused: boolean): void {
    this.#post(() => {
      if (paused) this.#pacer.reset();
      this.#paused = paused;
    });
  }

  playFrom(secondsAgo: number): void {
    this.#post(() => {
      this.#played = undefined;
      this.#isBuffering = true;
      this.#pacer.reset();
      for (const feed of this.#feeds.values()) {
        feed.reader.close();
        feed.reader = this.#openReader(feed.request, { secondsAgo });
        feed.catchesUp = false;
      }
    });
  }

  /** The work waits until the caller has returned, since no answer may come before its id. */
  #post(work: () => void): void {
    queueMicrotask(() => {
      if (this.#stopped) return;
      work();
      this.#update();
    });
  }

  #update(): void {
    if (!this.#stopped) this.#report();
    if (!this.#stopped) this.#play();
    for (const { reader } of this.#feeds.values()) reader.fill();
  }

  #take({ sequence, body }: pb.ClientMessage): void {
    if (sequence <= this.#lastSequence) return; // the link sends it again after each welcome
    this.#lastSequence = sequence;
    if (body.case === "subscribe" && !body.value.plan) {
      this.#subscribe(body.value, sequence);
    } else if (body.case !== "unsubscribe") {
      this.#refuse(sequence, pb.Code.FORBIDDEN, ONLY_ON_THE_STREAM);
    } else if (this.#feeds.has(body.value.feed)) {
      this.#remove(body.value.feed);
      this.#emit({ case: "done", value: { sequence } });
    } else {
      this.#refuse(sequence, pb.Code.NOT_FOUND, "there is no such subscription");
    }
  }

  #subscribe(request: pb.Subscribe, sequence: bigint): void {
    this.#remove(request.feed);
    const tick = this.#played === undefined ? undefined : this.#played + 1;
    const reader = this.#openReader(request, { tick });
    const catchesUp = tick !== undefined;
    this.#feeds.set(request.feed, { request, sequence, reader, answered: false, catchesUp });
  }

  #openReader(request: pb.Subscribe, start: Start): SegmentReader {
    const { token } = this.#options;
    const source = { base: this.#base, listPath: listPath(this.#options, request), token };
    return new SegmentReader(source, start, () => this.#update());
  }

  #remove(name: string): void {
    const feed = this.#feeds.get(name);
    if (!feed) return;
    this.#feeds.delete(name);
    feed.reader.close();
    this.#confirm(feed);
  }

  /** Tells the link what has happened to the readers. */
  #report(): void {
    for (const feed of this.#feeds.values()) {
      const { warnings, listed, refusal, queue } = feed.reader;
      for (const message of warnings.splice(0)) this.#emit({ case: "warning", value: { message } });
      if (listed) this.#confirm(feed);
      if (refusal && queue.nextTick === undefined) this.#reportRefusal(feed, refusal);
    }
    if (this.#stopped) return;
    const feeds = [...this.#feeds.values()];
    const troubles = feeds.flatMap(({ reader }) => reader.trouble ?? []);
    const trouble = troubles.find(({ worthRetrying }) => !worthRetrying) ?? troubles[0];
    if (trouble) {
      const reason = `${this.#options.segments}: ${trouble.reason}`;
      this.#events.onDisconnected(reason, trouble.worthRetrying);
    } else if (this.#hasTrouble) {
      this.#welcome();
    }
    this.#hasTrouble = trouble !== undefined;
    if (feeds.every(({ answered }) => answered)) {
      this.#emit({ case: "ack", value: { sequence: this.#lastSequence } });
    }
  }

  #reportRefusal(feed: Feed, { code, message }: pb.Error): void {
    if (code === pb.Code.UNAUTHORIZED) {
      this.#emit({ case: "close", value: { code, message } });
      return;
    }
    feed.answered = true;
    this.#refuse(feed.sequence, code, message);
    this.#remove(feed.request.feed);
  }

  #play(): void {
    // A paused player still plays one tick, so that there is a picture.
    while (!this.#paused || this.#played === undefined) {
      const tick = this.#nextTick();
      if (tick === undefined) {
        this.#endIfPlayedOut();
        return;
      }
      // Time that is owed cannot be made up across ticks that are missing.
      if (this.#played !== tick - 1) this.#pacer.reset();
      if (!this.#pacer.admit(performance.now())) return;
      for (const feed of this.#feeds.values()) {
        if (feed.reader.queue.nextTick !== tick) continue;
        feed.catchesUp = false;
        this.#deliver(feed.reader.queue.takeTick());
      }
      this.#played = tick;
    }
  }

  /** None while a feed has run dry. Play then waits until each has over a second in hand. */
  #nextTick(): number | undefined {
    let next: number | undefined;
    let isDry = false;
    let isLow = false;
    for (const { reader, catchesUp } of this.#feeds.values()) {
      const { queue } = reader;
      if (catchesUp && this.#played !== undefined) queue.skipThrough(this.#played);
      if (queue.nextTick !== undefined) next = Math.min(next ?? queue.nextTick, queue.nextTick);
      if (reader.ended || reader.refusal || catchesUp) continue;
      isDry ||= queue.nextTick === undefined;
      isLow ||= queue.isLow;
    }
    this.#isBuffering = isDry || (this.#isBuffering && isLow);
    return this.#isBuffering ? undefined : next;
  }

  #endIfPlayedOut(): void {
    const readers = [...this.#feeds.values()].map(({ reader }) => reader);
    const isOver = ({ ended, queue }: SegmentReader) => ended && queue.nextTick === undefined;
    if (readers.length === 0 || !readers.every(isOver)) return;
    for (const { queue } of readers) this.#deliver(queue.takeRest());
    const value = { code: pb.Code.SESSION_ENDED, message: "the session has ended" };
    this.#emit({ case: "close", value });
  }

  #deliver(messages: Body[]): void {
    for (const body of messages) {
      if (body.case === "sessionInfo") {
        const ticksPerSecond = body.value.tickRate * body.value.speed;
        this.#pacer.tickMs = ticksPerSecond > 1e-3 ? 1000 / ticksPerSecond : 0;
        this.#axes = body.value.axes;
      }
      this.#events.onMessage(body);
    }
  }

  #welcome(): void {
    this.#emit({ case: "welcome", value: { resumed: true, axes: this.#axes } });
  }

  #confirm(feed: Feed): void {
    if (!feed.answered) this.#emit({ case: "done", value: { sequence: feed.sequence } });
    feed.answered = true;
  }

  #refuse(sequence: bigint, code: pb.Code, message: string): void {
    this.#emit({ case: "error", value: { sequence, code, message } });
  }

  #emit(body: MessageInitShape<typeof pb.ServerMessageSchema>["body"]): void {
    this.#events.onMessage(create(pb.ServerMessageSchema, { body }).body);
  }
}
