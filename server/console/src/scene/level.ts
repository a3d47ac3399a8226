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
  type Triangle,
  Vector3,
} from "three";
import { MeshBVH } from "three-mesh-bvh";
import { edgeMaterial, levelMaterial } from "./materials.ts";
import { chunksOf, coreOf, geometryOf, largestTriangles } from "./triangles.ts";

export const UP = new Vector3(0, 1, 0);
export const DOWN = new Vector3(0, -1, 0);
const HEADROOM = 1.7; // m over a floor that makes it a room's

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
  /** The same, without stray pieces far from the rest. */
  readonly core: Box3;
  readonly survey: Survey = { open: [], rooms: [], walls: [] };
  readonly solid = new Group();
  /** The floors of its rooms alone. */
  readonly cutaway: Mesh;
  readonly outlines: LineSegments;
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
    const chunks = chunksOf(whole);
    this.solid.add(...chunks.map((chunk) => new Mesh(chunk, levelMaterial)));
    this.cutaway = new Mesh(rooms, levelMaterial);
    this.outlines = new LineSegments(edges, edgeMaterial);
    this.geometries = [...chunks, rooms, edges];
    this.core = coreOf(largest);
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
