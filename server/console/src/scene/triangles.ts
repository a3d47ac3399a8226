import { Box3, type BufferAttribute, BufferGeometry, Sphere, Triangle, Vector3 } from "three";

const [LEAST_IN_A_CHUNK, MOST_CHUNKS] = [300, 128]; // triangles, and draw calls
const MOST_DETAILED = 60_000; // triangles that get outlines and a place on the map

export function largestTriangles(corners: Float32Array): Triangle[] {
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

export function geometryOf(triangles: Triangle[]): BufferGeometry {
  const geometry = new BufferGeometry().setFromPoints(
    triangles.flatMap(({ a, b, c }) => [a, b, c]),
  );
  geometry.computeVertexNormals();
  return geometry;
}

/** Parts that can be left out when they are off screen. The index must list neighbours together. */
export function chunksOf(whole: BufferGeometry): BufferGeometry[] {
  const index = whole.getIndex() as BufferAttribute;
  const positions = whole.getAttribute("position");
  const size = 3 * Math.max(LEAST_IN_A_CHUNK, Math.ceil(index.count / 3 / MOST_CHUNKS));
  return Array.from({ length: Math.ceil(index.count / size) }, (_, nth) => {
    const chunk = new BufferGeometry().setIndex(index);
    chunk.attributes = whole.attributes;
    chunk.setDrawRange(nth * size, size);
    const [bounds, corner] = [new Box3(), new Vector3()];
    for (const vertex of index.array.subarray(nth * size, (nth + 1) * size)) {
      bounds.expandByPoint(corner.fromBufferAttribute(positions, vertex));
    }
    chunk.boundingSphere = bounds.getBoundingSphere(new Sphere());
    return chunk;
  });
}

/** The box round all but the outermost hundredth of the corners, each way. */
export function coreOf(triangles: Triangle[]): Box3 {
  const corners = triangles.flatMap(({ a, b, c }) => [a, b, c]);
  const strays = Math.floor(corners.length / 100);
  const core = new Box3();
  for (const axis of ["x", "y", "z"] as const) {
    const sorted = Float32Array.from(corners, (corner) => corner[axis]).sort();
    core.min[axis] = sorted[strays] ?? 0;
    core.max[axis] = sorted.at(-1 - strays) ?? 0;
  }
  return core;
}
