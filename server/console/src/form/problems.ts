// Why a camera's new settings were not applied, and which box of the form is to blame.
import {
  type DescField,
  type DescMessage,
  type JsonObject,
  type JsonValue,
  ScalarType,
} from "@bufbuild/protobuf";
import { CameraConfigSchema } from "@camdirector/client/schema";
import { whyNoNumber } from "./number_text.ts";
import { isWithin, type Path, pathOfKey, valueAt } from "./paths.ts";
import { fieldAt, settingOf, sizeOf } from "./schema.ts";

export interface Problem {
  path: Path;
  message: string;
}

const WHOLE_BITS: Partial<Record<ScalarType, bigint>> = {
  [ScalarType.UINT32]: 32n,
  [ScalarType.UINT64]: 64n,
};

function faultOf(field: DescField, value: JsonValue): string | undefined {
  const bits = field.scalar && WHOLE_BITS[field.scalar];
  if (bits) {
    if (!/^\d+$/.test(String(value))) return "must be a whole number, 0 or more";
    return BigInt(String(value)) >> bits ? "is too large" : undefined;
  }
  if (field.scalar !== ScalarType.DOUBLE || typeof value === "number") return undefined;
  if (value !== "") return whyNoNumber(String(value));
  return `needs all ${sizeOf(field)} numbers${settingOf(field).required ? "" : ", or none"}`;
}

function problemsIn(type: DescMessage, table: JsonValue, parent: Path): Problem[] {
  return type.fields.flatMap((field) => {
    const value = valueAt(table, [field.name]) ?? [];
    return [value].flat().flatMap((item, index) => {
      const path = [...parent, field.name, ...(Array.isArray(value) ? [index] : [])];
      if (field.message) return problemsIn(field.message, item, path);
      const fault = faultOf(field, item);
      return fault ? [{ path, message: `${field.name} ${fault}` }] : [];
    });
  });
}

/** The first value that no message could carry to the server, such as a word for a number. */
export function typingProblem(camera: JsonObject): Problem | undefined {
  return problemsIn(CameraConfigSchema, camera, [])[0];
}

/** The server's key for a vector does not say which of its numbers is out of range. */
function numberOutOfRange(camera: JsonObject, path: Path): Path | undefined {
  const [field, numbers] = [fieldAt(path), valueAt(camera, path)];
  if (field?.scalar !== ScalarType.DOUBLE || !Array.isArray(numbers)) return undefined;
  const { min = -Infinity, max = Infinity } = settingOf(field);
  const index = numbers.findIndex((value) => Number(value) < min || Number(value) > max);
  return index < 0 ? undefined : [...path, index];
}

/**
 * Where to show the server's refusal. The camera was valid until the `edited` paths changed, so one
 * of them is to blame, even where a rule between two keys names the other. They are oldest first.
 */
export function blamed(camera: JsonObject, edited: Path[], key: string, cause: string): Path {
  const named = pathOfKey(key);
  const words = cause.split(/\W+/);
  const newestFirst = [...edited].reverse();
  if (key && edited.some((path) => isWithin(named, path)))
    return numberOutOfRange(camera, named) ?? named;
  return (
    numberOutOfRange(camera, named) ??
    newestFirst.find((path) => words.includes(fieldAt(path)?.name ?? "")) ??
    newestFirst.find((path) => path[0] === named[0]) ??
    newestFirst[0] ??
    named
  );
}
