import { pointOn } from "./actor.ts";
import { actorsToDraw, inSight, onScreen, type View } from "./view.ts";

const SMALLEST = 5; // px of a stand-in's length, under which it is lost in the picture
const MOST_PIPS = 128; // each costs rays, and a larger crowd shows without them

/** Draws a dot in its colour for each entity that is in sight but too far off to make out. */
export function drawPips(
  context: CanvasRenderingContext2D,
  view: View,
  cutaway: boolean,
  density: number,
) {
  const { width, height } = context.canvas;
  const { matrixWorldInverse, projectionMatrix } = view.camera;
  if (view.actors.length > MOST_PIPS) return;
  context.lineWidth = density;
  context.strokeStyle = "#0c1018b0";
  for (const actor of actorsToDraw(view)) {
    const middle = pointOn(actor, 0.5);
    const at = onScreen(view, middle);
    if (!at || at.x < 0 || at.x > 1 || at.y < 0 || at.y > 1) continue;
    const seen = middle.applyMatrix4(matrixWorldInverse);
    const top = seen
      .clone()
      .setY(seen.y + Math.max(...actor.look.size))
      .applyMatrix4(projectionMatrix);
    const pixels = ((top.y - seen.applyMatrix4(projectionMatrix).y) * height) / 2;
    const ball = actor.look.shape === "ball";
    if (pixels >= (ball ? SMALLEST / 2 : SMALLEST) * density) continue;

    if (!cutaway && !inSight(view, actor)) continue;
    context.beginPath();
    context.arc(at.x * width, at.y * height, (ball ? 1.6 : 2.2) * density, 0, 2 * Math.PI);
    context.fillStyle = actor.look.colour;
    context.stroke();
    context.fill();
  }
}
