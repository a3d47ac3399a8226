import { type Axes, type Entity, type EntityInfo, metresPerUnit } from "@camdirector/client";
import { pointToThree, rotationToThree, sizeToThree } from "@camdirector/client/three";
import type { Vector3 } from "three";
import type { Actor } from "../scene/actor.ts";
import { type Look, lookOf } from "../scene/looks.ts";

const RADIANS_A_METRE = 2.4; // of a figure's gait
const FULL_STRIDE = 4; // m/s

const looks = new WeakMap<EntityInfo, Look>();

function cachedLook(info: EntityInfo, axes: Axes): Look {
  const { name, tags, radius, box, height, originShare = 0 } = info;
  const metres = metresPerUnit(axes);
  const stature = height === undefined ? undefined : { height: height * metres, originShare };
  const look =
    looks.get(info) ?? lookOf(name, tags, radius * metres, box && sizeToThree(box, axes), stature);
  looks.set(info, look);
  return look;
}

interface Gait {
  position: Vector3;
  phase: number;
  /** 0 to 1. */
  reach: number;
}

/** Turns one monitor's entities into actors, whose legs keep time with the ground they cover. */
export class Cast {
  private gaits = new Map<bigint, Gait>();
  private timeUs = 0;

  at(timeUs: number, entities: Entity[], axes: Axes): Actor[] {
    const seconds = Math.abs(timeUs - this.timeUs) / 1e6;
    const before = this.gaits;
    this.timeUs = timeUs;
    this.gaits = new Map();
    return entities.map(({ id, info, ...place }) => {
      const position = pointToThree(place.position, axes);
      const gait = before.get(id) ?? { position, phase: Number(id % 7n), reach: 0 };
      const look = cachedLook(info, axes);
      // As far as a person would go with the same steps.
      const moved =
        Math.hypot(position.x - gait.position.x, position.z - gait.position.z) / look.scale;
      if (seconds > 0) {
        gait.phase += Math.min(moved, 6 * seconds) * RADIANS_A_METRE;
        const wanted = Math.min(1, moved / seconds / FULL_STRIDE);
        gait.reach += (wanted - gait.reach) * Math.min(1, 8 * seconds);
      }
      this.gaits.set(id, { ...gait, position });
      const rotation = rotationToThree(place.rotation, axes);
      const stride = gait.reach * Math.sin(gait.phase);
      return { id, name: info.name, look, position, rotation, stride };
    });
  }
}
