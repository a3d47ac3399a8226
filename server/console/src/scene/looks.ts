import { Color, LinearSRGBColorSpace, Vector3 } from "three";
import { teamColour } from "./colours.ts";

export type Shape = "figure" | "car" | "ball" | "pod" | "box";

/** How an entity's stand-in is drawn. */
export interface Look {
  shape: Shape;
  /** Width, height and length, m. */
  size: Vector3;
  /** Its origin is its middle, and not its foot. */
  centred: boolean;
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

/** `radius` and `box` are in metres. */
export function lookOf(name: string, tags: readonly string[], radius: number, box?: Vector3): Look {
  const [shape, size] = shapeOf(tags, radius, box);
  const colour = shape === "box" ? "#b58a4c" : teamColour(name, tags);
  // The shaders work in display colours throughout, so nothing is converted.
  const paint = new Color().setStyle(colour, LinearSRGBColorSpace);
  return { shape, size, centred: shape !== "figure" && shape !== "car", colour, paint };
}
