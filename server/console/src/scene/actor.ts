import { type Quaternion, Vector3 } from "three";
import type { Look } from "./looks.ts";

/** An entity in the scene's axes: metres, +Y up, facing its own +Z. */
export interface Actor {
  id: bigint;
  name: string;
  look: Look;
  /** Of its origin, as the game sent it. */
  position: Vector3;
  rotation: Quaternion;
  /** How far its legs are apart, -1 to 1. */
  stride: number;
}

/** The point at a share of an actor's height, along its own up: 0 is its foot and 1 its top. */
export function pointOn(actor: Actor, share: number): Vector3 {
  const { size, originShare } = actor.look;
  const fromOrigin = new Vector3(0, size.y * (share - originShare), 0);
  return fromOrigin.applyQuaternion(actor.rotation).add(actor.position);
}

/** The world height of an actor's foot, m, were it upright. It stays put as the actor tumbles. */
export function footHeight({ position, look }: Actor): number {
  return position.y - look.size.y * look.originShare;
}

/** The point just clear of an actor in a unit direction, however the actor is turned. */
export function pointBeyond(actor: Actor, direction: Vector3): Vector3 {
  const { size } = actor.look;
  const inOwnAxes = direction.clone().applyQuaternion(actor.rotation.clone().invert());
  const toEdge = inOwnAxes.multiply(size).length() / 2;
  return pointOn(actor, 0.5).addScaledVector(direction, toEdge + 0.08 * size.y);
}

/** Whether a camera here rides the actor, and so would see only the inside of its stand-in. */
export function isRiddenFrom(actor: Actor, eye: Vector3): boolean {
  const { size, centred, shape, stature, scale } = actor.look;
  if (shape === "box") return false;
  const offset = eye.clone().sub(pointOn(actor, centred ? 0.5 : 0));
  offset.applyQuaternion(actor.rotation.clone().invert());
  if (centred) return offset.divide(size).length() < 0.5;
  const reach = Math.max(size.x, size.z) / 2;
  const top = stature ? 1.15 * stature.height : 2; // m; an eye may sit a little above the head
  return Math.hypot(offset.x, offset.z) < reach && offset.y > -0.1 * scale && offset.y < top;
}
