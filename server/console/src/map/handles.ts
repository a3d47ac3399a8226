import type { DescMessage, JsonObject, JsonValue } from "@bufbuild/protobuf";
import type { Frame } from "@camdirector/client";
import { CameraConfigSchema } from "@camdirector/client/schema";
import { pointFromThree, pointToThree } from "@camdirector/client/three";
import type { Vector3 } from "three";
import { listAt, type Path, valueAt } from "../form/paths.ts";
import { settingOf, WORLD_UNITS } from "../form/schema.ts";
import { AXIS_NAMES } from "./units.ts";

/** A world position in a camera's settings, which can be dragged on the map. */
export interface Handle {
  camera: string;
  /** Of the list of numbers that has it, from `first` on. */
  path: Path;
  first: number;
  /** It is one of a row, such as a rail's points. */
  inRow: boolean;
  position: Vector3;
}

function placesIn(
  type: DescMessage,
  table: JsonValue | undefined,
  parent: Path,
): [Path, boolean][] {
  return type.fields.flatMap((field): [Path, boolean][] => {
    const [path, value] = [[...parent, field.name], valueAt(table, [field.name])];
    const { message } = field;
    if (value === undefined) return [];
    if (!message)
      return settingOf(field).unit === WORLD_UNITS ? [[path, settingOf(field).list]] : [];
    if (!Array.isArray(value)) return placesIn(message, value, path);
    return value.flatMap((item, nth) => placesIn(message, item, [...path, nth]));
  });
}

/** Every one that the schema marks as a world position. `frame` gives the axes and the origin. */
export function handlesOf(camera: string, settings: JsonObject, frame: Frame): Handle[] {
  const { axes } = frame.pose;
  return placesIn(CameraConfigSchema, settings, []).flatMap(([path, inRow]) => {
    const numbers = listAt<number>(settings, path);
    return Array.from({ length: numbers.length / 3 }, (_, nth) => {
      const [x = 0, y = 0, z = 0] = numbers.slice(3 * nth).map((value) => Number(value) || 0);
      const position = pointToThree({ x, y, z }, axes).add(pointToThree(frame.origin, axes));
      return { camera, path, first: 3 * nth, inRow, position };
    });
  });
}

/** The handle's list of numbers, with its own three at another place. */
export function moved(handle: Handle, to: Vector3, settings: JsonObject, frame: Frame): number[] {
  const place = pointFromThree(to, frame.pose.axes);
  const numbers = [...listAt<number>(settings, handle.path)];
  const own = AXIS_NAMES.map((axis) => Number((place[axis] - frame.origin[axis]).toFixed(2)));
  numbers.splice(handle.first, 3, ...own);
  return numbers;
}
