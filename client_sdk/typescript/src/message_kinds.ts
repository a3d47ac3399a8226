// How the link treats each kind of message that a client sends, by what the schema says of it.
import { getOption } from "@bufbuild/protobuf";
import * as pb from "./schema.js";

type Body = pb.ClientMessage["body"];
export type Kind = Body["case"];

/** Read once, because `getOption` decodes the option at each call. */
const DECLARED = new Map<string | undefined, pb.MessageKind>(
  pb.ClientMessageSchema.oneofs
    .flatMap((oneof) => oneof.fields)
    .map((field) => [field.localName, getOption(field, pb.message_kind)]),
);

/** Whether it gets a `done` or an `error`. Other messages are answered only if refused. */
export function isAnswered(body: Body): boolean {
  return !DECLARED.get(body.case)?.streamed && !(body.case === "setLevel" && body.value.more);
}

/** Remembered only once accepted, so that a mistake does not replace what worked. */
export function isASetting(body: Body): boolean {
  return isAnswered(body) && DECLARED.get(body.case)?.scope !== pb.Scope.GAME;
}

/** Whether it commands cameras or outputs, and so can carry a `last_tick`. */
export function canExpire(kind: Kind): boolean {
  const scope = DECLARED.get(kind)?.scope;
  return scope === pb.Scope.CAMERAS || scope === pb.Scope.OUTPUTS;
}

/** Its moment has passed by the time that a link is back. */
export function isUrgent(kind: Kind): boolean {
  return DECLARED.get(kind)?.momentary ?? false;
}
