import { create } from "@bufbuild/protobuf";
import type { HttpFailure } from "./http_get.js";
import { causeOf } from "./network_faults.js";
import * as pb from "./schema.js";
import {
  FIRST_RETRY_MS,
  LONGEST_RETRY_MS,
  SegmentFetcher,
  type SegmentSource,
} from "./segment_fetcher.js";
import { TickQueue } from "./tick_queue.js";

const TRIES_OF_A_SEGMENT = 2;

/** A live picture starts this many segments from the end, so that the next is there in time. */
const LIVE_SEGMENTS = 2;

/** Where to begin. With neither, a reader joins the live picture, or waits for a session. */
export interface Start {
  readonly tick?: number;
  readonly secondsAgo?: number;
}

/**
 * Fetches one feed's segments into a `TickQueue`. It asks for the list once, and then follows the
 * path that each segment gives for the next. Its owner looks at its fields at each `onChange`.
 */
export class SegmentReader {
  readonly queue = new TickQueue();
  /** For the owner to take. */
  readonly warnings: string[] = [];
  /** The server has accepted the subscription. */
  listed = false;
  /** The last segment has come. */
  ended = false;
  refusal?: pb.Error;

  readonly #fetcher: SegmentFetcher;
  readonly #onChange: () => void;
  #start: Start;
  #busy = false;
  /** Of the segment to fetch. It is empty if the list must say. */
  #path = "";
  /** That segment does not follow on from the last. */
  #joins = true;
  #levelPath = "";
  /** The last segment that could not be read. `cause` is empty once it has been told. */
  #bad = { path: "", cause: "", tries: 0 };
  /** The paths that were given up on since the last good segment. */
  readonly #skipped = new Set<string>();

  constructor(source: SegmentSource, start: Start, onChange: () => void) {
    this.#fetcher = new SegmentFetcher(source, onChange);
    this.#start = start;
    this.#onChange = onChange;
  }

  get trouble(): HttpFailure | undefined {
    return this.#fetcher.trouble;
  }

  /** Fetches more if the queue is low, and no request is under way. */
  fill(): void {
    if (!this.#busy && !this.ended && !this.refusal && this.queue.isLow) void this.#fetchMore();
  }

  close(): void {
    this.#fetcher.close();
  }

  async #fetchMore(): Promise<void> {
    this.#busy = true;
    try {
      await (this.#path ? this.#fetchSegment() : this.#fetchList());
    } catch (fault) {
      // Either it was closed, or the platform lacks something, such as `DecompressionStream`.
      const message = `segments cannot be read here: ${causeOf(fault)}`;
      this.refusal = create(pb.ErrorSchema, { code: pb.Code.INTERNAL, message });
    }
    this.#busy = false;
    if (!this.#fetcher.isClosed) this.#onChange();
  }

  async #fetchList(): Promise<void> {
    const list = await this.#fetcher.list();
    if ("code" in list) {
      this.refusal = list;
      return;
    }
    this.listed = true;
    const { path, cause, tries } = this.#bad;
    const skips = tries >= TRIES_OF_A_SEGMENT;
    if (cause && tries <= TRIES_OF_A_SEGMENT) {
      const remedy = skips ? "skipping it" : "going on from the list";
      this.warnings.push(`segment ${path} ${cause}; ${remedy}`);
      this.#bad.cause = "";
    }
    if (skips) this.#skipped.add(path);
    list.segments = list.segments.filter((segment) => !this.#skipped.has(segment.path));
    this.#choose(list);
  }

  #choose({ segments, next, ended }: pb.SegmentList): void {
    if (this.queue.lastTick !== undefined) this.#start = { tick: this.queue.lastTick + 1 };
    const { tick, secondsAgo } = this.#start;
    let chosen: pb.ListedSegment | undefined;
    if (tick !== undefined) {
      chosen = segments.find(({ lastTick }) => lastTick >= tick);
      this.ended = !chosen && ended;
    } else if (!ended || secondsAgo !== undefined) {
      chosen = segments[Math.max(0, segments.length - LIVE_SEGMENTS - Math.round(secondsAgo ?? 0))];
    }
    // The next may be of another session, whose ticks count from 0 again.
    this.queue.break(chosen ? tick : undefined, secondsAgo !== undefined);
    if (tick === undefined && !chosen && !ended) this.#start = { tick: 0, secondsAgo };
    this.#path = chosen?.path || next;
    this.#joins = true;
  }

  async #fetchSegment(): Promise<void> {
    const segment = await this.#fetcher.segment(this.#path);
    if (typeof segment === "string") return this.#onBadSegment(segment);
    if (segment.level && segment.level !== this.#levelPath) await this.#fetchLevel(segment.level);
    if (this.#joins && segment.start) {
      const start = await this.#fetcher.file(segment.start);
      if (typeof start === "string") return this.#onBadSegment(`has a start that ${start}`);
      this.queue.add(start);
    }
    this.queue.add(segment);
    this.#path = segment.next;
    this.ended = segment.next === "";
    this.#joins = false;
    this.#skipped.clear();
  }

  async #fetchLevel(path: string): Promise<void> {
    this.#levelPath = path;
    const level = await this.#fetcher.file(path);
    if (typeof level !== "string") this.queue.add(level);
    else this.warnings.push(`level ${path} ${level}; going on without it`);
  }

  /** The warning waits for the list, which may show that the whole feed has gone. */
  #onBadSegment(cause: string): Promise<void> {
    const tries = this.#path === this.#bad.path ? this.#bad.tries + 1 : 1;
    this.#bad = { path: this.#path, cause, tries };
    this.#path = "";
    return this.#fetcher.wait(tries > TRIES_OF_A_SEGMENT ? LONGEST_RETRY_MS : 2 * FIRST_RETRY_MS);
  }
}
