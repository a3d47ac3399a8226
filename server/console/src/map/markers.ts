import { directionsOf, metresPerUnit, type Pose, type Vec3 } from "@camdirector/client";
import { pointToThree } from "@camdirector/client/three";
import { MathUtils, Vector3 } from "three";
import type { Actor } from "../scene/actor.ts";
import { FONT } from "../scene/name_tags.ts";
import type { Handle } from "./handles.ts";
import type { Spot, Viewport } from "./viewport.ts";

export const TALLY = { program: "#ff4450", preview: "#2fd16c", idle: "#97a3b6" };
const INK = "#0b0e13";
const DOT = 3; // px of radius
const ARROWHEAD = 7; // px from its middle to its tip

type Context = CanvasRenderingContext2D;

/** Draws with the origin at a spot, and +x along a direction of the scene. */
function facing(context: Context, { x, y }: Spot, direction: Vector3, draw: () => void): void {
  context.save();
  context.translate(x, y);
  context.rotate(Math.atan2(-direction.z, -direction.x));
  context.beginPath();
  draw();
  context.restore();
}

/** px from an entity's place to its marker's tip. One with a height grows to its stand-in. */
export function markerRadius({ look }: Actor, viewport: Viewport): number {
  const least = look.shape === "ball" ? DOT : ARROWHEAD;
  if (!look.stature || look.shape === "box") return least;
  return Math.max(least, (Math.max(look.size.x, look.size.z) / 2) * viewport.scale);
}

/** An arrowhead that points the way the entity faces; a dot for a ball; a box as large as it is. */
export function drawActor(
  context: Context,
  viewport: Viewport,
  actor: Actor,
  ringed: boolean,
): void {
  const { shape, size, colour } = actor.look;
  const radius = markerRadius(actor, viewport);
  const forward = new Vector3(0, 0, 1).applyQuaternion(actor.rotation);
  facing(context, viewport.toMap(actor.position), forward, () => {
    const [length, width] = [size.z * viewport.scale, size.x * viewport.scale];
    if (shape === "box") context.rect(-length / 2, -width / 2, length, width);
    else if (shape === "ball") context.arc(0, 0, radius, 0, 2 * Math.PI);
    else
      for (const [x, y] of [
        [7, 0],
        [-5, 5],
        [-2.5, 0],
        [-5, -5],
      ] as const)
        context.lineTo((x * radius) / ARROWHEAD, (y * radius) / ARROWHEAD);
    context.closePath();
    context.fillStyle = colour;
    context.strokeStyle = INK;
    context.lineWidth = 2;
    context.stroke();
    context.fill();
    if (!ringed) return;
    context.beginPath();
    context.arc(0, 0, Math.max(ARROWHEAD, radius) + 3, 0, 2 * Math.PI);
    context.strokeStyle = "#ffffff";
    context.lineWidth = 1.2;
    context.stroke();
  });
}

/** A camera's view from above, out to `reach` metres or a stub if there is none. */
export function drawFrustum(
  context: Context,
  viewport: Viewport,
  pose: Pose,
  colour: string,
  reach = 0,
) {
  const { lens, axes } = pose;
  const { forward, right, up } = directionsOf(pose);
  const heading = pointToThree(forward, axes).normalize();
  if (Math.abs(heading.y) > 0.999) pointToThree(up, axes, heading);
  const length = Math.max(reach > 0 ? 38 : 15, reach * viewport.scale);
  // How wide the picture is on the map, in its own heights. A roll turns its height sideways.
  const sideways = new Vector3(heading.z, 0, -heading.x).normalize();
  const across = (way: Vec3) => Math.abs(pointToThree(way, axes).normalize().dot(sideways));
  const breadth = lens.aspect * across(right) + across(up);
  const half = Math.atan(Math.tan(MathUtils.degToRad(lens.fov / 2)) * breadth);
  facing(context, viewport.toMap(pointToThree(pose.position, axes)), heading, () => {
    if (lens.orthographic) {
      const side = reach > 0 ? lens.orthoSize * breadth * metresPerUnit(axes) * viewport.scale : 6;
      context.rect(0, -side, length, 2 * side);
    } else {
      context.moveTo(0, 0);
      context.arc(0, 0, length, -half, half);
      context.closePath();
    }
    const fade = context.createRadialGradient(0, 0, 0, 0, 0, length);
    fade.addColorStop(0, `${colour}${reach > 0 ? "90" : "70"}`);
    fade.addColorStop(1, `${colour}14`);
    context.fillStyle = fade;
    context.fill();
    context.strokeStyle = `${colour}${reach > 0 ? "a0" : "40"}`;
    context.lineWidth = 1;
    context.stroke();
  });
}

/** A camera's own place, with its key or a letter. One that can be dragged is square. */
export function drawBadge(
  context: Context,
  { x, y }: Spot,
  text: string,
  colour: string,
  square = false,
) {
  context.beginPath();
  const radius = text ? 6.5 : 3.5;
  context.roundRect(x - radius, y - radius, 2 * radius, 2 * radius, square ? 1 : radius);
  context.fillStyle = INK;
  context.fill();
  context.strokeStyle = context.fillStyle = colour;
  context.lineWidth = square ? 1.6 : 1.2;
  context.stroke();
  context.font = `700 9px ${FONT}`;
  context.textAlign = "center";
  context.textBaseline = "middle";
  context.fillText(text, x, y + 0.5);
}

/** Joins the handles that make a row. */
export function drawRows(context: Context, viewport: Viewport, handles: Handle[]): void {
  context.beginPath();
  for (const { position, first } of handles.filter((handle) => handle.inRow)) {
    const { x, y } = viewport.toMap(position);
    if (first === 0) context.moveTo(x, y);
    else context.lineTo(x, y);
  }
  context.strokeStyle = `${TALLY.preview}80`;
  context.lineWidth = 1;
  context.setLineDash([3, 3]);
  context.stroke();
  context.setLineDash([]);
}
