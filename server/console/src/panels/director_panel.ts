import type { Desk } from "../desk/desk.ts";
import { type Direction, itemsOf } from "../desk/direction.ts";
import { button, byId, el, Rows, setAttribute, setOptions, setText, show } from "../dom.ts";
import { Drawer } from "./drawer.ts";

const MOST_ROWS = 100;
/** By the shortest and the longest shot, in seconds. */
const PACES = new Map([
  ["1 6", "Fast"],
  ["2 12", "Normal"],
  ["4 20", "Calm"],
]);

const byName = new Intl.Collator("en", { numeric: true }).compare;

/** The director's controls: a list of paces, and a drawer of entities to favour or leave out. */
export class DirectorPanel {
  private readonly pace = byId<HTMLSelectElement>("pace");
  private readonly search = byId<HTMLInputElement>("subjects-search");
  private readonly drawer = new Drawer("subjects");
  private readonly rows = new Rows(
    byId("subjects-list"),
    (name: string) => name,
    (name) => this.row(name),
  );

  constructor(
    private readonly desk: Desk,
    private readonly direction: Direction,
  ) {
    this.pace.addEventListener("change", () => {
      const [minShot = 0, maxShot = 0] = this.pace.value.split(" ").map(Number);
      direction.setPace(minShot, maxShot);
    });
  }

  update(): void {
    const { settings, restriction } = this.direction;
    show(byId("direction"), settings !== undefined);
    if (!settings) {
      this.drawer.setOpen(false);
      return;
    }
    this.showPace(`${settings.minShot} ${settings.maxShot}`);
    const groups = Object.entries({
      Favoured: itemsOf(settings.focus),
      "Left out": itemsOf(restriction.exclude),
      Only: itemsOf(restriction.only),
    }).filter(([, items]) => items.length > 0);
    const counts = groups.map(([title, items]) => `${title} ${items.length}`);
    setText(byId("subjects-open"), counts.join(" · ") || "Favour or leave out");
    const sentences = groups.map(([title, items]) => `${title}: ${items.join(", ")}.`);
    setText(byId("subjects-summary"), sentences.join(" ") || "Nobody is favoured or left out.");
    if (this.drawer.isOpen) this.showRows(settings.focus?.names ?? [], restriction.exclude.names);
  }

  private showPace(present: string): void {
    const options = [...new Set([...PACES.keys(), present])].map((pace): [string, string] => [
      pace,
      `${PACES.get(pace) ?? "Shots of"} ${pace.replace(" ", "–")} s`,
    ]);
    setOptions(this.pace, options);
    if (this.pace.value !== present) this.pace.value = present;
  }

  private showRows(favoured: readonly string[], leftOut: readonly string[]): void {
    const wanted = this.search.value.trim().toLowerCase();
    const names = [...new Set([...favoured, ...leftOut, ...this.desk.history.knownNames])]
      .filter((name) => name.toLowerCase().includes(wanted))
      .sort(byName);
    for (const [name, { favour, leaveOut }] of this.rows.sync(names.slice(0, MOST_ROWS))) {
      setAttribute(favour, "aria-pressed", favoured.includes(name));
      setAttribute(leaveOut, "aria-pressed", leftOut.includes(name));
    }
    show(byId("subjects-more"), names.length > MOST_ROWS);
  }

  private row(name: string) {
    const lamp = (text: string, press: () => void) =>
      button(text, press, { class: "lamp", "aria-label": `${text} ${name}` });
    const favour = lamp("Favour", () => this.direction.toggleFavoured(name));
    const leaveOut = lamp("Leave out", () => this.direction.toggleLeftOut(name));
    const element = el("li", {}, el("span", { class: "note" }, name), favour, leaveOut);
    return { element, favour, leaveOut };
  }
}
