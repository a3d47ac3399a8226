import { cadenceOf, isSparse, lagOf, type Pace } from "./cadence.js";
import {
  decodeAxes,
  decodeEvent,
  decodeGameData,
  decodePlan,
  decodeSessionInfo,
} from "./decode.js";
import { EntityTrack } from "./entity_track.js";
import { GameDataQueue } from "./game_data_queue.js";
import { LevelAssembly } from "./level.js";
import type { RequestId } from "./link_types.js";
import { PoseTrack } from "./pose_track.js";
import { Recent } from "./recent.js";
import * as pb from "./schema.js";
import { TickClock } from "./tick_clock.js";
import type { Axes, Frame, GameEvent, Plan, Sampled } from "./types.js";
import type { SessionInfo, Updates } from "./watcher_types.js";

interface Feed {
  readonly poses: PoseTrack;
  readonly entities: EntityTrack;
  readonly gameData: GameDataQueue;
  isPrivate: boolean;
  /** That the server has accepted. */
  pace?: Pace;
  /** Still to be answered. Opening a camera asks for no pace, and keeps any that it has. */
  readonly asked: Map<RequestId, Pace | undefined>;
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
  #welcomed = false;
  /** Of the last frame on this connection. */
  #newestTick?: number;

  open(name: string): Feed {
    const feed = this.byName.get(name) ?? {
      poses: new PoseTrack(),
      entities: new EntityTrack(),
      gameData: new GameDataQueue(),
      isPrivate: false,
      asked: new Map(),
    };
    this.byName.set(name, feed);
    return feed;
  }

  close(name: string): void {
    this.byName.delete(name);
    this.#retime();
  }

  take(body: pb.ServerMessage["body"], arrivalMs: number): void {
    switch (body.case) {
      case "frame":
        this.#takeFrame(body.value, arrivalMs);
        break;
      case "entityFrame": {
        const feed = this.byName.get(body.value.feed);
        feed?.entities.dropLastUnlessAt(feed.poses.newest?.tick);
        feed?.entities.add(body.value, lagOf(this.#clock.cadence));
        break;
      }
      case "entityChanges":
        this.byName.get(body.value.feed)?.entities.change(body.value);
        break;
      case "gameData":
        this.#takeGameData(body.value);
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
        const { tickRate, cameras, outputs, axes, speed } = body.value;
        this.info = decodeSessionInfo(body.value);
        this.#axes = decodeAxes(axes) ?? "unity";
        this.#ticksPerSecond = tickRate * speed;
        this.#forgetRemovedFeeds([...cameras, ...outputs]);
        break;
      }
      case "welcome":
        for (const feed of this.byName.values()) if (feed.isPrivate) feed.poses.restart();
        // The link restores the subscriptions whose answers were lost.
        if (this.#welcomed) this.#onAnswers(() => true, true);
        this.#welcomed = true;
        this.#newestTick = undefined; // a session that was started again counts from 0
        this.#clock.reconnect();
        break;
      case "done":
      case "error": {
        if (body.case === "error" && body.value.code === pb.Code.BUSY) break;
        const answered = Number(body.value.sequence);
        this.#onAnswers((request) => request === answered, body.case === "done");
        break;
      }
    }
  }

  drain(): Omit<Updates, "replies"> {
    const frames = this.#frames
      .drain()
      .map((frame) => (this.#missedCuts.delete(frame.feed) ? { ...frame, cut: true } : frame));
    return { frames, events: this.#events.drain(), plans: this.#plans.drain() };
  }

  /** So much real time past the newest frame. None with no frame yet, or in an unpaced session. */
  tickAfter(seconds: number): bigint | undefined {
    if (this.#newestTick === undefined || this.#ticksPerSecond === 0) return undefined;
    return BigInt(this.#newestTick + Math.ceil(seconds * this.#ticksPerSecond));
  }

  /** By the tick clock at `nowMs`, if there is no time or the game stands still at it. */
  sample(name: string, timeUs: number | undefined, nowMs?: number): Sampled | undefined {
    const feed = this.byName.get(name);
    if (!feed?.poses.newest) return undefined;
    const { poses, gameData } = feed;
    const sample =
      timeUs !== undefined && !poses.standsStillAt(timeUs)
        ? poses.atTime(timeUs)
        : poses.atTick(this.#tickToDraw(feed, timeUs, nowMs), this.#tickRate);
    gameData.handOver(poses.sampledDataRun, sample);
    return sample;
  }

  get #tickRate(): number {
    return this.info?.tickRate ?? 1;
  }

  #tickToDraw({ poses, gameData }: Feed, timeUs?: number, nowMs = performance.now()): number {
    const tick = poses.heldBackInReplay(
      this.#clock.read(nowMs),
      gameData.interval * this.#tickRate,
    );
    if (timeUs === undefined || !isSparse(this.#clock.cadence)) return tick;
    // A clock that runs far behind must not take a paused game back to before `timeUs`.
    return Math.max(tick, poses.stillSince);
  }

  #onAnswers(isAnswered: (request: RequestId) => boolean, accepted: boolean): void {
    for (const feed of this.byName.values()) {
      for (const [request, pace] of feed.asked) {
        if (!isAnswered(request)) continue;
        feed.asked.delete(request);
        if (accepted) feed.pace = pace ?? feed.pace ?? { maxRate: 0, batch: 0 };
      }
    }
    this.#retime();
  }

  /** The server ends the subscription to a camera that leaves the config. */
  #forgetRemovedFeeds(listed: string[]): void {
    for (const [name, feed] of this.byName) {
      if (!feed.isPrivate && !listed.includes(name)) feed.pace = undefined;
    }
    this.#retime();
  }

  #retime(): void {
    const paces = [...this.byName.values()].flatMap(({ pace, gameData }) =>
      pace ? { ...pace, dataInterval: gameData.interval } : [],
    );
    // With no feed left, the next is likely to be like the last.
    if (paces.length === 0) return;
    this.#clock.expect(cadenceOf(paces, this.#tickRate, this.#ticksPerSecond));
  }

  #takeGameData(message: pb.AiredGameData): void {
    const queue = this.byName.get(message.feed)?.gameData;
    if (!queue) return;
    const { interval } = queue;
    queue.add(decodeGameData(message));
    if (queue.interval !== interval) this.#retime();
  }

  #takeFrame(message: pb.Frame, arrivalMs: number): void {
    const feed = this.byName.get(message.feed);
    if (!feed) return;
    const lag = lagOf(this.#clock.cadence);
    const frame = feed.poses.add(message, this.#axes, lag, feed.gameData.newestRun);
    this.#newestTick = frame.tick;
    this.#clock.observe(frame.tick, this.#ticksPerSecond, arrivalMs);
    const dropped = this.#frames.push(frame);
    if (dropped?.cut) this.#missedCuts.add(dropped.feed);
  }
}
