import {
  Box3,
  BufferAttribute,
  BufferGeometry,
  DoubleSide,
  EdgesGeometry,
  Group,
  LineSegments,
  Mesh,
  Ray,
  Triangle,
  Vector3,
} from "three";
import { MeshBVH } from "three-mesh-bvh";
import { edgeMaterial, levelMaterial } from "./materials.ts";

export const UP = new Vector3(0, 1, 0);
export const DOWN = new Vector3(0, -1, 0);
const HEADROOM = 1.7; // m over a floor that makes it a room's
const MOST_DETAILED = 60_000; // triangles that get outlines and a place on the map

/** The level's largest triangles, by what they are to someone who walks in it. */
export interface Survey {
  /** Level, and under the sky. */
  open: Triangle[];
  /** Level, and with a ceiling high enough to walk under. */
  rooms: Triangle[];
  walls: Triangle[];
}

/** A level's triangles, to draw and to cast rays at. */
export class Level {
  /** What `corners` are measured from. It moves when the game shifts its origin. */
  readonly place = new Vector3();
  /** Measured from `place`, as `survey` is. */
  readonly bounds = new Box3();
  readonly survey: Survey = { open: [], rooms: [], walls: [] };
  readonly solid = new Group();
  /** The floors of its rooms alone, with the rest in outline. */
  readonly cutaway = new Group();
  private readonly index: MeshBVH;
  private readonly geometries: BufferGeometry[];

  constructor(corners: Float32Array) {
    const whole = new BufferGeometry().setAttribute("position", new BufferAttribute(corners, 3));
    whole.computeVertexNormals();
    this.bounds.setFromArray(corners);
    this.index = new MeshBVH(whole);
    const largest = largestTriangles(corners);
    for (const triangle of largest) this.classify(triangle);
    const rooms = geometryOf(this.survey.rooms);
    const edges = new EdgesGeometry(geometryOf(largest), 30);
    this.solid.add(new Mesh(whole, levelMaterial), new LineSegments(edges, edgeMaterial));
    this.cutaway.add(new Mesh(rooms, levelMaterial), new LineSegments(edges, edgeMaterial));
    this.geometries = [whole, rooms, edges];
  }

  /** The first surface along a unit direction, within `reach` metres. */
  hit(from: Vector3, direction: Vector3, reach = Infinity) {
    const ray = new Ray(from.clone().sub(this.place), direction);
    return this.index.raycastFirst(ray, DoubleSide, 0, reach) ?? undefined;
  }

  dispose(): void {
    for (const geometry of this.geometries) geometry.dispose();
  }

  private classify(triangle: Triangle): void {
    if (Math.abs(triangle.getNormal(new Vector3()).y) < 0.6) {
      this.survey.walls.push(triangle);
      return;
    }
    const ceiling = this.hit(triangle.getMidpoint(new Vector3()).addScaledVector(UP, 0.02), UP);
    if (!ceiling) this.survey.open.push(triangle);
    else if (ceiling.distance > HEADROOM) this.survey.rooms.push(triangle);
  }
}

function largestTriangles(corners: Float32Array): Triangle[] {
  const read = (index: number, { a, b, c }: Triangle) => {
    a.fromArray(corners, 9 * index);
    b.fromArray(corners, 9 * index + 3);
    c.fromArray(corners, 9 * index + 6);
  };
  const scratch = new Triangle();
  const areas = Float32Array.from({ length: corners.length / 9 }, (_, index) => {
    read(index, scratch);
    return scratch.getArea();
  });
  const least = areas.slice().sort().at(-MOST_DETAILED) ?? 0;
  const largest: Triangle[] = [];
  areas.forEach((area, index) => {
    if (area < least || area === 0 || largest.length === MOST_DETAILED) return;
    const triangle = new Triangle();
    read(index, triangle);
    largest.push(triangle);
  });
  return largest;
}

function geometryOf(triangles: Triangle[]): BufferGeometry {
  const geometry = new BufferGeometry().setFromPoints(
    triangles.flatMap(({ a, b, c }) => [a, b, c]),
  );
  geometry.computeVertexNormals();
  return geometry;
}
