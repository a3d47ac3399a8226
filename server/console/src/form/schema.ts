import {
  type DescEnumValue,
  type DescField,
  type DescMessage,
  getOption,
  type JsonObject,
  type JsonValue,
  ScalarType,
} from "@bufbuild/protobuf";
import { CameraConfigSchema, type Setting, setting } from "@camdirector/client/schema";
import type { Path } from "./paths.ts";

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

export function isRig(key: unknown): boolean {
  return RIGS.some((rig) => rig.name === key);
}

/** The field that a path of a camera leads to, or into. */
export function fieldAt(path: Path): DescField | undefined {
  let [type, field]: [DescMessage?, DescField?] = [CameraConfigSchema];
  for (const key of path.filter((key) => typeof key === "string")) {
    field = type?.fields.find(({ name }) => name === key);
    type = field?.message;
  }
  return field;
}

function withDefault(field: DescField, value: JsonValue | undefined): JsonValue | undefined {
  const { message } = field;
  const { preset } = settingOf(field);
  const given = Array.isArray(value) && value.length === 0 ? undefined : value;
  if (given === undefined) {
    if (preset.length === 0) return undefined;
    if (field.fieldKind === "list") return preset;
    return field.scalar === ScalarType.BOOL ? preset[0] !== 0 : preset[0];
  }
  if (!message) return given;
  const fill = (table: JsonValue) => withDefaults(message, table as JsonObject);
  return Array.isArray(given) ? given.map(fill) : fill(given);
}

/** A table as the server keeps it: with every default filled in, also in the tables that it has. */
export function withDefaults(type: DescMessage, table: JsonObject): JsonObject {
  const filled: JsonObject = {};
  for (const field of type.fields) {
    const value = withDefault(field, table[field.name]);
    if (value !== undefined) filled[field.name] = value;
  }
  return filled;
}

/** A camera as the server keeps it, which is always with a lens. */
export function completed(camera: JsonObject): JsonObject {
  return withDefaults(CameraConfigSchema, { lens: {}, ...camera });
}
