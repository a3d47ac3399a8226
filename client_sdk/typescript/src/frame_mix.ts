import { add, clamp, inverse, lerp, mix, rotate, slerp, subtract } from "./geometry.js";
import type { Frame, GameData, Lens, Pose, Sampled, Vec3 } from "./types.js";

/** The frame in the coordinates of another origin. */
export function withOrigin(frame: Frame, origin: Vec3): Frame {
  if (frame.origin === origin) return frame;
  const { pose, pivot, anchor } = frame;
  const moved = (point: Vec3): Vec3 => add(subtract(point, frame.origin), origin);
  return {
    ...frame,
    pose: { ...pose, position: moved(pose.position) },
    pivot: moved(pivot),
    anchor: anchor && { ...anchor, position: moved(anchor.position) },
    origin,
  };
}

function mixLenses(base: Lens, from: Lens, to: Lens, share: number): Lens {
  if (from.orthographic !== to.orthographic || share > 1) return base;
  return {
    ...base,
    fov: mix(from.fov, to.fov, share),
    orthoSize: mix(from.orthoSize, to.orthoSize, share),
    focusDistance: mix(from.focusDistance, to.focusDistance, share),
  };
}

const seenFrom = ({ position, rotation }: Pose, point: Vec3): Vec3 =>
  rotate(inverse(rotation), subtract(point, position));

/** A frame between two of one shot and origin, or with a share above 1 beyond the second. */
export function mixFrames(from: Frame, to: Frame, share: number): Frame {
  const base = share > 1 ? to : from;
  const position = lerp(from.pose.position, to.pose.position, share);
  const rotation = slerp(from.pose.rotation, to.pose.rotation, share);
  let { anchor, replay } = base;
  if (anchor && from.anchor && from.anchor.entity === to.anchor?.entity) {
    // As the camera sees it, or a panning camera and its anchor would extrapolate apart.
    const seen = lerp(
      seenFrom(from.pose, from.anchor.position),
      seenFrom(to.pose, to.anchor.position),
      share,
    );
    anchor = { ...anchor, position: add(position, rotate(rotation, seen)) };
  }
  if (replay && from.replay && to.replay) {
    const timeUs = Math.round(mix(from.replay.timeUs, to.replay.timeUs, share));
    replay = { ...replay, timeUs: clamp(timeUs, replay.fromUs, replay.toUs) };
  }
  return {
    ...base,
    timeUs: from.timeUs + Math.round((to.timeUs - from.timeUs) * share),
    pose: {
      position,
      rotation,
      lens: mixLenses(base.pose.lens, from.pose.lens, to.pose.lens, share),
      axes: base.pose.axes,
    },
    pivot: lerp(from.pivot, to.pivot, share),
    anchor,
    replay,
  };
}

/** A sample whose game data is still to be handed over. */
export interface SampleDraft extends Sampled {
  readonly shownTimeUs: number;
  readonly gameData: GameData[];
  nextGameData: GameData | undefined;
}

/** Field by field, which is many times faster than a spread that adds fields. */
export function sampleOf(
  frame: Frame,
  own: Pick<Sampled, "timeUs" | "cut" | "method" | "marginUs" | "exactTick">,
): SampleDraft {
  return {
    feed: frame.feed,
    tick: frame.tick,
    epoch: frame.epoch,
    epochLabel: frame.epochLabel,
    timeUs: own.timeUs,
    pose: frame.pose,
    shot: frame.shot,
    cut: own.cut,
    state: frame.state,
    targetLost: frame.targetLost,
    outOfFrame: frame.outOfFrame,
    subject: frame.subject,
    subjectName: frame.subjectName,
    camera: frame.camera,
    blending: frame.blending,
    control: frame.control,
    replay: frame.replay,
    pivot: frame.pivot,
    anchor: frame.anchor,
    origin: frame.origin,
    worthShowing: frame.worthShowing,
    hidden: frame.hidden,
    method: own.method,
    marginUs: own.marginUs,
    exactTick: own.exactTick,
    shownTimeUs: frame.replay?.timeUs ?? own.timeUs,
    gameData: [],
    nextGameData: undefined,
  };
}
