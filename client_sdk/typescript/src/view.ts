import {
  add,
  type Directions,
  dot,
  length,
  multiply,
  pitchOf,
  RADIANS_PER_DEGREE,
  rotate,
  scale,
  shortWay,
  subtract,
  turn,
  worldDirections,
  yawOf,
} from "./geometry.js";
import type { Frame, Lens, Pose, Vec3 } from "./types.js";

/**
 * - `opengl`, as gluLookAt and WebGL: looks along -Z, +Y up, depth -1 to 1.
 * - `direct3d`: looks along +Z, +Y up, depth 0 to 1.
 * - `vulkan`: looks along -Z, +Y down in clip space, depth 0 to 1.
 */
export type ClipSpace = "opengl" | "direct3d" | "vulkan";

const slopeOf = (fov: number): number => Math.tan((fov * RADIANS_PER_DEGREE) / 2);
const fovOf = (slope: number): number => (2 * Math.atan(slope)) / RADIANS_PER_DEGREE;

/** The view-space Z of a point one unit ahead. */
const aheadIn = (space: ClipSpace): number => (space === "direct3d" ? 1 : -1);

export function directionsOf({ axes, rotation }: Pose): Directions {
  const looksAlongMinusZ = axes === "gltf" || axes === "blender";
  const own = worldDirections(looksAlongMinusZ ? "godot" : axes);
  return {
    right: rotate(rotation, own.right),
    up: rotate(rotation, own.up),
    forward: rotate(rotation, own.forward),
  };
}

/** From world to view space, column-major. It includes the mirror that the axes may need. */
export function viewMatrix(pose: Pose, space: ClipSpace = "opengl"): number[] {
  const { right, up, forward } = directionsOf(pose);
  const rows = [right, up, scale(forward, aheadIn(space))];
  return [
    [...rows.map((row) => row.x), 0],
    [...rows.map((row) => row.y), 0],
    [...rows.map((row) => row.z), 0],
    [...rows.map((row) => -dot(row, pose.position)), 1],
  ].flat();
}

/** Column-major. The clip distances are in world units. */
export function projectionMatrix(
  lens: Lens,
  nearClip: number = lens.nearClip,
  farClip: number = lens.farClip,
  space: ClipSpace = "opengl",
): number[] {
  const halfHeight = lens.orthographic ? lens.orthoSize : slopeOf(lens.fov);
  const nearDepth = space === "opengl" ? -1 : 0;
  const stretch =
    (lens.orthographic ? 1 - nearDepth : farClip - nearDepth * nearClip) / (farClip - nearClip);
  return [
    [1 / (halfHeight * lens.aspect), 0, 0, 0],
    [0, (space === "vulkan" ? -1 : 1) / halfHeight, 0, 0],
    [0, 0, stretch * aheadIn(space), lens.orthographic ? 0 : aheadIn(space)],
    lens.orthographic
      ? [0, 0, nearDepth - stretch * nearClip, 1]
      : [0, 0, (nearDepth - stretch) * nearClip, 0],
  ].flat();
}

/** The pose for a frame of another width over height, showing all that the original does. */
export function fitToAspect(pose: Pose, aspect: number): Pose {
  const { lens } = pose;
  const growth = Math.max(1, lens.aspect / aspect);
  const fov = growth > 1 ? fovOf(slopeOf(lens.fov) * growth) : lens.fov;
  return { ...pose, lens: { ...lens, aspect, fov, orthoSize: lens.orthoSize * growth } };
}

/** In degrees, as Unreal wants it. */
export function horizontalFov(lens: Lens): number {
  return fovOf(slopeOf(lens.fov) * lens.aspect);
}

/** The frame with its camera moved and turned as if the server had had the anchor at `at`. */
export function reanchor<F extends Frame>(frame: F, at: Vec3): F {
  const { anchor, pose } = frame;
  if (!anchor) return frame;
  const move = scale(subtract(at, anchor.position), anchor.positionWeight);
  const position = add(pose.position, move);
  const before = subtract(anchor.position, pose.position);
  const after = subtract(at, position);

  let { rotation } = pose;
  if (anchor.positionWeight !== 1 && length(before) >= 1e-6 && length(after) >= 1e-6) {
    // A yaw and then a pitch, since the shortest turn would tilt the horizon.
    const { axes } = pose;
    const yaw = shortWay(yawOf(after, axes) - yawOf(before, axes)) * anchor.aimWeight;
    const pitch = (pitchOf(after, axes) - pitchOf(before, axes)) * anchor.aimWeight;
    rotation = multiply(turn(directionsOf(pose).right, pitch, axes), rotation);
    rotation = multiply(turn(worldDirections(axes).up, yaw, axes), rotation);
  }
  return {
    ...frame,
    pose: { ...pose, position, rotation },
    pivot: add(frame.pivot, move),
    anchor: { ...anchor, position: { x: at.x, y: at.y, z: at.z } },
  };
}
