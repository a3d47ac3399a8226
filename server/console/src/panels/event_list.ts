import type { Desk } from "../desk/desk.ts";
import { type AiredEvent, keyOf } from "../desk/history.ts";
import type { Replays } from "../desk/replays.ts";
import { button, byId, el, Rows, setAttribute, setText } from "../dom.ts";
import { clockText } from "../monitors/captions.ts";
import { weightOf } from "./strip.ts";

const MOST_ROWS = 60;
const AIMING_FOR = 2000; // ms after the pointer last moved over the list
const RANKS = { key: 0, event: 1, minor: 2 };

/** Key events, then notable ones, then the rest, each newest first. */
function inOrderOfUse(a: AiredEvent, b: AiredEvent): number {
  return RANKS[weightOf(a)] - RANKS[weightOf(b)] || b.timeUs - a.timeUs;
}

/** The events that have aired. For an operator, each has buttons to cue it and to replay it. */
export class EventList {
  private readonly list = byId("past-events");
  private readonly rows = new Rows(this.list, keyOf, (event: AiredEvent) => this.row(event));
  private listed: AiredEvent[] = [];
  private pointedAt = -Infinity;

  constructor(
    private readonly desk: Desk,
    private readonly replays: Replays,
  ) {
    this.list.addEventListener("pointermove", () => {
      this.pointedAt = performance.now();
    });
  }

  update(): void {
    const { history } = this.desk;
    // Rows stand still under a pointer, so that a click lands on the event that it was aimed at.
    if (!this.list.matches(":hover") || performance.now() - this.pointedAt > AIMING_FOR) {
      const least = Number(byId<HTMLSelectElement>("event-filter").value);
      const events = history.events.filter((event) => event.importance >= least);
      this.listed = events.sort(inOrderOfUse).slice(0, MOST_ROWS);
    }
    for (const [event, { who }] of this.rows.sync(this.listed)) {
      const names = history.whoIn(event);
      setText(who, names);
      setAttribute(who, "title", names);
    }
  }

  private row(event: AiredEvent) {
    const { replays } = this;
    const who = el("span", { class: "note" });
    const what = `${event.kind} at ${clockText(event.timeUs)}`;
    const buttons = [
      button("Cue", () => replays.cueEvent(event), { "aria-label": `Cue ${what}` }),
      button("Replay", () => replays.airEvent(event), { "aria-label": `Replay ${what}` }),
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
