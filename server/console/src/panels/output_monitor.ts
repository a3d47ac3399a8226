import type { Frame } from "@camdirector/client";
import { setText } from "../dom.ts";
import { cameraText, flagText } from "../monitors/captions.ts";
import { Monitor } from "../monitors/monitor.ts";

/** One of the two large monitors, with its caption. */
export class OutputMonitor extends Monitor {
  constructor(private readonly section: HTMLElement) {
    super(section.querySelector("canvas") as HTMLCanvasElement);
  }

  /** `note` goes before the flags of the frame. */
  caption(title: string, frame: Frame | undefined, note = ""): void {
    const write = (part: string, text: string) =>
      setText(this.section.querySelector(part) as Element, text);
    write("h2", title);
    if (!frame) return;
    const { blending, control, subjectName, pose } = frame;
    const shown = frame.replay ? frame.camera || "director" : cameraText(frame.camera);
    const camera = control ? shown : frame.feed;
    write(".camera", blending ? `${cameraText(blending.from)} → ${camera}` : camera);
    write(".subject", subjectName);
    write(".lens", pose.lens.orthographic ? "ortho" : `${pose.lens.fov.toFixed(0)}°`);
    write(".flag", [note, flagText(frame, this.surroundings.cutaway)].filter(Boolean).join(" · "));
  }
}
