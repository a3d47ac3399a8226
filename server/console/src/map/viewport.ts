import { Box3, Vector3 } from "three";

export interface Spot {
  x: number;
  y: number;
}

const SMALLEST = 24; // m that a fitted map shows
const MARGIN = 1.14;

/** Which part of the world the map shows. Forward is up and right is right, in any axes. */
export class Viewport {
  readonly centre = new Vector3();
  /** CSS pixels to a metre. */
  scale = 1;
  width = 1;
  height = 1;
  /** It widens by itself to hold the play, until someone pans or zooms. */
  fitting = true;
  private readonly held = new Box3();

  toMap({ x, z }: Vector3): Spot {
    return {
      x: this.width / 2 - (x - this.centre.x) * this.scale,
      y: this.height / 2 - (z - this.centre.z) * this.scale,
    };
  }

  toWorld({ x, y }: Spot, height = 0): Vector3 {
    const { centre, scale } = this;
    return new Vector3(
      centre.x - (x - this.width / 2) / scale,
      height,
      centre.z - (y - this.height / 2) / scale,
    );
  }

  hold(points: Vector3[]): void {
    for (const point of points) {
      if (this.held.containsPoint(point)) continue;
      // In strides, so that the map does not creep.
      const slack = this.held.isEmpty() ? 0 : 0.03 * this.held.getSize(new Vector3()).length();
      this.held.union(new Box3(point.clone(), point.clone()).expandByScalar(slack));
    }
    if (!this.fitting || this.held.isEmpty()) return;
    const size = this.held.getSize(new Vector3()).max(new Vector3().setScalar(SMALLEST));
    this.held.getCenter(this.centre);
    this.scale = Math.min(this.width / size.x, this.height / size.z) / MARGIN;
  }

  refit(): void {
    this.held.makeEmpty();
    this.fitting = true;
  }

  pan(right: number, down: number): void {
    this.fitting = false;
    this.centre.x += right / this.scale;
    this.centre.z += down / this.scale;
  }

  zoom(factor: number, about: Spot = { x: this.width / 2, y: this.height / 2 }): void {
    const before = this.toWorld(about);
    this.fitting = false;
    this.scale = Math.min(200, Math.max(1e-3, this.scale * factor));
    this.centre.add(before.sub(this.toWorld(about)));
  }
}
