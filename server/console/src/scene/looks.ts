import { Color, LinearSRGBColorSpace, Vector3 } from "three";
import { teamColour } from "./colours.ts";

export type Shape = "figure" | "car" | "ball" | "pod" | "box";

/** What a game says of how tall an entity is. */
export interface Stature {
  /** m. */
  height: number;
  /** Where its origin lies in that height, from 0 at the feet to 1 at the top. */
  originShare: number;
}

/** How an entity's stand-in is drawn. */
export interface Look {
  shape: Shape;
  /** Width, height and length, m. */
  size: Vector3;
  /** Its shape is modelled round its middle, and has no feet to stand on. */
  centred: boolean;
  /** Where the entity's origin lies in `size.y`, from 0 at the bottom to 1 at the top. */
  originShare: number;
  stature: Stature | undefined;
  /** Its height over a person's, or 1 if the game gives none. Gait and shadow grow with it. */
  scale: number;
  colour: string;
  paint: Color;
}

const FIGURES = /^(player|hero|bot|npc|enemy|referee)$/i;
const CARS = /^(car|kart|vehicle|truck|tank)$/i;
const BALLS = /^(ball|puck|projectile|rocket|grenade)$/i;
export const FIGURE_SIZE = new Vector3(0.7, 1.75, 0.5);
export const CAR_SIZE = new Vector3(1.5, 1.15, 2.4);
const BALL_RADIUS = 0.2; // m; twice a football's, so that it shows from the stand

function shapeOf(tags: readonly string[], radius: number, box?: Vector3): [Shape, Vector3] {
  const tagged = (pattern: RegExp) => tags.some((tag) => pattern.test(tag));
  const round = (r: number) => new Vector3().setScalar(2 * r);
  if (box) return ["box", box];
  if (tagged(CARS)) return ["car", CAR_SIZE];
  if (tagged(BALLS)) return ["ball", round(radius || BALL_RADIUS)];
  if (radius > 0 && !tagged(FIGURES)) return ["pod", round(radius)];
  return ["figure", FIGURE_SIZE];
}

/** A pod stays as wide as its radius says, and the other shapes keep their proportions. */
function withHeight(shape: Shape, size: Vector3, height: number): Vector3 {
  return shape === "pod" ? size.clone().setY(height) : size.clone().multiplyScalar(height / size.y);
}

/** `radius` and `box` are in metres. */
export function lookOf(
  name: string,
  tags: readonly string[],
  radius: number,
  box?: Vector3,
  stature?: Stature,
): Look {
  const [shape, usualSize] = shapeOf(tags, radius, box);
  const centred = shape !== "figure" && shape !== "car";
  // A box is a wall, which the server centres on the origin whatever the entity's height.
  const fitted = shape === "box" ? undefined : stature;
  const size = fitted ? withHeight(shape, usualSize, fitted.height) : usualSize;
  const originShare = fitted?.originShare ?? (centred ? 0.5 : 0);
  const scale = fitted ? fitted.height / FIGURE_SIZE.y : 1;
  const colour = shape === "box" ? "#b58a4c" : teamColour(name, tags);
  // The shaders work in display colours throughout, so nothing is converted.
  const paint = new Color().setStyle(colour, LinearSRGBColorSpace);
  return { shape, size, centred, originShare, stature, scale, colour, paint };
}
