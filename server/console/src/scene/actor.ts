import type { Quaternion, Vector3 } from "three";
import type { Look } from "./looks.ts";

/** An entity in the scene's axes: metres, +Y up, facing its own +Z. */
export interface Actor {
  id: bigint;
  name: string;
  look: Look;
  position: Vector3;
  rotation: Quaternion;
  /** How far its legs are apart, -1 to 1. */
  stride: number;
}

/** The point at a share of an actor's height: 0 is its foot and 1 its top. */
export function pointOn(actor: Actor, share: number): Vector3 {
  const point = actor.position.clone();
  point.y += actor.look.size.y * (actor.look.centred ? share - 0.5 : share);
  return point;
}

/** Whether a camera here rides the actor, and so would see only the inside of its stand-in. */
export function isRiddenFrom(actor: Actor, eye: Vector3): boolean {
  const { size, centred, shape } = actor.look;
  if (shape === "box") return false;
  const offset = eye.clone().sub(actor.position);
  if (centred) return offset.length() < size.y / 2;
  const reach = Math.max(size.x, size.z) / 2;
  return Math.hypot(offset.x, offset.z) < reach && offset.y > -0.1 && offset.y < 2;
}
