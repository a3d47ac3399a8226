// From the caller's values to the schema's. What the schema cannot carry throws, before anything
// is queued. Objects are copied, since the caller may reuse them while a message waits.
import { clone, create, type DescEnum, type MessageInitShape } from "@bufbuild/protobuf";
import * as pb from "./schema.js";
import type { EntityIdLike, Targets, Vec3 } from "./types.js";

/** The keys of one camera: TOML text, or the schema's `CameraConfig`. */
export type CameraSettings = string | MessageInitShape<typeof pb.CameraConfigSchema>;

/** The keys of a config file: TOML text, or the schema's `SessionConfig`. */
export type SessionSettings = string | MessageInitShape<typeof pb.SessionConfigSchema>;

export type MessageInit = MessageInitShape<typeof pb.ClientMessageSchema>;
export type Body = NonNullable<MessageInit["body"]>;

export const messageOf = (body: Body): pb.ClientMessage => create(pb.ClientMessageSchema, { body });

export function encodeTime(timeUs: number): bigint {
  const whole = Math.round(timeUs);
  if (!Number.isSafeInteger(whole)) {
    throw new RangeError(`${timeUs} is not a game time in microseconds`);
  }
  return BigInt(whole);
}

export function encodeOptionalTime(timeUs: number | undefined): bigint | undefined {
  return timeUs === undefined ? undefined : encodeTime(timeUs);
}

export function encodeId(id: EntityIdLike): bigint {
  const fits = typeof id === "bigint" ? id < 2n ** 64n : Number.isSafeInteger(id);
  if (!fits || id < 0) {
    throw new RangeError(`${id} is not an entity id: a whole number, as a bigint if over 2^53`);
  }
  return BigInt(id);
}

/** A view of the same bytes, and no copy: the backlog serialises game data as it is added. */
export function encodeBytes(data: ArrayBufferView | ArrayBuffer): Uint8Array {
  if (ArrayBuffer.isView(data))
    return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  if (data instanceof ArrayBuffer) return new Uint8Array(data);
  throw new TypeError("game data must be bytes: a typed array, a DataView or an ArrayBuffer");
}

/** The value of an enum that has this name in lower case, or 0 for none. */
export function encodeName(schema: DescEnum, name: string | undefined): number {
  if (name === undefined) return 0;
  const names = schema.values.map((value) => value.localName.toLowerCase());
  const value = schema.values[names.indexOf(name)];
  if (!value) throw new RangeError(`"${name}" is not one of ${names.slice(1).join(", ")}`);
  return value.number;
}

export const encodePoint = ({ x, y, z }: Vec3): pb.Vec3 => create(pb.Vec3Schema, { x, y, z });

export function encodeTargets({ tags = [], names = [], ids = [] }: Targets): pb.Targets {
  return create(pb.TargetsSchema, { tags: [...tags], names: [...names], ids: ids.map(encodeId) });
}

export function encodeCamera(settings: CameraSettings): pb.PutCamera["form"] {
  if (typeof settings === "string") return { case: "toml", value: settings };
  const schema = pb.CameraConfigSchema;
  return { case: "camera", value: clone(schema, create(schema, settings)) };
}

export function encodeConfig(settings: SessionSettings): pb.SetConfig["form"] {
  if (typeof settings === "string") return { case: "toml", value: settings };
  const schema = pb.SessionConfigSchema;
  return { case: "config", value: clone(schema, create(schema, settings)) };
}
