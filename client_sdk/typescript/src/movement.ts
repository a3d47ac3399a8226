// The player's half of an orbit camera.
import {
  add,
  clamp,
  cross,
  length,
  multiply,
  RADIANS_PER_DEGREE,
  rotate,
  scale,
  shortWay,
  turn,
  worldDirections,
  yawOf,
  ZERO,
} from "./geometry.js";
import type { Axes, Pose, Quat, Vec3 } from "./types.js";
import { directionsOf } from "./view.js";

export interface Movement {
  /** A level unit vector in world space; zero if the stick is centred. */
  readonly direction: Vec3;
  /** 0 to 1, for blending walk and run. */
  readonly magnitude: number;
}

/**
 * Reads a left stick relative to the camera's yaw: `stickY` moves away from the camera, and
 * `stickX` to its right.
 */
export function moveRelativeTo(camera: Pose, stickX: number, stickY: number): Movement {
  const magnitude = Math.hypot(stickX, stickY);
  if (magnitude === 0 || !Number.isFinite(magnitude)) return { direction: ZERO, magnitude: 0 };
  // The camera's right still has a heading when it looks straight down.
  const yaw = yawOf(directionsOf(camera).right, camera.axes) - 90;
  const heading = yaw * RADIANS_PER_DEGREE + Math.atan2(stickX, stickY);
  const { forward, right } = worldDirections(camera.axes);
  return {
    direction: add(scale(forward, Math.cos(heading)), scale(right, Math.sin(heading))),
    magnitude: Math.min(magnitude, 1),
  };
}

/** Turns an entity's facing about the vertical towards a direction, the short way. */
export function turnTowards(
  facing: Quat,
  direction: Vec3,
  axes: Axes,
  elapsedSeconds: number,
  degreesPerSecond = 360,
): Quat {
  const { up, forward } = worldDirections(axes);
  if (length(cross(direction, up)) === 0) return facing;
  const gap = shortWay(yawOf(direction, axes) - yawOf(rotate(facing, forward), axes));
  const most = Math.abs(degreesPerSecond * elapsedSeconds);
  return multiply(turn(up, clamp(gap, -most, most), axes), facing);
}
