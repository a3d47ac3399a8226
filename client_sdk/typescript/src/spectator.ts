import { create } from "@bufbuild/protobuf";
import { Connection } from "./connection.js";
import {
  type CameraSettings,
  encodeCamera,
  encodeName,
  encodeTargets,
  encodeTime,
} from "./encode.js";
import { Feeds } from "./feeds.js";
import { Link, randomWord } from "./link.js";
import type { Options, RequestId } from "./link_types.js";
import * as pb from "./schema.js";
import type { Entity, EntityId, Frame, Level, Sampled, Steering, Targets, Vec3 } from "./types.js";
import { reanchor } from "./view.js";
import type { SessionInfo, Updates } from "./watcher_types.js";

const ONLY_WITH_SEGMENTS = "a stream cannot pause or go back; read segments for that";

export interface Extras {
  /** At the feed's time, for `entities`. */
  readonly entities?: boolean;
  /** As they come to air. */
  readonly events?: boolean;
  /** Of the output's director; for operators. */
  readonly plan?: boolean;
  /** For `level`. */
  readonly level?: boolean;
  /** Poses a second of game time, 1 to 240. Left out or 0: one a tick. */
  readonly maxRate?: number;
  /** Seconds that frames may wait to share a write, 0 to 0.5. */
  readonly batch?: number;
  /** The game's own data, in each sample. */
  readonly gameData?: boolean;
  /** Each batch comes compressed. It needs a `batch`. */
  readonly packed?: boolean;
}

/** Where the game draws an entity now, if it does. */
export type Locator = (id: EntityId) => Vec3 | undefined;

function anchored(sample: Sampled | undefined, locate: Locator | undefined): Sampled | undefined {
  const position = sample?.anchor && locate?.(sample.anchor.entity);
  return sample && position ? reanchor(sample, position) : sample;
}

/**
 * Watches feeds of a session, and steers cameras of its own. It may connect before the session
 * starts; its requests are then answered at the start.
 */
export class Spectator extends Connection {
  readonly #feeds = new Feeds();
  #inputNumber = randomWord() << 32n;

  /** Crew watch without the public delay, and have no private cameras. */
  constructor(options: Options, role: "spectator" | "crew" | "operator" = "spectator") {
    super(new Link(options, create(pb.HelloSchema, { role: encodeName(pb.RoleSchema, role) })));
    this.link.onMessage = (body) => this.#feeds.take(body, performance.now());
  }

  /** None until the session is on air; then a new object at each change. */
  get info(): SessionInfo | undefined {
    return this.#feeds.info;
  }

  /** With `Extras.level`, if the session has one. A new object at each change. */
  get level(): Level | undefined {
    return this.#feeds.levels.level;
  }

  /** Starts a feed, or changes what comes with it. */
  subscribe(feed: string, extras: Extras = {}): RequestId {
    const { entities, events, plan, level, gameData, packed } = extras;
    // Segments are played out a tick at a time, with every pose.
    const { maxRate = 0, batch = 0 } = this.link.player ? {} : extras;
    const kept = this.#feeds.open(feed);
    if (!entities) kept.entities.clear();
    const value = { feed, entities, events, plan, level, gameData, packed, maxRate, batch };
    const request = this.link.send({ case: "subscribe", value });
    kept.asked.set(request, { maxRate, batch });
    return request;
  }

  unsubscribe(feed: string): RequestId {
    this.#feeds.close(feed);
    return this.link.send({ case: "unsubscribe", value: { feed } });
  }

  /**
   * Opens or changes a private camera, which is then a feed. The settings go over those of the
   * configured camera `copyOf`, if one is named.
   */
  openCamera(name: string, settings: CameraSettings, copyOf = ""): RequestId {
    const value = { name, copyOf, form: encodeCamera(settings) };
    const kept = this.#feeds.open(name);
    kept.isPrivate = true;
    const request = this.link.send({ case: "openCamera", value });
    kept.asked.set(request, undefined);
    return request;
  }

  closeCamera(name: string): RequestId {
    if (this.#feeds.byName.get(name)?.isPrivate) this.#feeds.close(name);
    return this.link.send({ case: "closeCamera", value: { name } });
  }

  // These three are for private cameras. An operator may name configured ones too.

  retarget(camera: string, targets: Targets): RequestId {
    return this.link.send({ case: "retarget", value: { camera, targets: encodeTargets(targets) } });
  }

  snap(camera: string): RequestId {
    return this.link.send({ case: "snap", value: { camera } });
  }

  /** Turns show in the very next sample, before the server has them. */
  steer(camera: string, steering: Steering): void {
    const number = ++this.#inputNumber;
    const sent = this.link.send({ case: "steer", value: { ...steering, camera, number } }) !== 0;
    const { turnYaw = 0, turnPitch = 0 } = steering;
    if (!sent || (turnYaw === 0 && turnPitch === 0)) return;
    for (const [name, { poses }] of this.#feeds.byName) {
      if (name !== camera && poses.newest?.camera !== camera) continue;
      poses.addTurn(number, turnYaw, turnPitch);
    }
  }

  // These two are only for `Options.segments`. On a stream each gives an error reply.

  /** Holds every feed where it is, or goes on from there. */
  pausePlayback(paused: boolean): void {
    if (this.link.player) this.link.player.pause(paused);
    else this.link.refuse(ONLY_WITH_SEGMENTS);
  }

  /** Plays from about so far before the live picture, within the replay window. 0 is live. */
  playFrom(secondsAgo: number): void {
    if (!Number.isFinite(secondsAgo) || secondsAgo < 0) {
      this.link.refuse("the seconds to go back must be 0 or more");
    } else if (this.link.player) {
      this.link.player.playFrom(secondsAgo);
    } else {
      this.link.refuse(ONLY_WITH_SEGMENTS);
    }
  }

  /** What has arrived since the last call. Sampling does not depend on it. */
  poll(): Updates {
    return { ...this.#feeds.drain(), replies: this.link.replies.drain() };
  }

  /**
   * The pose at the instant that the game draws. With `locate`, it is moved so that the followed
   * entity is where the shot has it. None until the feed's first frame.
   */
  sample(feed: string, renderTimeUs: number, locate?: Locator): Sampled | undefined {
    return anchored(this.#feeds.sample(feed, Number(encodeTime(renderTimeUs))), locate);
  }

  /**
   * For a client with no game clock: the pose now, a little behind the newest frame. `nowMs` is on
   * the clock of `performance.now()`; give an animation frame's time to keep several feeds in step.
   * All feeds play as far behind as the lowest `maxRate` and the connection's batch need, and far
   * enough to have the next game data.
   */
  sampleNow(feed: string, locate?: Locator, nowMs?: number): Sampled | undefined {
    return anchored(this.#feeds.sample(feed, undefined, nowMs), locate);
  }

  /**
   * The entities at the instant of a sample or frame, by id, from a feed with `Extras.entities`.
   * Another feed's will do unless either of the two is in a replay.
   */
  entities(sample: Frame | Sampled, feed: string = sample.feed): Entity[] {
    const tick = "exactTick" in sample ? sample.exactTick : sample.tick;
    return this.#feeds.byName.get(feed)?.entities.at(sample.epoch, tick, sample.origin) ?? [];
  }

  /** Has the server refuse a command that reaches it so long after the newest frame's tick. */
  protected expireCommandsAfter(seconds: number): void {
    this.link.lastTick = () => this.#feeds.tickAfter(seconds);
  }
}
