import type { PastWarning } from "@camdirector/client/schema";
import type { Desk } from "../desk/desk.ts";
import { byId, el, Rows, setAttribute, setText, show } from "../dom.ts";
import { Drawer } from "./drawer.ts";

const HIGH_LOAD = 0.8;

const keyOf = ({ tick, message }: PastWarning) => `${tick} ${message}`;

function ageText(seconds: number): string {
  return seconds < 60 ? `${Math.floor(seconds)} s ago` : `${Math.floor(seconds / 60)} min ago`;
}

/** The session's load and count of warnings in the top bar, and a drawer that lists the warnings. */
export class WarningsPanel {
  private readonly drawer = new Drawer("warnings");
  private readonly rows = new Rows(
    byId("warnings-list"),
    (_: PastWarning, index) => index,
    () => {
      const [age, text] = [el("time"), el("span")];
      return { element: el("li", {}, age, text), age, text };
    },
  );
  private read = new Set<string>();

  constructor(private readonly desk: Desk) {}

  update(): void {
    const { live, poller, watch } = this.desk;
    const status = live && watch.operator ? poller.status : undefined;
    show(byId("load"), status !== undefined);
    if (!status) return;
    const { load, overloaded, warnings, tick } = status;
    setText(byId("load"), `Load ${Math.round(100 * load)}%`);
    setAttribute(byId("load"), "data-high", overloaded || load >= HIGH_LOAD);

    if (this.drawer.isOpen) this.read = new Set(warnings.map(keyOf));
    const opener = byId("warnings-open");
    show(opener, true);
    setText(opener, warnings.length === 1 ? "1 warning" : `${warnings.length || "No"} warnings`);
    const unread = warnings.some((warning) => !this.read.has(keyOf(warning)));
    setAttribute(opener, "data-unread", unread);
    for (const [warning, { age, text }] of this.rows.sync([...warnings].reverse())) {
      const ticks = Math.max(0, Number(tick - warning.tick));
      setText(age, ageText(ticks / (watch.client.info?.tickRate ?? 1)));
      setText(text, warning.message);
    }
  }
}
