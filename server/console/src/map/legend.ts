import { type Axes, metresPerUnit, worldDirections } from "@camdirector/client";
import { Vector3 } from "three";
import { FONT } from "../scene/name_tags.ts";
import { AXIS_NAMES, unitOf } from "./units.ts";
import type { Viewport } from "./viewport.ts";

const AXIS_COLOURS = { x: "#ff7b7b", y: "#7be08f", z: "#7bb5ff" };
const ARM = 20; // px

/** A round number of the game's units that is 40 to 100 px long. */
function gridStep({ scale }: Viewport, axes: Axes): number {
  const least = 40 / scale / metresPerUnit(axes);
  const power = 10 ** Math.floor(Math.log10(least));
  return ([1, 2, 5].find((digit) => digit * power >= least) ?? 10) * power;
}

/** Lines at round coordinates of the game's, and brighter ones through its origin. */
export function drawGrid(context: CanvasRenderingContext2D, viewport: Viewport, axes: Axes): void {
  const step = gridStep(viewport, axes) * metresPerUnit(axes) * viewport.scale;
  const origin = viewport.toMap(new Vector3());
  const { width, height } = viewport;
  const first = (at: number) => ((at % step) + step) % step;
  context.fillStyle = "#ffffff0e";
  for (let x = first(origin.x); x < width; x += step) context.fillRect(Math.round(x), 0, 1, height);
  for (let y = first(origin.y); y < height; y += step) context.fillRect(0, Math.round(y), width, 1);
  context.fillStyle = "#ffffff1a";
  context.fillRect(Math.round(origin.x), 0, 1, height);
  context.fillRect(0, Math.round(origin.y), width, 1);
}

/** The scale, and an arrow for each of the game's axes. The one that points up is a ring. */
export function drawLegend(
  context: CanvasRenderingContext2D,
  viewport: Viewport,
  axes: Axes,
): void {
  const { width, height, scale } = viewport;
  const step = gridStep(viewport, axes);
  const length = step * metresPerUnit(axes) * scale;
  context.font = `600 10px ${FONT}`;
  context.textAlign = "center";
  context.textBaseline = "middle";
  context.fillStyle = "#c5cedc";
  context.fillRect(width - 10 - length, height - 9, length, 1.5);
  for (const x of [width - 10 - length, width - 11.5]) context.fillRect(x, height - 13, 1.5, 5);
  const text = `${Number(step.toPrecision(1))} ${unitOf(axes)}`;
  context.fillText(text, width - 10 - length / 2, height - 17);

  const { right, forward } = worldDirections(axes);
  const ways = AXIS_NAMES.map((axis) => ({ axis, x: right[axis], y: -forward[axis] }));
  const [left, down] = [ways.some(({ x }) => x < 0), ways.some(({ y }) => y > 0)];
  const hub = { x: left ? 42 : 20, y: height - (down ? 42 : 20) };
  context.lineWidth = 1.5;
  for (const { axis, x, y } of ways) {
    context.fillStyle = context.strokeStyle = AXIS_COLOURS[axis];
    const line = (along: number, aside = 0) =>
      context.lineTo(hub.x + x * along - y * aside, hub.y + y * along + x * aside);
    context.beginPath();
    if (x === 0 && y === 0) {
      context.arc(hub.x, hub.y, 3.5, 0, 2 * Math.PI);
      context.fillText(axis.toUpperCase(), hub.x + (left ? 9 : -9), hub.y + (down ? -9 : 9));
    } else {
      for (const [along, aside] of [
        [4, 0],
        [ARM, 0],
        [ARM - 4, 3],
        [ARM, 0],
        [ARM - 4, -3],
      ] as const)
        line(along, aside);
      context.fillText(axis.toUpperCase(), hub.x + x * (ARM + 8), hub.y + y * (ARM + 8));
    }
    context.stroke();
  }
}
