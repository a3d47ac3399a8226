import { Vector3 } from "three";
import type { Actor } from "../scene/actor.ts";
import type { Viewport } from "./viewport.ts";

const CELL = 2; // m
const MOST_CELLS = 3000;

/** Where entities have lately been, which traces the track or the rooms when there is no level. */
export class Footprints {
  private readonly cells = new Map<string, Vector3>();

  add(actors: Actor[]): void {
    for (const { position } of actors) {
      const [x, z] = [Math.round(position.x / CELL), Math.round(position.z / CELL)];
      this.cells.delete(`${x} ${z}`);
      this.cells.set(`${x} ${z}`, new Vector3(x * CELL, 0, z * CELL));
    }
    for (const key of this.cells.keys()) {
      if (this.cells.size <= MOST_CELLS) break;
      this.cells.delete(key);
    }
  }

  clear(): void {
    this.cells.clear();
  }

  draw(context: CanvasRenderingContext2D, viewport: Viewport): void {
    const size = Math.max(3, CELL * viewport.scale + 0.5);
    context.fillStyle = "#1f2836";
    for (const cell of this.cells.values()) {
      const { x, y } = viewport.toMap(cell);
      context.fillRect(x - size / 2, y - size / 2, size, size);
    }
  }
}
