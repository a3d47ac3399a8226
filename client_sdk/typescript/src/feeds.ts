import { decodeAxes, decodeEvent, decodePlan } from "./decode.js";
import { EntityTrack } from "./entity_track.js";
import { LevelAssembly } from "./level.js";
import { PoseTrack } from "./pose_track.js";
import { Recent } from "./recent.js";
import type * as pb from "./schema.js";
import type { SessionInfo, Updates } from "./spectator.js";
import { TickClock } from "./tick_clock.js";
import type { Axes, Frame, GameEvent, Plan, Sampled } from "./types.js";

interface Feed {
  readonly poses: PoseTrack;
  readonly entities: EntityTrack;
  isPrivate: boolean;
}

/**
 * What a watcher has been sent. It takes each message as it arrives, and keeps a bounded number
 * for `drain`, since a browser cannot stop reading and a hidden tab does not poll.
 */
export class Feeds {
  readonly byName = new Map<string, Feed>();
  readonly levels = new LevelAssembly();
  info?: SessionInfo;

  readonly #clock = new TickClock();
  readonly #frames = new Recent<Frame>(8192);
  readonly #events = new Recent<GameEvent>(1024);
  readonly #plans = new Recent<Plan>(64);
  /** Feeds that had a cut in a frame which was dropped unpolled. */
  readonly #missedCuts = new Set<string>();
  #axes: Axes = "unity";
  /** Of real time. */
  #ticksPerSecond = 0;

  open(name: string): Feed {
    const feed = this.byName.get(name) ?? {
      poses: new PoseTrack(),
      entities: new EntityTrack(),
      isPrivate: false,
    };
    this.byName.set(name, feed);
    return feed;
  }

  take(body: pb.ServerMessage["body"], arrivalMs: number): void {
    switch (body.case) {
      case "frame":
        this.#takeFrame(body.value, arrivalMs);
        break;
      case "entityFrame":
        this.byName.get(body.value.feed)?.entities.add(body.value);
        break;
      case "entityChanges":
        this.byName.get(body.value.feed)?.entities.change(body.value);
        break;
      case "event":
        if (body.value.event) this.#events.push(decodeEvent(body.value.event, body.value.feed));
        break;
      case "plan":
        this.#plans.push(decodePlan(body.value));
        break;
      case "levelPart":
        this.levels.add(body.value);
        break;
      case "sessionInfo": {
        const { tickRate, cameras, outputs, delay, config, axes, speed } = body.value;
        this.info = { tickRate, cameras, outputs, delay, config };
        this.#axes = decodeAxes(axes) ?? "unity";
        this.#ticksPerSecond = tickRate * speed;
        break;
      }
      case "welcome":
        for (const feed of this.byName.values()) if (feed.isPrivate) feed.poses.restart();
        break;
    }
  }

  drain(): Omit<Updates, "replies"> {
    const frames = this.#frames
      .drain()
      .map((frame) => (this.#missedCuts.delete(frame.feed) ? { ...frame, cut: true } : frame));
    return { frames, events: this.#events.drain(), plans: this.#plans.drain() };
  }

  /** By the tick clock at `nowMs`, if there is no time or the game stands still at it. */
  sample(name: string, timeUs: number | undefined, nowMs?: number): Sampled | undefined {
    const poses = this.byName.get(name)?.poses;
    if (!poses?.newest) return undefined;
    if (timeUs !== undefined && !poses.standsStillAt(timeUs)) return poses.atTime(timeUs);
    return poses.atTick(this.#clock.read(nowMs ?? performance.now()), this.info?.tickRate ?? 1);
  }

  #takeFrame(message: pb.Frame, arrivalMs: number): void {
    const frame = this.byName.get(message.feed)?.poses.add(message, this.#axes);
    if (!frame) return;
    this.#clock.observe(frame.tick, this.#ticksPerSecond, arrivalMs);
    const dropped = this.#frames.push(frame);
    if (dropped?.cut) this.#missedCuts.add(dropped.feed);
  }
}
