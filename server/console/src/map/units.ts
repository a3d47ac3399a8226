import { type Axes, metresPerUnit, type Vec3 } from "@camdirector/client";

export const AXIS_NAMES = ["x", "y", "z"] as const;

/** Of the game's world positions. */
export function unitOf(axes: Axes): string {
  return { 1: "m", 0.01: "cm" }[metresPerUnit(axes)] ?? "u";
}

/** To about a decimetre. */
export function placeText(place: Vec3, axes: Axes, shown: readonly (keyof Vec3)[] = AXIS_NAMES) {
  const digits = metresPerUnit(axes) === 1 ? 1 : 0;
  const parts = shown.map(
    (axis) => `${axis} ${Number(place[axis].toFixed(digits)).toFixed(digits)}`,
  );
  return `${parts.join(", ")} ${unitOf(axes)}`;
}
