import type { Control } from "@camdirector/client";
import type { Desk } from "../desk/desk.ts";
import { byId, el, Rows, setAttribute, setText } from "../dom.ts";
import { cameraText } from "../monitors/captions.ts";
import { Strip, weightOf } from "./strip.ts";

const CONTROL: Record<Control, string> = {
  director: "The director is choosing shots",
  rules: "Director off",
  taken: "Taken by an operator",
  held: "Held by an operator",
};

interface Line {
  timeUs: number;
  kind: string;
  title: string;
  text: string;
}

/** A shot whose time has come is "now" only if it is on air, and not overruled or covered. */
function whenText({ timeUs, kind }: Line, nowUs: number): string {
  if (timeUs > nowUs) return `+${((timeUs - nowUs) / 1e6).toFixed(1)} s`;
  return kind === "shot" ? "off air" : "now";
}

function lineRow() {
  const [when, title, text] = [el("time"), el("b"), el("span", { class: "note" })];
  return { element: el("li", {}, when, title, text), when, title, text };
}

/** The coming seconds: the director's shots, each with its reason, and the events it has seen. */
export class PlanPanel {
  private readonly strip = new Strip(byId("plan-strip"));
  private readonly list = byId("plan-list");
  private readonly rows = new Rows(this.list, (_: Line, index) => index, lineRow);

  constructor(private readonly desk: Desk) {}

  update(): void {
    const { program, history, outputConfig, watch } = this.desk;
    if (!program) return;
    const director = outputConfig?.director;
    const plan = director && history.plan;
    const nowUs = program.timeUs;
    const events = plan?.events.filter((event) => event.timeUs >= nowUs) ?? [];
    const shots = plan?.shots ?? [];
    const directing =
      program.control === "director" && !program.replay && shots[0]?.camera === program.camera;
    const control = program.control ? CONTROL[program.control] : "";
    setText(byId("control"), program.replay ? "A replay is on air" : control);

    if (this.strip.visible) {
      const blocks = shots.map(({ startUs, camera, subject }) => {
        return {
          startUs,
          text: [history.nameOf(subject), cameraText(camera)].filter(Boolean).join(" · "),
        };
      });
      const foresight = director?.foresight ?? Math.min(8, watch.client.info?.delay ?? 0);
      this.strip.draw(
        nowUs,
        Math.max(2, foresight),
        blocks,
        events,
        directing ? blocks[0] : undefined,
      );
    }
    const lines = [
      ...shots.map(({ startUs, camera, reason }, index) => {
        const kind = index === 0 && directing ? "present" : "shot";
        return { timeUs: startUs, kind, title: cameraText(camera), text: reason };
      }),
      ...events
        .filter((event) => events.length <= 6 || weightOf(event) !== "minor")
        .map((event) => ({
          timeUs: event.timeUs,
          kind: weightOf(event),
          title: event.kind,
          text: history.whoIn(event),
        })),
    ].sort((a, b) => a.timeUs - b.timeUs);
    for (const [line, row] of this.rows.sync(lines)) {
      setAttribute(row.element, "data-kind", line.kind);
      setText(row.when, whenText(line, nowUs));
      setText(row.title, line.title);
      setText(row.text, line.text);
    }
    setAttribute(this.list, "data-empty", this.whyEmpty(director !== undefined));
  }

  private whyEmpty(hasDirector: boolean): string {
    if (!this.desk.watch.operator) return "Only operators see what is coming.";
    return hasDirector
      ? "Nothing is in sight."
      : "This output has no director. Press Director to give it one.";
  }
}
