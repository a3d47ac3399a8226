import { create } from "@bufbuild/protobuf";
import { decodePoint } from "./decode.js";
import { subtract } from "./geometry.js";
import * as pb from "./schema.js";
import type { Blocks, Level, LevelDetails, Volume } from "./types.js";

const TRIANGLES_IN_A_PART = 8192;
const CORNERS_IN_A_PART = 3 * TRIANGLES_IN_A_PART;

const BLOCKS: Record<Blocks, pb.Blocks> = {
  both: pb.Blocks.UNSPECIFIED,
  sight: pb.Blocks.SIGHT,
  camera: pb.Blocks.CAMERA,
};

export function faultInLevel(
  vertices: ArrayLike<number>,
  triangles: ArrayLike<number>,
  { blocks = [] }: LevelDetails,
): string | undefined {
  if (vertices.length % 3 !== 0) {
    return `a level needs 3 numbers for each vertex, not ${vertices.length} in all`;
  }
  if (triangles.length % 3 !== 0) {
    return `a level needs 3 indices for each triangle, not ${triangles.length} in all`;
  }
  const count = vertices.length / 3;
  for (let index = 0; index < triangles.length; ++index) {
    const corner = triangles[index] ?? Number.NaN;
    if (!Number.isInteger(corner) || corner < 0 || corner >= count) {
      return `a triangle uses vertex ${corner}, but there are ${count}, counted from 0`;
    }
  }
  if (blocks.length > 0 && blocks.length !== triangles.length / 3) {
    const wanted = triangles.length / 3;
    return `blocks needs a value for each of ${wanted} triangles, or none, not ${blocks.length}`;
  }
  const unknown = blocks.findIndex((value) => BLOCKS[value] === undefined);
  if (unknown >= 0) {
    return `blocks has "${blocks[unknown]}" for triangle ${unknown}; use both, sight or camera`;
  }
  return undefined;
}

function numbersOf(volumes: readonly Volume[]): number[] {
  return volumes.flatMap(({ corner: a, opposite: b }) => [a.x, a.y, a.z, b.x, b.y, b.z]);
}

/**
 * Parts that each fit in a message, with their own vertices. The first has the volumes. The level
 * has no fault.
 */
export function splitLevel(
  vertices: ArrayLike<number>,
  triangles: ArrayLike<number>,
  { blocks = [], keepIn = [], keepOut = [] }: LevelDetails,
): pb.SetLevel[] {
  const count = Math.max(1, Math.ceil(triangles.length / CORNERS_IN_A_PART));
  return Array.from({ length: count }, (_, number) => {
    const part = create(pb.SetLevelSchema, { part: number, more: number + 1 < count });
    if (number === 0) [part.keepIn, part.keepOut] = [numbersOf(keepIn), numbersOf(keepOut)];
    part.blocks = blocks
      .slice(number * TRIANGLES_IN_A_PART, (number + 1) * TRIANGLES_IN_A_PART)
      .map((value) => BLOCKS[value]);
    const places = new Map<number, number>();
    const end = Math.min(triangles.length, (number + 1) * CORNERS_IN_A_PART);
    for (let index = number * CORNERS_IN_A_PART; index < end; ++index) {
      const corner = triangles[index] as number;
      if (!places.has(corner)) {
        places.set(corner, places.size);
        for (const axis of [0, 1, 2]) part.vertices.push(vertices[3 * corner + axis] as number);
      }
      part.triangles.push(places.get(corner) as number);
    }
    return part;
  });
}

/** Puts the server's parts together. The old level stands until the new one is whole. */
export class LevelAssembly {
  level?: Level;
  #parts: pb.LevelPart[] = [];

  add(part: pb.LevelPart): void {
    if (part.part === 0) this.#parts = [];
    if (part.part !== this.#parts.length) return;
    this.#parts.push(part);
    if (this.#parts.length < part.parts) return;
    this.level = part.parts === 0 ? undefined : join(this.#parts);
    this.#parts = [];
  }
}

function join(parts: pb.LevelPart[]): Level {
  const place = decodePoint(parts[0]?.place);
  const corners = new Float32Array(parts.reduce((sum, part) => sum + part.corners.length / 4, 0));
  let filled = 0;
  for (const part of parts) {
    const { x, y, z } = subtract(decodePoint(part.place), place);
    const floats = new DataView(part.corners.buffer, part.corners.byteOffset, part.corners.length);
    for (let byte = 0; byte + 12 <= floats.byteLength; byte += 12) {
      corners[filled++] = floats.getFloat32(byte, true) + x;
      corners[filled++] = floats.getFloat32(byte + 4, true) + y;
      corners[filled++] = floats.getFloat32(byte + 8, true) + z;
    }
  }
  return { place, corners };
}
