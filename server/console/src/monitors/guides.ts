import { create, getOption } from "@bufbuild/protobuf";
import {
  type CameraConfig,
  type Framing,
  FramingSchema,
  Heading,
  RigFraming,
  rig_framing,
  Up,
} from "@camdirector/client/schema";
import { Vector3 } from "three";
import { RIGS, settingOf } from "../form/schema.ts";
import type { Actor } from "../scene/actor.ts";
import { FONT } from "../scene/name_tags.ts";
import { onScreen } from "../scene/view.ts";
import type { Picture } from "./monitor.ts";

/** By a rig's case. Read once, because `getOption` decodes the option at each call. */
const RIG_FRAMINGS = new Map<string | undefined, RigFraming>(
  RIGS.map((rig) => [rig.localName, getOption(rig, rig_framing)]),
);

const USUAL = create(FramingSchema, {
  safeArea: settingOf(FramingSchema.field.safeArea).preset[0],
  softZone: settingOf(FramingSchema.field.softZone).preset,
});

/** What is in force, which is not always what the config lists. */
function framingOf(camera: CameraConfig | undefined): Framing | undefined {
  const use = RIG_FRAMINGS.get(camera?.rig.case);
  const framing = camera?.framing ?? (use === RigFraming.ALWAYS ? USUAL : undefined);
  return framing && use === RigFraming.NO_ZONES ? { ...framing, softZone: [] } : framing;
}

/** `offset` is right, up and forward from the feet, m. Nothing if only the server can tell. */
function framedPoint(subject: Actor, offset: number[], camera: CameraConfig | undefined) {
  const [right = 0, up = 0, forward = 0] = offset;
  const { height = 0, originShare = 0 } = subject.look.stature ?? {};
  const fromOrigin = new Vector3(-right, up - height * originShare, forward);
  if (camera?.up === Up.SUBJECT) {
    if (camera.heading === Heading.TRAVEL) return undefined;
    fromOrigin.applyQuaternion(subject.rotation);
  }
  return fromOrigin.add(subject.position);
}

/** Draws the thirds, and a camera's zones and the point that it frames, over its picture. */
export function drawGuides(picture: Picture, camera: CameraConfig | undefined) {
  const { target: context, sample, view } = picture;
  const { density } = picture.monitor;
  const framing = framingOf(camera);
  const { width: canvasWidth, height: canvasHeight } = context.canvas;
  // The frame that the camera composes for, which may have another shape than the monitor.
  const width = Math.min(canvasWidth, canvasHeight * sample.pose.lens.aspect);
  const height = width / sample.pose.lens.aspect;
  const across = (x: number) => (canvasWidth + x * width) / 2;
  const down = (y: number) => (canvasHeight - y * height) / 2;
  const stroke = (colour: string, dash: number[], trace: () => void) => {
    context.beginPath();
    trace();
    context.setLineDash(dash.map((length) => length * density));
    context.strokeStyle = colour;
    context.stroke();
  };
  const zone = (
    name: string,
    colour: string,
    dash: number[],
    size: number[],
    at: number[] = [],
  ) => {
    const [[wide = 0, tall = 0], [x = 0, y = 0]] = [size, at];
    if (wide === 0 && tall === 0) return;
    const [left, top] = [across(x - wide), down(y + tall)];
    stroke(colour, dash, () => context.rect(left, top, wide * width, tall * height));
    context.fillStyle = colour;
    // In opposite corners, since the safe area and the soft zone are often nearly the same.
    context.textAlign = dash.length > 0 ? "right" : "left";
    context.fillText(
      name,
      dash.length > 0 ? left + wide * width - 4 * density : left + 4 * density,
      top + tall * height - 7 * density,
    );
  };

  context.save();
  context.lineWidth = density;
  context.font = `600 ${9 * density}px ${FONT}`;
  context.textBaseline = "middle";
  stroke("#ffffff38", [], () => {
    for (const third of [-1 / 3, 1 / 3]) {
      context.moveTo(across(third), down(1));
      context.lineTo(across(third), down(-1));
      context.moveTo(across(-1), down(third));
      context.lineTo(across(1), down(third));
    }
  });
  if (Math.abs(canvasWidth * canvasHeight - width * height) > 0.02 * width * height) {
    zone("FRAME", "#ffffff", [], [1, 1]);
  }
  if (framing) {
    const { safeArea = 0, softZone, deadZone, screen, foresight, offset } = framing;
    zone("SAFE", "#ffffffd0", [], [safeArea, safeArea]);
    if (!foresight) {
      zone("SOFT", "#8fe3ff", [6, 4], softZone, screen);
      zone("DEAD", "#ffd166", [2, 2], deadZone, screen);
    }
    if (screen.length === 2) {
      const [x, y, arm] = [across(screen[0] ?? 0), down(screen[1] ?? 0), 9 * density];
      stroke("#ffffff", [], () => {
        context.moveTo(x - arm, y);
        context.lineTo(x + arm, y);
        context.moveTo(x, y - arm);
        context.lineTo(x, y + arm);
      });
    }
    const subject = view.actors.find((actor) => actor.id === view.subject);
    const framed = subject && framedPoint(subject, offset, camera);
    const at = framed && onScreen(view, framed);
    if (at) {
      const [x, y] = [at.x * canvasWidth, at.y * canvasHeight];
      stroke("#ffd166", [], () => context.arc(x, y, 4 * density, 0, 2 * Math.PI));
    }
  }
  context.restore();
}
