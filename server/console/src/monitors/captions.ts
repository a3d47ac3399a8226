import type { Frame } from "@camdirector/client";
import { WORDS } from "../link/states.ts";

const two = (value: number) => String(Math.floor(value)).padStart(2, "0");

/** Such as "03:07.4", with any hours before it. Whole days are left out. */
export function clockText(timeUs: number): string {
  const tenths = Math.floor(Math.abs(timeUs) / 1e5);
  const hours = Math.floor(tenths / 36_000) % 24;
  const rest = `${two((tenths / 600) % 60)}:${two((tenths / 10) % 60)}.${tenths % 10}`;
  return `${timeUs < 0 ? "−" : ""}${hours > 0 ? `${hours}:` : ""}${rest}`;
}

/** A frame or a plan names no camera when the director films from a place of its own choosing. */
export function cameraText(camera: string): string {
  return camera || "director's camera";
}

export function replayText({ replay }: Frame): string {
  if (!replay) return "";
  return `${replay.speed === 0 ? "Cued" : `Replay ${replay.speed}×`} ${clockText(replay.timeUs)}`;
}

/** What an operator must know about a picture that is not simply live. */
export function flagText(frame: Frame, cutaway: boolean): string {
  const flags = [
    replayText(frame),
    frame.state !== "live" && WORDS[frame.state][0],
    frame.targetLost && "No target",
    frame.outOfFrame && "Out of frame",
    cutaway && "Outside: cutaway",
  ];
  return flags.filter(Boolean).join(" · ");
}
