import { create } from "@bufbuild/protobuf";
import { Connection } from "./connection.js";
import {
  type Body,
  type CameraSettings,
  encodeBytes,
  encodeCamera,
  encodeConfig,
  encodeId,
  encodeOptionalTime,
  encodePoint,
  encodeTargets,
  encodeTime,
  type SessionSettings,
} from "./encode.js";
import { faultInLevel, splitLevel } from "./level.js";
import { Link } from "./link.js";
import type { Options, Reply, RequestId } from "./link_types.js";
import * as pb from "./schema.js";
import type {
  EntityIdLike,
  EntityInfo,
  GameEventInit,
  LevelDetails,
  Targets,
  Transform,
  Vec3,
} from "./types.js";

const BEFORE_ANY_SNAPSHOT_US = -3_000_000_000_000_000n;

export interface PublisherOptions extends Options {
  /** A restarted game with this name takes its entities back. */
  readonly name?: string;
  /** Used if this publisher starts the session. */
  readonly config?: SessionSettings;
  /** A game client: it only streams its own entities and events. */
  readonly peer?: boolean;
  /** Its times are not the game's; the server estimates the offset. */
  readonly ownClock?: boolean;
  /** It flags every teleport, so the server guesses none. */
  readonly flagsTeleports?: boolean;
  /** Game seconds a real second. */
  readonly speed?: number;
  /** For tests: the session runs as fast as its data arrives. */
  readonly unpaced?: boolean;
}

/** Streams a game into a session. What is sent while the link is down is kept and sent later. */
export class Publisher extends Connection {
  #lastTimeUs?: bigint;
  #lastCompleteUs?: bigint;
  #clockOffsetUs?: number;

  constructor(options: PublisherOptions) {
    const { name, config, ownClock, flagsTeleports, speed, unpaced } = options;
    const hello = create(pb.HelloSchema, {
      role: options.peer ? pb.Role.PEER : pb.Role.PUBLISHER,
      config: config ? { form: encodeConfig(config) } : undefined,
      speed: speed === 1 ? undefined : speed,
      name,
      ownClock,
      flagsTeleports,
      unpaced,
    });
    super(new Link(options, hello));
    this.link.onMessage = (body) => {
      if (body.case === "clockOffset") this.#clockOffsetUs = Number(body.value.offsetUs);
    };
  }

  /** With `ownClock`: game time minus this client's. */
  get clockOffsetUs(): number | undefined {
    return this.#clockOffsetUs;
  }

  /** Describes an entity, which is present from its first snapshot. Call again to change it. */
  spawn(id: EntityIdLike, info: Partial<EntityInfo> = {}, timeUs?: number): void {
    const { name, tags = [], radius, weight, box, height, originShare, eyeHeight } = info;
    this.link.send({
      case: "spawn",
      value: {
        id: encodeId(id),
        name,
        tags: [...tags],
        radius,
        weight,
        box: box && encodePoint(box),
        height,
        originShare,
        eyeHeight,
        timeUs: encodeOptionalTime(timeUs),
      },
    });
  }

  /** `lastPresentUs` defaults to the time of the last snapshot. */
  despawn(id: EntityIdLike, lastPresentUs?: number): void {
    const value = { id: encodeId(id), timeUs: encodeOptionalTime(lastPresentUs) };
    this.link.send({ case: "despawn", value });
  }

  /**
   * An entity left out is at rest, unless `completeThroughUs` is earlier than `timeUs`: then the
   * server waits for it from that time on.
   */
  snapshot(timeUs: number, transforms: Iterable<Transform>, completeThroughUs = timeUs): void {
    const time = encodeTime(timeUs);
    const complete = encodeTime(completeThroughUs);
    // On the wire, all of a snapshot's entities have rotations or none has.
    const rotated = create(pb.SnapshotSchema, { timeUs: time });
    const plain = create(pb.SnapshotSchema, { timeUs: time });
    for (const { id, position, rotation, teleported, aim } of transforms) {
      const snapshot = rotation ? rotated : plain;
      snapshot.ids.push(encodeId(id));
      snapshot.positions.push(position.x, position.y, position.z);
      if (rotation) snapshot.rotations.push(rotation.x, rotation.y, rotation.z, rotation.w);
      if (teleported) snapshot.teleported.push(encodeId(id));
      if (aim) {
        snapshot.aimed.push(encodeId(id));
        snapshot.aims.push(aim.x, aim.y, aim.z, aim.w);
      }
    }
    const send = (value: pb.Snapshot, through: bigint): void => {
      if (through !== time) value.completeThroughUs = through;
      this.link.send({ case: "snapshot", value });
    };
    if (rotated.ids.length > 0 && plain.ids.length > 0) {
      const before = this.#lastCompleteUs ?? time - 1n;
      send(plain, before < complete ? before : complete);
    }
    send(rotated.ids.length > 0 ? rotated : plain, complete);
    this.#lastTimeUs = time;
    this.#lastCompleteUs = complete;
  }

