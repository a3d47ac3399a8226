// From the schema's messages to the SDK's plain values.
import type { DescEnum } from "@bufbuild/protobuf";
import { vec, ZERO } from "./geometry.js";
import type { Code, Reply, RequestId } from "./link_types.js";
import * as pb from "./schema.js";
import type {
  Axes,
  Control,
  EntityInfo,
  Frame,
  FrameState,
  GameData,
  GameEvent,
  Plan,
  Vec3,
} from "./types.js";
import type { Cue, Restriction, SessionInfo } from "./watcher_types.js";

/** Gives the lower-case name of an enum's value; none for 0, or for one of a newer server. */
function namesOf<Name extends string>(schema: DescEnum): (value: number) => Name | undefined {
  const known = schema.values.filter((value) => value.number !== 0);
  const names = new Map(known.map((value) => [value.number, value.localName.toLowerCase()]));
  return (value) => names.get(value) as Name | undefined;
}

export const decodeAxes = namesOf<Axes>(pb.AxesSchema);
export const decodeCode = namesOf<Code>(pb.CodeSchema);
const decodeControl = namesOf<Control>(pb.ControlSchema);
const decodeState = namesOf<FrameState>(pb.FrameStateSchema);

export function decodePoint(point: Vec3 | undefined): Vec3 {
  return point ? vec(point.x, point.y, point.z) : ZERO;
}

export function decodeEvent(event: pb.Event, feed: string): GameEvent {
  const { kind, subject, object, importance } = event;
  const position = event.position && decodePoint(event.position);
  return { feed, timeUs: Number(event.timeUs ?? 0), kind, subject, object, importance, position };
}

export function decodeGameData({ epoch, timeUs, data, key, restart }: pb.AiredGameData): GameData {
  // The bytes are copied, since a view would keep the socket's whole buffer alive.
  return { epoch, timeUs: Number(timeUs), data: new Uint8Array(data), key, restart };
}

export function decodePlan({ feed, shots, events, overruled }: pb.Plan): Plan {
  return {
    feed,
    shots: shots.map(({ timeUs, camera, subject, reason }) => ({
      startUs: Number(timeUs),
      camera,
      subject,
      reason,
    })),
    events: events.map((event) => decodeEvent(event, feed)),
    overruled,
  };
}

export function decodeInfo(spawn: pb.Spawn): EntityInfo {
  const { name, tags, radius, weight = 1, height, originShare, eyeHeight } = spawn;
  const box = spawn.box && decodePoint(spawn.box);
  return { name, tags, radius, weight, box, height, originShare, eyeHeight };
}

export function decodeFrame(message: pb.Frame, axes: Axes, cut: boolean): Frame {
  const { projection, anchor, blending, replay } = message;
  const { x, y, z, w } = message.rotation ?? { ...ZERO, w: 1 };
  return {
    feed: message.feed,
    tick: Number(message.tick),
    epoch: message.epoch,
    epochLabel: message.epochLabel,
    timeUs: Number(message.timeUs),
    pose: {
      position: decodePoint(message.position),
      rotation: { x, y, z, w },
      lens: {
        orthographic: projection.case === "orthoSize",
        fov: projection.case === "fov" ? projection.value : 0,
        orthoSize: projection.case === "orthoSize" ? projection.value : 0,
        aspect: message.aspect,
        nearClip: message.nearClip,
        farClip: message.farClip,
        focusDistance: message.focusDistance,
      },
      axes,
    },
    shot: message.shot,
    cut,
    state: decodeState(message.state) ?? "live",
    targetLost: message.targetLost,
    outOfFrame: message.outOfFrame,
    subject: message.subject,
    subjectName: message.subjectName,
    camera: message.camera,
    blending: blending && { from: blending.from, share: blending.share },
    control: decodeControl(message.control),
    replay: replay && {
      timeUs: Number(replay.timeUs),
      fromUs: Number(replay.fromUs),
      toUs: Number(replay.toUs),
      speed: replay.speed,
    },
    pivot: decodePoint(message.pivot),
    anchor: anchor && {
      entity: anchor.entity,
      position: decodePoint(anchor.position),
      positionWeight: anchor.positionWeight,
      aimWeight: anchor.aimWeight,
    },
    origin: decodePoint(message.origin?.offset),
    worthShowing: message.worthShowing,
    hidden: message.hidden,
  };
}

function decodeCue(cue: pb.Replay, number: number): Cue {
  const { output, camera, start, toUs, speed = 1, subject } = cue;
  const range = {
    fromUs: Number(start.value ?? 0),
    toUs: toUs === undefined ? undefined : Number(toUs),
  };
  return { number, output, camera, ...range, speed, subject };
}

function decodeRestriction({ output, only, exclude }: pb.Restrict): Restriction {
  const plain = (targets?: pb.Targets) => {
    const { tags = [], names = [], ids = [] } = targets ?? {};
    return { tags, names, ids };
  };
  return { output: output || "program", only: plain(only), exclude: plain(exclude) };
}

export function decodeSessionInfo(message: pb.SessionInfo): SessionInfo {
  const { tickRate, cameras, outputs, insets, delay, speed, config } = message;
  const cue = message.cue && decodeCue(message.cue, message.cueNumber);
  const restrictions = message.restrictions.map(decodeRestriction);
  return { tickRate, cameras, outputs, insets, delay, speed, config, cue, restrictions };
}

export function replyOf(kind: Reply["kind"], request: RequestId, message = ""): Reply {
  return { kind, request, tick: 0, message, key: "" };
}

export function decodeError({ sequence, code, message, key }: pb.Error): Reply {
  // Busy, about no request, means slowed down with nothing lost.
  const kind = code === pb.Code.BUSY && Number(sequence) === 0 ? "warning" : "error";
  return { ...replyOf(kind, Number(sequence), message), code: decodeCode(code), key };
}
