import type { Desk } from "../desk/desk.ts";
import type { Switcher } from "../desk/switcher.ts";
import { byId, el, Rows, setAttribute, setText, show } from "../dom.ts";
import { Monitor, type Picture } from "../monitors/monitor.ts";

const TILE_EVERY = 66; // ms, at best
const TILES_A_ROUND = 4;
const NARROWEST = 118; // px

class Tile {
  readonly element: HTMLButtonElement;
  readonly monitor = new Monitor(el("canvas"));
  drawnAt = -Infinity;
  private readonly key = el("kbd");
  private readonly note = el("span", { class: "note" });
  private readonly program = el("span", { class: "on-program" }, "PGM");
  private readonly preview = el("span", { class: "on-preview" }, "PVW");

  constructor(
    readonly camera: string,
    switcher: Switcher,
  ) {
    const tally = el("span", { class: "tally" }, this.program, this.preview);
    this.element = el(
      "button",
      { type: "button", class: "tile", "data-camera": camera },
      el("span", { class: "screen" }, this.monitor.canvas, tally),
      el("span", { class: "caption" }, this.key, el("b", {}, camera), this.note),
    );
    this.element.addEventListener("click", () => switcher.preview(camera));
  }

  update(desk: Desk, index: number): void {
    const [onAir, selected] = [desk.isOnAir(this.camera), desk.selected === this.camera];
    const status = desk.roster.statusOf(this.camera);
    const { targetLost = false, subjectName } = desk.watch.frames.get(this.camera) ?? status ?? {};
    setAttribute(this.element, "data-on-air", onAir);
    setAttribute(this.element, "aria-pressed", selected);
    setAttribute(this.element, "data-lost", targetLost);
    show(this.program, onAir);
    show(this.preview, selected);
    setText(this.key, index < 10 ? String((index + 1) % 10) : "");
    const rig = status?.rig === this.camera ? "" : status?.rig;
    setText(this.note, targetLost ? "no target" : subjectName || rig || "");
  }
}

/** A tile for each camera, with tally. */
export class Multiview {
  private readonly element = byId("multiview");
  private readonly rows: Rows<string, Tile>;
  private tiles: Tile[] = [];
  private width = 0;

  constructor(
    private readonly desk: Desk,
    switcher: Switcher,
  ) {
    this.rows = new Rows(
      this.element,
      (camera) => camera,
      (camera) => new Tile(camera, switcher),
    );
    new ResizeObserver(() => {
      this.width = this.element.offsetWidth;
    }).observe(this.element);
  }

  get camerasInView(): string[] {
    return this.tiles.filter((tile) => tile.monitor.visible).map((tile) => tile.camera);
  }

  update(): void {
    this.tiles = this.rows.sync(this.desk.roster.names).map(([, tile]) => tile);
    for (const [index, tile] of this.tiles.entries()) tile.update(this.desk, index);
    // Two rows where they fit, and never tiles so large that they rival the monitors.
    const wanted = Math.max(5, Math.ceil(this.tiles.length / 2));
    const columns = Math.max(1, Math.min(wanted, Math.floor(this.width / NARROWEST)));
    this.element.style.setProperty("--columns", String(columns));
  }

  /** A few of the tiles that have waited longest. */
  compose(now: number): Picture[] {
    const { watch, scenery, liveFeed } = this.desk;
    const due = this.tiles.filter(
      (tile) => tile.monitor.visible && now - tile.drawnAt >= TILE_EVERY,
    );
    return due
      .sort((a, b) => a.drawnAt - b.drawnAt)
      .slice(0, TILES_A_ROUND)
      .flatMap((tile) => {
        tile.drawnAt = now;
        return tile.monitor.compose(watch, scenery, now, tile.camera, liveFeed) ?? [];
      });
  }
}
