import { el, setAttribute } from "../dom.ts";
import type { Scenery } from "../link/scenery.ts";
import type { Watch } from "../link/watch.ts";
import { FONT } from "../scene/name_tags.ts";
import { Monitor, type Picture } from "./monitor.ts";

const SLIDE = 250; // ms
const ASPECT = 16 / 9;
const AREA = 0.1; // of the main picture's
const WIDEST = 0.5; // of the main picture's width, which binds on an upright phone
const MARGIN = 0.04; // of the main picture's shorter side

/** The colours of an inset's border and caption. */
export interface Trim {
  ground: string;
  letters: string;
}

const PLAIN: Trim = { ground: "#f4f6fa", letters: "#0c1018" };

/**
 * A small picture that slides into the lower right corner of another monitor. It is drawn on that
 * monitor's canvas, so that a recording has it too. While it is down, nothing is painted for it.
 */
export class Inset extends Monitor {
  private wanted = false;
  /** From 0, out of view, to 1. */
  private raised = 0;
  private movedAt = 0;
  private caption = "";
  private trim = PLAIN;

  constructor(private readonly main: Monitor) {
    super(el("canvas"));
  }

  override get visible(): boolean {
    return this.main.visible;
  }

  override fit(): void {
    const { width, height } = this.main;
    this.width = Math.min(WIDEST * width, Math.sqrt(AREA * width * height * ASPECT));
    this.height = this.width / ASPECT;
    super.fit();
  }

  /**
   * What to paint of the output `feed` beside the main picture, which is something only while that
   * output has something worth showing. It shares the main feed's entities, unless in a replay.
   */
  composeBeside(
    main: Picture,
    watch: Watch,
    scenery: Scenery,
    now: number,
    feed: string | undefined,
  ): Picture | undefined {
    if (feed === undefined || main.sample.replay) {
      this.remove();
      return undefined;
    }
    const sample = watch.client.sampleNow(feed, undefined, now);
    this.wanted = sample?.worthShowing ?? false;
    if (!sample || !this.wanted) return undefined;
    this.raise(sample.subjectName);
    return this.compose(watch, scenery, now, feed, sample.replay ? feed : main.sample.feed);
  }

  /** Starts its slide into view, or keeps it there. */
  raise(caption: string, trim = PLAIN): void {
    this.wanted = true;
    this.caption = caption;
    this.trim = trim;
  }

  /** Takes it away with no slide, as goes with a cut of the main picture. */
  remove(): void {
    this.wanted = false;
    this.raised = 0;
  }

  /** Call it after each painting of the main picture. It slides out with the last that it had. */
  drawOnMain(now: number): void {
    const step = (now - this.movedAt) / SLIDE;
    this.movedAt = now;
    this.raised = Math.max(0, Math.min(1, this.raised + (this.wanted ? step : -step)));
    const { canvas, context, density } = this.main;
    const description = this.raised > 0 ? `Inset: ${this.caption}` : "";
    setAttribute(canvas, "aria-description", description);
    if (this.raised === 0) return;

    const [width, height] = [this.width * density, this.height * density];
    const margin = MARGIN * Math.min(canvas.width, canvas.height);
    const border = Math.max(1, Math.round(height / 100));
    const eased = 1 - (1 - this.raised) ** 3;
    const left = Math.round(canvas.width + border - eased * (width + margin + border));
    const top = Math.round(canvas.height - margin - height);
    context.fillStyle = this.trim.ground;
    context.fillRect(left - border, top - border, width + 2 * border, height + 2 * border);
    context.drawImage(this.canvas, left, top, width, height);
    if (this.caption !== "") this.drawCaption(left - border, top - border, width + 2 * border);
  }

  /** As a tab that stands on the top edge, where it covers none of the play. */
  private drawCaption(left: number, bottom: number, widest: number): void {
    const { context, density } = this.main;
    const size = Math.max(10.5 * density, widest / 22);
    const [padding, height] = [0.6 * size, Math.round(1.5 * size)];
    context.font = `600 ${size}px ${FONT}`;
    context.textBaseline = "middle";
    context.textAlign = "left";
    const width = Math.min(widest - 2 * padding, context.measureText(this.caption).width);
    context.fillRect(left, bottom - height, width + 2 * padding, height);
    context.fillStyle = this.trim.letters;
    context.fillText(this.caption, left + padding, bottom - 0.42 * height, width);
  }
}
