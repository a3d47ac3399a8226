import { decodeInfo } from "./decode.js";
import { add, lerp, slerp, subtract, vec } from "./geometry.js";
import { canFollow, type Moment, momentOf } from "./moment.js";
import { Recent } from "./recent.js";
import type * as pb from "./schema.js";
import type { Entity, EntityId, EntityInfo, Vec3 } from "./types.js";

const MOST_FRAMES = 128;

interface KeptEntity extends Entity {
  /** Changes when it teleports or respawns. */
  readonly stretch: number;
}

interface Kept {
  readonly moment: Moment;
  /** By id, and without the origin's offset. */
  readonly entities: KeptEntity[];
}

/**
 * The recent entity frames of one feed, and the entities at any instant among them. They go by
 * tick, since a replay moves them while game time may stand still.
 */
export class EntityTrack {
  readonly #infos = new Map<EntityId, EntityInfo>();
  #frames = new Recent<Kept>(MOST_FRAMES);

  change({ reset, removed, described }: pb.EntityChanges): void {
    if (reset) this.#infos.clear();
    for (const id of removed) this.#infos.delete(id);
    for (const spawn of described) this.#infos.set(spawn.id, decodeInfo(spawn));
  }

  /** `lag` is that of the cadence. */
  add(message: pb.EntityFrame, lag = 0): void {
    const moment = momentOf(message);
    const entities: KeptEntity[] = [];
    const p = (index: number): number => message.positions[index] ?? 0;
    const q = (index: number): number => message.rotations[index] ?? 0;
    message.ids.forEach((id, i) => {
      const info = this.#infos.get(id);
      if (!info) return;
      entities.push({
        id,
        info,
        position: subtract(vec(p(3 * i), p(3 * i + 1), p(3 * i + 2)), moment.origin),
        rotation: { x: q(4 * i), y: q(4 * i + 1), z: q(4 * i + 2), w: q(4 * i + 3) },
        stretch: message.stretches[i] ?? 0,
      });
    });
    entities.sort((a, b) => (a.id < b.id ? -1 : 1));
    const last = this.#frames.newest;
    if (last && !canFollow(last.moment, moment)) this.#frames.drain();
    this.#frames = this.#frames.withCapacity(MOST_FRAMES + lag);
    this.#frames.push({ moment, entities });
  }

  /**
   * Call before adding a frame. A skip or a broken link can part the last one from its pose, and
   * entities must move between the same ticks as the camera.
   */
  dropLastUnlessAt(poseTick: number | undefined): void {
    if (this.#frames.newest?.moment.tick !== poseTick) this.#frames.dropNewest();
  }

  /** Forgets the frames, when no more will come. */
  clear(): void {
    this.#frames.drain();
  }

  /** Held beyond either end of the epoch, and short of a teleport. */
  at(epoch: number, tick: number, origin: Vec3): Entity[] {
    const frames = this.#frames;
    const first = frames.search(({ moment }) => moment.epoch >= epoch);
    const end = frames.search(({ moment }) => moment.epoch > epoch);
    if (first === end) return [];
    const next = frames.search(({ moment }) => moment.tick > tick, first, end);
    const from = frames.get(Math.max(first, next - 1));
    const to = frames.get(Math.min(next, end - 1));
    const share = from === to ? 0 : (tick - from.moment.tick) / (to.moment.tick - from.moment.tick);

    let index = 0;
    return from.entities.map(({ id, info, position, rotation, stretch }) => {
      while ((to.entities[index]?.id ?? id) < id) ++index;
      const later = to.entities[index];
      if (later?.id === id && later.stretch === stretch) {
        position = lerp(position, later.position, share);
        rotation = slerp(rotation, later.rotation, share);
      }
      return { id, info, position: add(position, origin), rotation };
    });
  }
}
