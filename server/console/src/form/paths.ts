import type { JsonObject, JsonValue } from "@bufbuild/protobuf";

/** The keys and indices that lead to a value in a camera's JSON. */
export type Path = (string | number)[];

type Container = Record<string | number, JsonValue | undefined>;

export function valueAt(root: JsonValue | undefined, path: Path): JsonValue | undefined {
  return path.reduce((value, key) => (value as Container | undefined)?.[key], root);
}

export function listAt<Item extends JsonValue>(root: JsonObject, path: Path): Item[] {
  return (valueAt(root, path) as Item[] | undefined) ?? [];
}

/** A copy with one value changed, or with `undefined` left out. Tables on the way are made. */
export function withValue(root: JsonObject, path: Path, value: JsonValue | undefined): JsonObject {
  if (value === undefined && valueAt(root, path) === undefined) return root;
  const copy = structuredClone(root);
  let parent = copy as Container;
  for (const key of path.slice(0, -1)) {
    parent[key] ??= {};
    parent = parent[key] as Container;
  }
  const last = path.at(-1) as string | number;
  if (value === undefined) delete parent[last];
  else parent[last] = value;
  return copy;
}

/** Whether two values are equal, whatever the order of their keys. */
export function same(one: JsonValue | undefined, other: JsonValue | undefined): boolean {
  if (!one || !other || typeof one !== "object" || typeof other !== "object") return one === other;
  const keys = Object.keys({ ...one, ...other });
  return keys.every((key) => same(valueAt(one, [key]), valueAt(other, [key])));
}

/** Whether `path` is `outer`, or leads on from it. */
export function isWithin(path: Path, outer: Path): boolean {
  return outer.every((key, depth) => key === path[depth]);
}

/** From an error's key, such as `camera.path.keys[1].time`. */
export function pathOfKey(key: string): Path {
  return key
    .split(/[.[\]]+/)
    .filter(Boolean)
    .slice(1)
    .map((part) => (/^\d+$/.test(part) ? Number(part) : part));
}
