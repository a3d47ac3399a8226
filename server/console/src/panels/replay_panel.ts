import type { GameEvent } from "@camdirector/client";
import type { Desk } from "../desk/desk.ts";
import type { Replays } from "../desk/replays.ts";
import { button, byId, el, Rows, setAttribute, setText } from "../dom.ts";
import { clockText } from "../monitors/captions.ts";
import { Strip, weightOf } from "./strip.ts";

const MOST_ROWS = 60;
const SCRUB_KEYS: Record<string, number> = {
  ArrowLeft: -0.2,
  ArrowRight: 0.2,
  PageDown: -5,
  PageUp: 5,
};

/** The recent past: a bar to scrub it on preview, and its events, each with a replay button. */
export class ReplayPanel {
  private readonly strip = new Strip(byId("past-strip"));
  private readonly scrub = byId<HTMLInputElement>("scrub");
  private readonly list = byId("past-events");
  private readonly rows = new Rows(
    this.list,
    (event: GameEvent) => event,
    (event) => this.row(event),
  );
  private listed: GameEvent[] = [];
  private pointedAt = -Infinity;

  constructor(
    private readonly desk: Desk,
    private readonly replays: Replays,
  ) {
    const speed = byId<HTMLSelectElement>("replay-speed");
    speed.addEventListener("change", () => {
      replays.speed = Number(speed.value);
    });
    byId("replay-check").addEventListener("click", () => replays.check());
    byId("replay-air").addEventListener("click", () => replays.air());
    byId("replay-stop").addEventListener("click", () => replays.stop());
    this.scrub.addEventListener("input", () => {
      const back = Number(this.scrub.value);
      if (back === 0) replays.stopOn("preview");
      else replays.scrubTo((desk.program?.timeUs ?? 0) + back * 1e6);
    });
    this.scrub.addEventListener("keydown", (event) => {
      const seconds = SCRUB_KEYS[event.key];
      if (!seconds) return;
      event.preventDefault();
      replays.scrubBy(seconds);
    });
    this.list.addEventListener("pointermove", () => {
      this.pointedAt = performance.now();
    });
  }

  update(): void {
    const { program, preview, history } = this.desk;
    if (!program) return;
    const { window, marked } = this.replays;
    const events = history.events.filter((event) => event.timeUs > program.timeUs - window * 1e6);
    if (this.strip.visible && window > 0) {
      const blocks = history.shots.map((shot) => ({
        ...shot,
        text: shot.camera || shot.subjectName,
      }));
      this.strip.draw(program.timeUs, -window, blocks, events, blocks.at(-1));
      if (marked) this.strip.outline(marked.fromUs, marked.toUs ?? program.timeUs, "#2fd16c");
      if (program.replay) this.strip.outline(program.replay.timeUs, program.replay.toUs, "#ffb224");
    }
    const back = ((preview?.replay?.timeUs ?? program.timeUs) - program.timeUs) / 1e6;
    setAttribute(this.scrub, "min", String(-window));
    setAttribute(
      this.scrub,
      "aria-valuetext",
      preview?.replay ? clockText(preview.replay.timeUs) : "live",
    );
    if (!this.scrub.matches(":active")) this.scrub.value = String(back);
    byId<HTMLButtonElement>("replay-stop").disabled =
      !program.replay && !preview?.replay && !marked;

    // Rows stand still under a pointer, so that a click lands on the event that it was aimed at.
    const aiming = this.list.matches(":hover") && performance.now() - this.pointedAt < 2000;
    const least = Number(byId<HTMLSelectElement>("event-filter").value);
    if (!aiming) this.listed = worthListing(events.filter((event) => event.importance >= least));
    for (const [event, { who }] of this.rows.sync(this.listed)) setText(who, history.whoIn(event));
  }

  private row(event: GameEvent) {
    const { replays } = this;
    const who = el("span", { class: "note" });
    const what = `${event.kind} at ${clockText(event.timeUs)}`;
    const buttons = [
      button("Cue", () => replays.cue(replays.clipOf(event)), { "aria-label": `Cue ${what}` }),
      button("Replay", () => replays.air(replays.clipOf(event)), {
        "aria-label": `Replay ${what}`,
      }),
    ];
    const element = el(
      "li",
      { "data-kind": weightOf(event) },
      el("time", {}, clockText(event.timeUs)),
      el("b", {}, event.kind),
      who,
      ...(this.desk.watch.operator ? buttons : []),
    );
    return { element, who };
  }
}

/** Newest first. Where there are too many, small ones give way to those that matter. */
function worthListing(events: GameEvent[]): GameEvent[] {
  const ranked = [...events].reverse().sort((a, b) => b.importance - a.importance);
  return ranked.slice(0, MOST_ROWS).sort((a, b) => b.timeUs - a.timeUs);
}
