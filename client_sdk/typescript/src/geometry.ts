// The SDK's own few lines of geometry, so that a game needs no maths library of ours.
import type { Axes, Quat, Vec3 } from "./types.js";

/** Unit vectors in world space. */
export interface Directions {
  readonly right: Vec3;
  readonly up: Vec3;
  readonly forward: Vec3;
}

export const RADIANS_PER_DEGREE = Math.PI / 180;

export const vec = (x: number, y: number, z: number): Vec3 => ({ x, y, z });
export const ZERO = vec(0, 0, 0);
export const add = (a: Vec3, b: Vec3): Vec3 => vec(a.x + b.x, a.y + b.y, a.z + b.z);
export const subtract = (a: Vec3, b: Vec3): Vec3 => vec(a.x - b.x, a.y - b.y, a.z - b.z);
export const scale = (v: Vec3, k: number): Vec3 => vec(v.x * k, v.y * k, v.z * k);
export const dot = (a: Vec3, b: Vec3): number => a.x * b.x + a.y * b.y + a.z * b.z;
export const length = (v: Vec3): number => Math.sqrt(dot(v, v));
export const cross = (a: Vec3, b: Vec3): Vec3 =>
  vec(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);

export const clamp = (value: number, least: number, most: number): number =>
  Math.min(Math.max(value, least), most);

/** The same angle, from -180 to 180 degrees. */
export const shortWay = (degrees: number): number => degrees - 360 * Math.round(degrees / 360);

/** The rotation `b` and then `a`. */
export function multiply(a: Quat, b: Quat): Quat {
  return {
    x: a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
    y: a.w * b.y + a.y * b.w + a.z * b.x - a.x * b.z,
    z: a.w * b.z + a.z * b.w + a.x * b.y - a.y * b.x,
    w: a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
  };
}

export const inverse = ({ x, y, z, w }: Quat): Quat => ({ x: -x, y: -y, z: -z, w });

export function rotate(q: Quat, v: Vec3): Vec3 {
  return add(v, scale(cross(q, add(cross(q, v), scale(v, q.w))), 2));
}

function aboutAxis(axis: Vec3, radians: number): Quat {
  const sine = Math.sin(radians / 2);
  return { x: axis.x * sine, y: axis.y * sine, z: axis.z * sine, w: Math.cos(radians / 2) };
}

// In these three, a share above 1 extrapolates.

export const mix = (from: number, to: number, share: number): number => from + (to - from) * share;

export function lerp(from: Vec3, to: Vec3, share: number): Vec3 {
  return vec(mix(from.x, to.x, share), mix(from.y, to.y, share), mix(from.z, to.z, share));
}

export function slerp(from: Quat, to: Quat, share: number): Quat {
  const change = multiply(to, inverse(from));
  const sine = length(change);
  if (sine < 1e-12) return from;
  const axis = scale(change, (change.w < 0 ? -1 : 1) / sine);
  return multiply(aboutAxis(axis, 2 * Math.atan2(sine, Math.abs(change.w)) * share), from);
}

const WORLDS: Record<Axes, Directions> = {
  unity: { right: vec(1, 0, 0), up: vec(0, 1, 0), forward: vec(0, 0, 1) },
  godot: { right: vec(1, 0, 0), up: vec(0, 1, 0), forward: vec(0, 0, -1) },
  unreal: { right: vec(0, 1, 0), up: vec(0, 0, 1), forward: vec(1, 0, 0) },
  source: { right: vec(0, -1, 0), up: vec(0, 0, 1), forward: vec(1, 0, 0) },
  gltf: { right: vec(-1, 0, 0), up: vec(0, 1, 0), forward: vec(0, 0, 1) },
  blender: { right: vec(1, 0, 0), up: vec(0, 0, 1), forward: vec(0, 1, 0) },
};

/** The world's directions in an engine's axes, which are also an unrotated entity's. */
export const worldDirections = (axes: Axes): Directions => WORLDS[axes];

export function metresPerUnit(axes: Axes): number {
  if (axes === "unreal") return 0.01;
  return axes === "source" ? 0.0254 : 1;
}

/** 1 for Unity's, and -1 for axes that mirror them, which reverses the sense of every rotation. */
export function handedness(axes: Axes): number {
  const { right, up, forward } = WORLDS[axes];
  return dot(cross(right, up), forward);
}

/** Turns forward to right about up, and forward to down about right, in any axes. */
export function turn(axis: Vec3, degrees: number, axes: Axes): Quat {
  return aboutAxis(axis, degrees * RADIANS_PER_DEGREE * handedness(axes));
}

/** Degrees to the right of forward. */
export function yawOf(direction: Vec3, axes: Axes): number {
  const { right, forward } = WORLDS[axes];
  return Math.atan2(dot(direction, right), dot(direction, forward)) / RADIANS_PER_DEGREE;
}

/** Degrees below the horizon. */
export function pitchOf(direction: Vec3, axes: Axes): number {
  const rise = dot(direction, WORLDS[axes].up) / length(direction);
  return -Math.asin(clamp(rise, -1, 1)) / RADIANS_PER_DEGREE;
}
