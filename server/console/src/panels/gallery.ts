import type { Desk } from "../desk/desk.ts";
import { byId } from "../dom.ts";
import { drawGuides } from "../monitors/guides.ts";
import type { Painter } from "../scene/painter.ts";
import type { Multiview } from "./multiview.ts";
import { OutputMonitor } from "./output_monitor.ts";
import { ProgramMonitor } from "./program_monitor.ts";

function toggle(id: string): () => boolean {
  const button = byId(id);
  const isOn = () => button.getAttribute("aria-pressed") === "true";
  button.addEventListener("click", () => button.setAttribute("aria-pressed", String(!isOn())));
  return isOn;
}

/** Draws the wall of monitors. */
export class Gallery {
  readonly preview = new OutputMonitor(byId("preview"));
  /** Counts up with each picture of the output. */
  pictures = 0;
  private readonly program: ProgramMonitor;
  private readonly showsGuides = toggle("guides");
  private readonly showsNames = toggle("names");

  constructor(
    private readonly desk: Desk,
    private readonly multiview: Multiview,
    private readonly painter: Painter,
  ) {
    this.program = new ProgramMonitor(desk);
  }

  update(): void {
    this.program.update();
    this.preview.caption(
      this.desk.previewFeed === "preview" ? "preview" : "viewing",
      this.desk.preview,
    );
  }

  draw(now: number): void {
    const { watch, scenery, previewFeed, liveFeed } = this.desk;
    const entitiesFrom = previewFeed === "preview" ? previewFeed : liveFeed;
    const [program, inset] = this.program.composeBoth(now);
    const preview = this.preview.compose(watch, scenery, now, previewFeed, entitiesFrom);
    const large = [program, preview].filter((picture) => picture !== undefined);
    const tiles = this.multiview.compose(now, this.painter.lean ? 2 : 4);
    const small = inset ? [inset, ...tiles] : tiles;
    this.painter.paint([...large, ...small]);
    if (program) ++this.pictures;
    if (preview && this.showsGuides()) {
      drawGuides(preview, this.desk.configOf(preview.sample.camera));
    }
    for (const picture of large) picture.monitor.mark(picture, this.showsNames());
    for (const picture of small) picture.monitor.mark(picture, false);
    if (program) this.program.drawInset(now);
  }
}
