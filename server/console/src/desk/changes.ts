// One operator's change to some settings of a camera, as a value: to merge, reverse and send.
import { fromJson, type JsonObject } from "@bufbuild/protobuf";
import { CameraConfigSchema } from "@camdirector/client/schema";
import { isWithin, type Path, same, valueAt, withValue } from "../form/paths.ts";
import { completed, fieldAt, isRig, rigOf, withDefaults } from "../form/schema.ts";

export interface Change {
  camera: string;
  /** Of the boxes or tables that were changed, oldest first. */
  edited: Path[];
  /** The camera as the operator saw it, and as it is to be. Only the edited settings count. */
  before: JsonObject;
  after: JsonObject;
}

/** Drops any path that is the same as an earlier one, or lies within another. */
function outermost(paths: Path[]): Path[] {
  const covers = (other: Path, nth: number, path: Path, index: number) =>
    isWithin(path, other) && (other.length < path.length || nth < index);
  return paths.filter((path, index) => !paths.some((one, nth) => covers(one, nth, path, index)));
}

/** What a patch can name. It replaces a list whole, so each path ends before its first index. */
function settingsOf(edited: Path[]): Path[] {
  return outermost(
    edited.map((path) => {
      const index = path.findIndex((key) => typeof key === "number");
      return index < 0 ? path : path.slice(0, index);
    }),
  );
}

/** The path of the outermost table on the way to a setting that a camera lacks, if it lacks one. */
function missingTable(camera: JsonObject, setting: Path): Path | undefined {
  const tables = setting.slice(1).map((_, depth) => setting.slice(0, depth + 1));
  return tables.find((table) => valueAt(camera, table) === undefined);
}

function hasOnlyDefaults(camera: JsonObject, table: Path): boolean {
  const type = fieldAt(table)?.message;
  return type !== undefined && same(valueAt(camera, table), withDefaults(type, {}));
}

/** `base` with the edited settings as `source` has them. */
export function withSettings(base: JsonObject, source: JsonObject, edited: Path[]): JsonObject {
  const settings = settingsOf(edited);
  let camera = base;
  for (const setting of settings) {
    const value = valueAt(source, setting);
    const rig = rigOf(camera)?.name;
    if (rig && isRig(setting[0]) && setting[0] !== rig) {
      if (setting.length > 1 || value === undefined) continue;
      camera = withValue(camera, [rig], undefined);
    }
    camera = withValue(camera, setting, value);
  }
  camera = completed(camera);
  // A table of defaults is not the same as none: `framing`, for one, acts by being there.
  for (const table of settings.map((setting) => missingTable(source, setting))) {
    if (table && !isRig(table[0]) && hasOnlyDefaults(camera, table))
      camera = withValue(camera, table, undefined);
  }
  return camera;
}

/** One change that does both. */
export function merged(first: Change, second: Change): Change {
  const older = first.edited.filter((path) => !second.edited.some((one) => same(one, path)));
  return {
    camera: second.camera,
    edited: [...older, ...second.edited],
    before: withSettings(second.before, first.before, first.edited),
    after: withSettings(first.after, second.after, second.edited),
  };
}

export function reversed(change: Change): Change {
  return { ...change, before: change.after, after: change.before };
}

/** The same change, with every other setting as `present` has it. */
export function rebased(change: Change, present: JsonObject): Change {
  const { before, after, edited } = change;
  return {
    ...change,
    before: withSettings(present, before, edited),
    after: withSettings(present, after, edited),
  };
}

/** Whether it is for a rig that the camera no longer has. */
export function isForOtherRig({ edited, before }: Change, present: JsonObject): boolean {
  return edited.some(([table]) => isRig(table)) && rigOf(before) !== rigOf(present);
}

/** Whether `second` takes the same settings on from where `first` left them. */
export function continues(first: Change, second: Change): boolean {
  const joins = (path: Path) => same(valueAt(first.after, path), valueAt(second.before, path));
  return (
    first.camera === second.camera &&
    same(first.edited, second.edited) &&
    settingsOf(first.edited).every(joins)
  );
}

/** For `Operator.patchCamera`. */
export function patchOf({ edited, before, after }: Change) {
  const keys = outermost(settingsOf(edited).map((path) => missingTable(after, path) ?? path));
  const values = keys.reduce<JsonObject>(
    (all, key) => withValue(all, key, valueAt(after, key)),
    {},
  );
  return {
    keys: keys.map((key) => key.join(".")),
    values: fromJson(CameraConfigSchema, values),
    before: fromJson(CameraConfigSchema, before),
  };
}
