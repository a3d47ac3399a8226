import type { Frame } from "@camdirector/client";
import type { Desk } from "../desk/desk.ts";
import type { Replays } from "../desk/replays.ts";
import { byId, setAttribute, setOptions, setText } from "../dom.ts";
import { clockText } from "../monitors/captions.ts";
import { Strip } from "./strip.ts";

const SPEEDS = [0.1, 0.25, 0.5, 1, 2];
const SCRUB_KEYS: Record<string, number> = {
  ArrowLeft: -0.2,
  ArrowRight: 0.2,
  PageDown: -5,
  PageUp: 5,
};

/** The recent past as a bar that scrubs it on preview, the cue, and the buttons that play it. */
export class ReplayPanel {
  private readonly strip = new Strip(byId("past-strip"));
  private readonly scrub = byId<HTMLInputElement>("scrub");
  private readonly speed = byId<HTMLSelectElement>("replay-speed");

  constructor(
    private readonly desk: Desk,
    private readonly replays: Replays,
  ) {
    this.speed.addEventListener("change", () => replays.setSpeed(Number(this.speed.value)));
    byId("replay-check").addEventListener("click", () => replays.check());
    byId("replay-air").addEventListener("click", () => replays.air());
    byId("replay-stop").addEventListener("click", () => replays.stop());
    this.scrub.addEventListener("input", () => {
      const back = Number(this.scrub.value);
      if (back === 0) replays.dropCue();
      else replays.scrubTo((desk.program?.timeUs ?? 0) + back * 1e6);
    });
    this.scrub.addEventListener("keydown", (event) => {
      const seconds = SCRUB_KEYS[event.key];
      if (!seconds) return;
      event.preventDefault();
      replays.scrubBy(seconds);
    });
    this.updateButtons();
  }

  update(): void {
    const { program, preview } = this.desk;
    if (!program) return;
    const span = this.span(program);
    if (this.strip.visible && span > 0) this.drawStrip(program, span);
    const back = ((preview?.replay?.timeUs ?? program.timeUs) - program.timeUs) / 1e6;
    setAttribute(this.scrub, "min", String(-span));
    setAttribute(
      this.scrub,
      "aria-valuetext",
      preview?.replay ? clockText(preview.replay.timeUs) : "live",
    );
    if (!this.scrub.matches(":active")) this.scrub.value = String(back);
    setText(byId("cue"), this.cueText());
    setAttribute(byId("cue"), "data-cued", this.replays.cue !== undefined);
    this.updateButtons();
  }

  /** Seconds of the bar. A role that is not told the window gets whole minutes, to hold its events. */
  private span({ timeUs }: Frame): number {
    const { replayWindow, history, watch } = this.desk;
    if (watch.operator) return replayWindow;
    const oldestUs = Math.min(timeUs, ...history.events.map((event) => event.timeUs));
    return 60 * Math.max(1, Math.round((timeUs - oldestUs) / 60e6));
  }

  private drawStrip({ timeUs, replay }: Frame, span: number): void {
    const { shots, events } = this.desk.history;
    const { cue } = this.replays;
    const blocks = shots.map((shot) => ({ ...shot, text: shot.camera || shot.subjectName }));
    this.strip.draw(timeUs, -span, blocks, events, blocks.at(-1));
    if (cue) this.strip.outline(cue.fromUs, cue.toUs ?? timeUs, "#2fd16c");
    if (replay) this.strip.outline(replay.timeUs, replay.toUs, "#ffb224");
  }

  private cueText(): string {
    const { cue } = this.replays;
    if (!cue) return this.desk.watch.operator ? "No cue" : "";
    const length =
      cue.toUs === undefined ? "up to now" : `for ${((cue.toUs - cue.fromUs) / 1e6).toFixed(1)} s`;
    const parts = [`${clockText(cue.fromUs)} ${length}`, this.desk.history.nameOf(cue.subject)];
    return parts.filter(Boolean).join(" · ");
  }

  private updateButtons(): void {
    const { cue, canAir, canDropCue, onAir, speed } = this.replays;
    setText(byId("replay-air-text"), cue ? "Air cue" : "Last 5 s");
    byId<HTMLButtonElement>("replay-air").disabled = !canAir;
    setText(byId("replay-stop-text"), cue && canDropCue ? "Drop cue" : "Live");
    const drops = canDropCue && (cue ?? this.desk.preview?.replay) !== undefined;
    byId<HTMLButtonElement>("replay-stop").disabled = !onAir && !drops;
    // Another program may have given the cue any speed.
    const speeds = [...new Set([...SPEEDS, speed])].sort((a, b) => a - b);
    setOptions(
      this.speed,
      speeds.map((value) => [String(value), `${value}×`]),
    );
    if (this.speed.value !== String(speed)) this.speed.value = String(speed);
  }
}
