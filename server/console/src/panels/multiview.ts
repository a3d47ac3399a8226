import type { Desk } from "../desk/desk.ts";
import type { Switcher } from "../desk/switcher.ts";
import { byId, el, Rows, setAttribute, setText, show } from "../dom.ts";
import { Monitor, type Picture } from "../monitors/monitor.ts";

const TILE_EVERY = 66; // ms, at best
const PLAN = 172; // px of height that the tiles leave to the director's plan
const CAPTION = 31; // px of a row that are not picture
const NARROWEST = 98; // px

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
      el("span", { class: "screen" }, this.monitor.canvas, tally, this.note),
      el("span", { class: "caption" }, this.key, el("b", {}, camera)),
    );
    this.element.addEventListener("click", () => switcher.preview(camera));
  }

  update(desk: Desk, index: number): void {
    const [onAir, selected] = [desk.isOnAir(this.camera), desk.selected === this.camera];
    // A cue that the director films covers the selected camera on preview.
    const onPreview = selected && !(desk.preview?.replay && desk.preview.camera === "");
    const status = desk.roster.statusOf(this.camera);
    const { targetLost = false, subjectName } = desk.watch.frames.get(this.camera) ?? status ?? {};
    setAttribute(this.element, "data-on-air", onAir);
    setAttribute(this.element, "data-on-preview", onPreview);
    setAttribute(this.element, "aria-pressed", selected);
    setAttribute(this.element, "data-lost", targetLost);
    show(this.program, onAir);
    show(this.preview, onPreview);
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
  private room = { width: 0, height: 0 };

  constructor(
    private readonly desk: Desk,
    switcher: Switcher,
  ) {
    this.rows = new Rows(
      this.element,
      (camera) => camera,
      (camera) => new Tile(camera, switcher),
    );
    const observer = new ResizeObserver(() => {
      const { top, width } = this.element.getBoundingClientRect();
      this.room = { width, height: innerHeight - top - scrollY - PLAN };
    });
    for (const id of ["desk", "program"]) observer.observe(byId(id));
  }

  get camerasInView(): string[] {
    return this.tiles.filter((tile) => tile.monitor.visible).map((tile) => tile.camera);
  }

  update(): void {
    this.tiles = this.rows.sync(this.desk.roster.names).map(([, tile]) => tile);
    for (const [index, tile] of this.tiles.entries()) tile.update(this.desk, index);
    // The largest tiles that all fit, though never so large that they rival the monitors.
    const { width, height } = this.room;
    const most = Math.max(1, Math.floor(width / NARROWEST));
    const tall = (columns: number) =>
      Math.ceil(this.tiles.length / columns) * (((width / columns - 10) * 9) / 16 + CAPTION);
    let columns = Math.min(4, most);
    while (columns < most && tall(columns) > height) ++columns;
    this.element.style.setProperty("--columns", String(columns));
    byId("desk").style.setProperty("--tile-rows", this.tiles.length > most ? "2" : "1");
  }

  /** At `most` so many tiles: those that have waited longest. */
  compose(now: number, most: number): Picture[] {
    const { watch, scenery, liveFeed } = this.desk;
    const due = this.tiles.filter(
      (tile) => tile.monitor.visible && now - tile.drawnAt >= TILE_EVERY,
    );
    return due
      .sort((a, b) => a.drawnAt - b.drawnAt)
      .slice(0, most)
      .flatMap((tile) => {
        tile.drawnAt = now;
        return tile.monitor.compose(watch, scenery, now, tile.camera, liveFeed) ?? [];
      });
  }
}