  send(event: GameEventInit): void {
    const { kind, subject = 0, object = 0, importance = 0.5, position } = event;
    this.link.send({
      case: "event",
      value: {
        timeUs: encodeOptionalTime(event.timeUs),
        kind,
        subject: encodeId(subject),
        object: encodeId(object),
        importance,
        position: position && encodePoint(position),
      },
    });
  }

  /**
   * Sends some of the game's own bytes, before the snapshot of the same time. They are copied, so
   * the caller may reuse them. `key` says that a client can start from these. Send a key first in
   * each epoch, and then every second or two.
   */
  sendGameData(timeUs: number, data: ArrayBufferView | ArrayBuffer, key: boolean): void {
    const value = { timeUs: encodeTime(timeUs), data: encodeBytes(data), key };
    this.link.send({ case: "gameData", value });
  }

  /**
   * Says that some game data has been left out. Watchers restart from the next key, and the deltas
   * before that are dropped.
   */
  breakGameData(): void {
    this.link.breakGameData();
  }

  /** From `timeUs` on, every position is the old one plus `offset`. Call before that snapshot. */
  shiftOrigin(timeUs: number, offset: Vec3): RequestId {
    const value = { timeUs: encodeTime(timeUs), offset: encodePoint(offset) };
    return this.link.send({ case: "shiftOrigin", value });
  }

  pause(): RequestId {
    return this.link.send({ case: "pause", value: {} });
  }

  /** Give the time if the game's clock ran on through the pause. */
  resume(timeUs?: number): RequestId {
    return this.link.send({ case: "resume", value: { timeUs: encodeOptionalTime(timeUs) } });
  }

  /**
   * A new map, a seek or a restart. The new epoch starts at the next snapshot, and its frames carry
   * `label`, such as the map's name. Before the first snapshot, this labels the first epoch. Later
   * epochs keep the label until they are given another.
   */
  startEpoch(label?: string): RequestId {
    // Commands until the next snapshot air with the new epoch's first step.
    if (this.#lastTimeUs !== undefined) this.#lastTimeUs = BEFORE_ANY_SNAPSHOT_US;
    this.#lastCompleteUs = undefined;
    return this.link.send({ case: "startEpoch", value: { label } });
  }

  /** The match is over. The delayed feed still plays out. */
  end(): RequestId {
    return this.link.send({ case: "end", value: {} });
  }

  /**
   * Takes effect on the next tick. After `startEpoch` it waits for that epoch to come to air, so a
   * new map's cameras never film the end of the old one.
   */
  setConfig(config: SessionSettings): RequestId {
    return this.link.send({ case: "setConfig", value: { form: encodeConfig(config) } });
  }

  /** Takes effect, and is answered, when that game time comes to air. */
  setConfigAt(timeUs: number, config: SessionSettings): RequestId {
    const body: Body = { case: "setConfig", value: { form: encodeConfig(config) } };
    return this.link.send(body, { atTimeUs: encodeTime(timeUs) });
  }

  /**
   * Replaces the level from the next snapshot on; with no triangles and no volumes there is none.
   * `vertices` has x, y, z for each, and `triangles` three indices for each. It copies the mesh, so
   * call it as a map loads.
   */
  setLevel(
    vertices: ArrayLike<number>,
    triangles: ArrayLike<number>,
    details: LevelDetails = {},
  ): RequestId {
    const fault = faultInLevel(vertices, triangles, details);
    if (fault) return this.link.refuse(fault);
    let request = 0;
    for (const value of splitLevel(vertices, triangles, details)) {
      request = this.link.send({ case: "setLevel", value });
    }
    return request;
  }

  // These four take effect when the time of the last snapshot comes to air, and are answered then.

  /** Adds a camera, or replaces the one with its name. */
  putCamera(camera: CameraSettings): RequestId {
    return this.#sendTimed({ case: "putCamera", value: { form: encodeCamera(camera) } });
  }

  removeCamera(camera: string): RequestId {
    return this.#sendTimed({ case: "removeCamera", value: { camera } });
  }

  retarget(camera: string, targets: Targets): RequestId {
    return this.#sendTimed({
      case: "retarget",
      value: { camera, targets: encodeTargets(targets) },
    });
  }

  /** Puts a camera, or with no name every camera, at its goal with a cut. */
  snap(camera = ""): RequestId {
    return this.#sendTimed({ case: "snap", value: { camera } });
  }

  /** Answers, errors and warnings since the last call. Call it once a game frame. */
  poll(): Reply[] {
    return this.link.replies.drain();
  }

  #sendTimed(body: Body): RequestId {
    return this.link.send(body, { atTimeUs: this.#lastTimeUs });
  }
}
