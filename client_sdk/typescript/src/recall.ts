import { create } from "@bufbuild/protobuf";
import { messageOf } from "./encode.js";
import { ZERO } from "./geometry.js";
import * as pb from "./schema.js";
import type { Vec3 } from "./types.js";

const MOST_EDITS = 1024;

interface KnownEntity {
  spawn: pb.Spawn;
  /** Empty before its first snapshot. */
  position: number[];
  rotation: number[];
  /** Empty if its last snapshot gave none. */
  aim: number[];
}

interface KnownFeed {
  open?: Body;
  subscribe?: Body;
  retarget?: Body;
}

type Body = pb.ClientMessage["body"];

const isACoordinate = (number: number): boolean => Math.abs(number) <= 1e12;

function areRotations(numbers: number[]): boolean {
  for (let index = 0; index < numbers.length; index += 4) {
    const size = Math.hypot(...numbers.slice(index, index + 4));
    if (size === 0 || !Number.isFinite(size)) return false;
  }
  return true;
}

/** `numbers` are x, y and z, again and again. */
function shifted(numbers: number[], { x, y, z }: Vec3): number[] {
  const offset = [x, y, z];
  return numbers.map((number, index) => number + (offset[index % 3] ?? 0));
}

/** What a client has told the server that still holds, for telling a server that has forgotten. */
export class Recall {
  readonly #entities = new Map<bigint, KnownEntity>();
  readonly #feeds = new Map<string, KnownFeed>();
  #timeUs = 0n;
  #paused = false;
  #epochLabel?: string;
  /** Of the config, in order. */
  #edits: Body[] = [];
  #level: pb.SetLevel[] = [];

  note(body: Body): void {
    switch (body.case) {
      case "snapshot":
        this.#noteSnapshot(body.value);
        break;
      case "spawn": {
        const known = this.#entities.get(body.value.id) ?? { position: [], rotation: [], aim: [] };
        const spawn = { ...body.value, timeUs: undefined };
        this.#entities.set(spawn.id, { ...known, spawn });
        break;
      }
      case "despawn":
        this.#entities.delete(body.value.id);
        break;
      case "shiftOrigin": {
        const offset = body.value.offset ?? ZERO;
        if (![offset.x, offset.y, offset.z].every(isACoordinate)) break;
        for (const known of this.#entities.values())
          known.position = shifted(known.position, offset);
        for (const part of this.#level) {
          for (const points of ["vertices", "keepIn", "keepOut"] as const) {
            part[points] = shifted(part[points], offset);
          }
        }
        break;
      }
      case "setLevel":
        if (body.value.part === 0) this.#level = [];
        this.#level.push(body.value);
        break;
      case "pause":
      case "resume":
        this.#paused = body.case === "pause";
        break;
      case "startEpoch":
        this.#paused = false;
        this.#epochLabel = body.value.label ?? this.#epochLabel;
        break;
      case "setConfig":
        this.#edits = [body];
        break;
      case "putCamera":
      case "removeCamera":
        this.#noteEdit(body);
        break;
      case "retarget":
        this.#noteRetarget(body.value);
        break;
      case "subscribe":
        this.#noteFeed(body.value.feed, { subscribe: body });
        break;
      case "openCamera":
        this.#noteFeed(body.value.name, { open: body, retarget: undefined });
        break;
      case "unsubscribe":
        this.#feeds.delete(body.value.feed);
        break;
      case "closeCamera":
        this.#feeds.delete(body.value.name);
        break;
    }
  }

  /** Messages that bring a new session or connection to the same state. */
  restore(role: pb.Role): pb.ClientMessage[] {
    const poses = this.poses();
    const feeds = [...this.#feeds.values()];
    const label = this.#epochLabel;
    return [
      ...(label === undefined ? [] : [messageOf({ case: "startEpoch", value: { label } })]),
      // An operator's edits belong to the session, where others may have changed them since.
      ...(role === pb.Role.PUBLISHER ? this.#edits.map(messageOf) : []),
      ...this.#level.map((value) => messageOf({ case: "setLevel", value })),
      ...[...this.#entities.values()].map(({ spawn }) =>
        messageOf({ case: "spawn", value: spawn }),
      ),
      ...poses,
      ...(this.#paused && poses.length > 0 ? [messageOf({ case: "pause", value: {} })] : []),
      ...feeds
        .flatMap(({ open, subscribe, retarget }) => [open, subscribe, retarget])
        .filter((body) => body !== undefined)
        .map(messageOf),
    ];
  }

  /** The last pose of every entity, in one snapshot or two. */
  poses(): pb.ClientMessage[] {
    const plain = create(pb.SnapshotSchema, { timeUs: this.#timeUs });
    const rotated = create(pb.SnapshotSchema, { timeUs: this.#timeUs });
    for (const [id, { position, rotation, aim }] of this.#entities) {
      if (position.length === 0) continue;
      const snapshot = rotation.length === 0 ? plain : rotated;
      snapshot.ids.push(id);
      snapshot.positions.push(...position);
      snapshot.rotations.push(...rotation);
      if (aim.length > 0) snapshot.aimed.push(id);
      snapshot.aims.push(...aim);
    }
    if (rotated.ids.length > 0) plain.completeThroughUs = this.#timeUs - 1n;
    return [plain, rotated]
      .filter((snapshot) => snapshot.ids.length > 0)
      .map((value) => messageOf({ case: "snapshot", value }));
  }

  #noteSnapshot({ timeUs, ids, positions, rotations, aimed, aims }: pb.Snapshot): void {
    // The server refuses such a snapshot, and would refuse every restored pose along with it.
    if (!positions.every(isACoordinate) || !areRotations(rotations) || !areRotations(aims)) return;
    this.#timeUs = timeUs;
    let aimIndex = 0; // `aimed` is in the order of `ids`
    ids.forEach((id, index) => {
      const aim = aimed[aimIndex] === id ? aims.slice(4 * aimIndex, 4 * aimIndex + 4) : [];
      if (aim.length > 0) ++aimIndex;
      const known = this.#entities.get(id);
      if (!known) return;
      known.position = positions.slice(3 * index, 3 * index + 3);
      known.rotation = rotations.slice(4 * index, 4 * index + 4);
      known.aim = aim;
    });
  }

  #noteFeed(name: string, change: KnownFeed): void {
    this.#feeds.set(name, { ...this.#feeds.get(name), ...change });
  }

  #noteRetarget(value: pb.Retarget): void {
    const retarget: Body = { case: "retarget", value };
    if (this.#feeds.get(value.camera)?.open) {
      this.#noteFeed(value.camera, { retarget });
      return;
    }
    this.#edits = this.#edits.filter(
      (edit) => edit.case !== "retarget" || edit.value.camera !== value.camera,
    );
    this.#noteEdit(retarget);
  }

  #noteEdit(body: Body): void {
    if (this.#edits.length === MOST_EDITS) {
      this.#edits.splice(this.#edits[0]?.case === "setConfig" ? 1 : 0, 1);
    }
    this.#edits.push(body);
  }
}
