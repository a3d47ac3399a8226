import { Vector3 } from "three";
import { pointBeyond } from "./actor.ts";
import { NameTags } from "./name_tags.ts";
import { actorsToDraw, inSight, onScreen, type View } from "./view.ts";

const MOST_LABELS = 10;
const MOST_TRIED = 32; // each costs rays

/** Names the entities that the camera really sees: the subject, then those nearest to the play. */
export class Labels {
  private shown = new Set<bigint>();

  draw(context: CanvasRenderingContext2D, view: View, cutaway: boolean, density: number): void {
    const { width, height } = context.canvas;
    const size = Math.max(10.5 * density, Math.min(width, height) / 48);
    // The picture's up and not the world's, so that a rolled camera has no name across a body.
    const up = new Vector3(0, 1, 0).applyQuaternion(view.camera.quaternion);
    const candidates = actorsToDraw(view).flatMap((actor) => {
      const top = onScreen(view, pointBeyond(actor, up));
      const named = actor.name !== "" && actor.look.shape !== "box" && actor.look.shape !== "ball";
      if (!named || !top || top.x < 0 || top.x > 1 || top.y < 0 || top.y > 1) return [];
      // One that has a label keeps it against a near rival, so that labels do not flicker.
      const range = actor.position.distanceTo(view.pivot) * (this.shown.has(actor.id) ? 0.6 : 1);
      return [{ actor, top, rank: actor.id === view.subject ? -1 : range }];
    });
    const tags = new NameTags(context, size);
    this.shown = new Set();
    for (const { actor, top } of candidates.sort((a, b) => a.rank - b.rank).slice(0, MOST_TRIED)) {
      if (this.shown.size === MOST_LABELS) break;
      if (!cutaway && !inSight(view, actor)) continue;
      const [x, y] = [top.x * width, top.y * height - 0.4 * size];
      if (tags.put(actor.name, x, y, actor.look.colour, actor.id === view.subject)) {
        this.shown.add(actor.id);
      }
    }
  }
}
