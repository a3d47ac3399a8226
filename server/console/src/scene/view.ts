import { Box3, type Camera, Ray, Vector3 } from "three";
import { type Actor, isRiddenFrom, pointOn } from "./actor.ts";
import { DOWN, type Level, UP } from "./level.ts";

/** What one feed shows at one instant, in the scene's axes. */
export interface View {
  camera: Camera;
  actors: Actor[];
  level: Level | undefined;
  /** What the camera turns about. */
  pivot: Vector3;
  subject: bigint;
  /** The entity whose eyes the camera is in, or 0. */
  hidden: bigint;
  /** Changes at each cut. */
  shot: string;
}

/** Where a point is in the picture, each way from 0 to 1 and y down; nothing if it is behind. */
export function onScreen(view: View, point: Vector3): { x: number; y: number } | undefined {
  const { x, y, z } = point.clone().project(view.camera);
  return Math.abs(z) <= 1 ? { x: (1 + x) / 2, y: (1 - y) / 2 } : undefined;
}

/** A cockpit's frame hides nothing, but a stand-in has no inside, so that is left out too. */
export function actorsToDraw({ actors, hidden, camera }: View): Actor[] {
  return actors.filter((actor) => actor.id !== hidden && !isRiddenFrom(actor, camera.position));
}

function boxHides(box: Actor, ray: Ray, reach: number): boolean {
  const back = box.rotation.clone().invert();
  const from = ray.origin.clone().sub(box.position).applyQuaternion(back);
  const local = new Ray(from, ray.direction.clone().applyQuaternion(back));
  const bounds = new Box3().setFromCenterAndSize(new Vector3(), box.look.size);
  return (local.intersectBox(bounds, new Vector3())?.distanceTo(from) ?? Infinity) < reach;
}

/** Whether the camera sees an actor's head or chest, past the level and entities with a box. */
export function inSight(view: View, actor: Actor): boolean {
  const boxes = view.actors.filter(
    (other) => other.look.shape === "box" && other !== actor && other.id !== view.hidden,
  );
  return [0.9, 0.6].some((share) => {
    const point = pointOn(actor, share);
    // Through the picture's near plane, which is right for a parallel projection too.
    const from = point.clone().project(view.camera).setZ(-1).unproject(view.camera);
    const reach = from.distanceTo(point);
    const ray = new Ray(from, point.sub(from).normalize());
    if (view.level?.hit(from, ray.direction, reach)) return false;
    return !boxes.some((box) => boxHides(box, ray, reach));
  });
}

/** Whether the camera is outside a building that hides all of the play. */
export function isShutOut(view: View): boolean {
  const { level, camera } = view;
  if (!level || (level.hit(camera.position, UP) && level.hit(camera.position, DOWN))) return false;
  const some = view.actors.slice(0, 12);
  const indoors = some.filter((actor) => level.hit(pointOn(actor, 0.9), UP));
  return indoors.length > 0.6 * some.length && !indoors.some((actor) => inSight(view, actor));
}
