import { type Triangle, Vector3 } from "three";
import type { Level } from "../scene/level.ts";
import type { Viewport } from "./viewport.ts";

const PIXELS = 1536; // along the level's longer side

const plans = new WeakMap<Level, HTMLCanvasElement>();

/** The level from above. Floors under a roof are drawn over it, and higher floors are lighter. */
function drawPlan({ bounds, survey }: Level): HTMLCanvasElement {
  const size = bounds.getSize(new Vector3());
  const scale = PIXELS / Math.max(size.x, size.z, 1);
  const canvas = document.createElement("canvas");
  canvas.width = Math.max(1, size.x * scale);
  canvas.height = Math.max(1, size.z * scale);
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  context.lineJoin = "round";
  const trace = ({ a, b, c }: Triangle) => {
    context.beginPath();
    for (const { x, z } of [a, b, c])
      context.lineTo((bounds.max.x - x) * scale, (bounds.max.z - z) * scale);
    context.closePath();
  };
  const fill = (floors: Triangle[], darkest: number, range: number) => {
    context.lineWidth = 1; // closes the seams between triangles
    for (const floor of [...floors].sort((one, other) => one.a.y - other.a.y)) {
      const share = (floor.a.y - bounds.min.y) / Math.max(size.y, 8);
      context.fillStyle = context.strokeStyle = `hsl(216 20% ${darkest + range * share}%)`;
      trace(floor);
      context.fill();
      context.stroke();
    }
  };
  const area = (floors: Triangle[]) => floors.reduce((sum, floor) => sum + floor.getArea(), 0);
  const indoors = area(survey.rooms) > 0.7 * area(survey.open);
  if (indoors) fill(survey.open, 11, 0);
  else fill([...survey.rooms, ...survey.open], 22, 14);
  context.lineWidth = 3;
  context.strokeStyle = indoors ? "#2a3342" : "#7f8da5";
  for (const wall of survey.walls) {
    trace(wall);
    context.stroke();
  }
  if (indoors) fill(survey.rooms, 17, 34);
  return canvas;
}

export function drawFloorPlan(context: CanvasRenderingContext2D, viewport: Viewport, level: Level) {
  const plan = plans.get(level) ?? drawPlan(level);
  plans.set(level, plan);
  const first = viewport.toMap(level.bounds.max.clone().add(level.place));
  const last = viewport.toMap(level.bounds.min.clone().add(level.place));
  context.imageSmoothingQuality = "medium";
  context.drawImage(plan, first.x, first.y, last.x - first.x, last.y - first.y);
}
