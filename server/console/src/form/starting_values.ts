// What a new rig, table or point starts with, so that it shows something with nothing typed.
import type { DescMessage, JsonObject } from "@bufbuild/protobuf";
import {
  directionsOf,
  type Frame,
  metresPerUnit,
  type Vec3,
  worldDirections,
} from "@camdirector/client";
import { MathUtils } from "three";
import { settingOf, WORLD_UNITS } from "./schema.ts";

const APART = 12; // m between the points of a new list
const AXES = ["x", "y", "z"] as const;

/** A camera's view, in the terms of a config. */
export interface View {
  /** The world position for a list's nth item: the camera's own, and then on to its right. */
  place(nth: number): number[];
  /** Degrees. */
  yaw: number;
  pitch: number;
  fov?: number;
}

const rounded = (value: number) => Number(value.toFixed(2));
const dot = (a: Vec3, b: Vec3) => a.x * b.x + a.y * b.y + a.z * b.z;

export function viewOf(frame: Frame | undefined): View {
  if (!frame) return { place: (nth) => [nth, nth, nth], yaw: 0, pitch: 0 };
  const { pose, origin } = frame;
  const { right, up, forward } = directionsOf(pose);
  const world = worldDirections(pose.axes);
  const down = MathUtils.clamp(-dot(forward, world.up), -1, 1);
  // A camera that looks straight down has its heading at the top of its picture.
  const heading = down > 0.9999 ? up : forward;
  const yaw = Math.atan2(dot(heading, world.right), dot(heading, world.forward));
  const step = APART / metresPerUnit(pose.axes);
  return {
    place: (nth) =>
      AXES.map((axis) => rounded(pose.position[axis] - origin[axis] + nth * step * right[axis])),
    yaw: rounded(MathUtils.radToDeg(yaw)),
    pitch: rounded(MathUtils.radToDeg(Math.asin(down))),
    fov: pose.lens.orthographic ? undefined : rounded(pose.lens.fov),
  };
}

/** Whether a table says both where a camera is and which way it looks, as `fly` does. */
function holdsPose({ field }: DescMessage): boolean {
  return ["position", "yaw", "pitch"].every((name) => name in field);
}

/** Whether a rig takes its whole view from its own keys, and not from a target. */
export function startsOnView(rig: DescMessage): boolean {
  return holdsPose(rig) || rig.fields.some(({ message }) => message && holdsPose(message));
}

/** Whether a table has keys that cannot be left out. */
export function needsValues(type: DescMessage): boolean {
  return Object.keys(startingTable(type, viewOf(undefined))).length > 0;
}

/** The least that a new table must say, as a list's nth item. One that holds a pose gets `view`. */
export function startingTable(type: DescMessage, view: View, nth = 0): JsonObject {
  const table: JsonObject = {};
  let positions = 0;
  for (const field of type.fields) {
    const { required, list, unit, min = -Infinity, max = Infinity } = settingOf(field);
    const { name } = field;
    if (holdsPose(type) && name === "position") table[name] = view.place(nth);
    else if (holdsPose(type) && (name === "yaw" || name === "pitch"))
      table[name] = MathUtils.clamp(view[name], min, max);
    else if (required && unit !== WORLD_UNITS) table[name] = nth;
    else if (required && list) table[name] = [...view.place(0), ...view.place(1)];
    else if (required) table[name] = view.place(nth + positions++);
    else if (field.fieldKind === "list" && field.message && needsValues(field.message))
      table[name] = [startingTable(field.message, view)];
  }
  return table;
}
