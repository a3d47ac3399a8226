import { decodePoint } from "./decode.js";
import { ZERO } from "./geometry.js";
import type * as pb from "./schema.js";
import type { Vec3 } from "./types.js";

/** Where a pose or an entity frame stands in its session. */
export interface Moment {
  readonly tick: number;
  readonly epoch: number;
  readonly timeUs: number;
  /** The sum of the game's origin shifts; `ZERO` itself if there has been none. */
  readonly origin: Vec3;
  /** The time of the last of them. */
  readonly originSinceUs: number;
}

export function momentOf({ tick, epoch, timeUs, origin }: pb.Frame | pb.EntityFrame): Moment {
  return {
    tick: Number(tick),
    epoch,
    timeUs: Number(timeUs),
    origin: origin ? decodePoint(origin.offset) : ZERO,
    originSinceUs: origin ? Number(origin.sinceUs) : Number.NEGATIVE_INFINITY,
  };
}

/** False if the two must be of different sessions, as after a server's restart. */
export function canFollow(earlier: Moment, later: Moment): boolean {
  if (later.tick <= earlier.tick) return false;
  return later.epoch === earlier.epoch
    ? later.timeUs >= earlier.timeUs
    : later.epoch > earlier.epoch;
}

/** The origin that holds at a time between two frames. */
export function originBetween(earlier: Moment, later: Moment | undefined, timeUs: number): Vec3 {
  const shifted = later?.epoch === earlier.epoch && timeUs >= later.originSinceUs;
  return shifted ? later.origin : earlier.origin;
}
