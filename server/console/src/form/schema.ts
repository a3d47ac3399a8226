import {
  type DescEnumValue,
  type DescField,
  type DescMessage,
  getOption,
  type JsonObject,
} from "@bufbuild/protobuf";
import { CameraConfigSchema, type Setting, setting } from "@camdirector/client/schema";

/** The schema's comments, put in by build.mjs. */
declare const SCHEMA_HELP: Record<string, string>;

export const WORLD_UNITS = "world units";
export const RIGS: DescField[] = CameraConfigSchema.oneofs.flatMap((oneof) => oneof.fields);

export function settingOf(field: DescField): Setting {
  return getOption(field, setting);
}

export function helpOf(member: DescField | DescEnumValue): string {
  return (SCHEMA_HELP[`${member.parent.name}.${member.name}`] ?? "").replaceAll("`", "");
}

/** How many numbers make one of a field's vectors. */
export function sizeOf(field: DescField): number {
  const { preset, size } = settingOf(field);
  return preset.length || size || 3;
}

export function rigOf(camera: JsonObject): DescField | undefined {
  return RIGS.find((rig) => rig.name in camera);
}

/** The least that a new table must say. `place` gives the world position for a list's nth item. */
export function startingTable(type: DescMessage, place: (nth: number) => number[], nth = 0) {
  const table: JsonObject = {};
  let positions = 0;
  for (const field of type.fields) {
    const { required, list, unit } = settingOf(field);
    if (required && unit !== WORLD_UNITS) table[field.name] = nth;
    else if (required && list) table[field.name] = [...place(0), ...place(1)];
    else if (required) table[field.name] = place(nth + positions++);
    else if (field.fieldKind === "list" && field.message) {
      const item = startingTable(field.message, place);
      if (Object.keys(item).length > 0) table[field.name] = [item];
    }
  }
  return table;
}
