import { WebGLRenderer } from "three";
import { Stage } from "./stage.ts";
import type { Surroundings } from "./surroundings.ts";
import type { View } from "./view.ts";

/** One picture to draw. */
export interface Job {
  view: View;
  surroundings: Surroundings;
  target: CanvasRenderingContext2D;
}

const SLOW = 30; // ms for a round of pictures, past which they are drawn smaller
const QUICK = 12; // ms, under which they are drawn larger again
const LEAST_SCALE = 0.25;
const LEAST_SCALED = 360; // px; under this the cost is in triangles, so shrinking gains little
const LEAST_OUTLINED = 160; // px; in a smaller picture, outlines are only noise
const LONGEST_REST = 1000; // ms
const REVIEW_EVERY = 1500; // ms

function drawsInSoftware(): boolean {
  const probe = new OffscreenCanvas(1, 1).getContext("webgl2");
  const names = probe?.getExtension("WEBGL_debug_renderer_info");
  const name = names ? String(probe?.getParameter(names.UNMASKED_RENDERER_WEBGL)) : "";
  probe?.getExtension("WEBGL_lose_context")?.loseContext();
  return /swiftshader|llvmpipe|software|basic render/i.test(name);
}

/**
 * Draws all of a page's pictures side by side in one WebGL context, and copies each to its own
 * canvas. A picture that is not drawn again costs nothing.
 */
export class Painter {
  /** It draws in software, so it does without smoothed edges and outlines. */
  readonly lean: boolean;
  /** Of the link, ms. It grows when messages queue behind slow drawing, which then rests longer. */
  roundTrip = 0;
  private readonly sheet = new OffscreenCanvas(1, 1);
  private readonly renderer: WebGLRenderer;
  private readonly stage = new Stage();
  private scale = 1;
  private costs: number[] = [];
  private needed = { width: 1, height: 1 };
  private reviewedAt = 0;
  private restUntil = 0;

  /** With `full`, it never trades sharpness for speed. Throws if there is no WebGL 2. */
  constructor(private readonly full: boolean) {
    this.lean = !full && drawsInSoftware();
    this.renderer = new WebGLRenderer({ canvas: this.sheet, antialias: !this.lean });
    this.renderer.autoClear = false;
  }

  /** False after slow pictures, so that keys and messages never wait long behind drawing. */
  get rested(): boolean {
    return performance.now() >= this.restUntil;
  }

  paint(jobs: Job[]): void {
    if (jobs.length === 0 || this.renderer.getContext().isContextLost()) return;
    const start = performance.now();
    const places = this.layOut(jobs);
    this.renderer.setScissorTest(false);
    this.renderer.clear();
    this.renderer.setScissorTest(true);
    for (const { job, x, y, width, height } of places) {
      const bottom = this.sheet.height - y - height;
      this.renderer.setViewport(x, bottom, width, height);
      this.renderer.setScissor(x, bottom, width, height);
      const outlined = !this.lean && height >= LEAST_OUTLINED;
      this.stage.render(this.renderer, job.view, job.surroundings, outlined);
    }
    const sheet = this.sheet.transferToImageBitmap();
    for (const { job, x, y, width, height } of places) {
      const { canvas } = job.target;
      job.target.drawImage(sheet, x, y, width, height, 0, 0, canvas.width, canvas.height);
    }
    sheet.close();
    this.pace(start, performance.now());
  }

  /** In rows as wide as the widest picture, with a gap so that scaling does not mix them. */
  private layOut(jobs: Job[]) {
    const sized = jobs.map((job) => {
      const { width, height } = job.target.canvas;
      const scale = Math.min(1, Math.max(this.scale, LEAST_SCALED / Math.min(width, height)));
      return { job, width: Math.ceil(width * scale), height: Math.ceil(height * scale) };
    });
    const width = Math.max(...sized.map((place) => place.width));
    let [x, y, height] = [0, 0, 0];
    const places = sized.map((place) => {
      if (x + place.width > width) [x, y] = [0, height + 2];
      const placed = { ...place, x, y };
      x += place.width + 2;
      height = Math.max(height, y + place.height);
      return placed;
    });
    this.needed.width = Math.max(this.needed.width, width);
    this.needed.height = Math.max(this.needed.height, height);
    if (width > this.sheet.width || height > this.sheet.height) this.fitSheet();
    return places;
  }

  private fitSheet(): void {
    const { width, height } = this.needed;
    if (width === this.sheet.width && height === this.sheet.height) return;
    this.renderer.setSize(width, height, false);
  }

  private pace(start: number, end: number): void {
    this.costs.push(end - start);
    const rest = (end - start) * (0.5 + this.roundTrip / 250);
    if (end - start > QUICK) this.restUntil = end + Math.min(LONGEST_REST, rest);
    if (end - this.reviewedAt < REVIEW_EVERY || this.costs.length < 5) return;
    const usual = this.costs.sort((a, b) => a - b)[this.costs.length >> 1] ?? 0;
    if (usual > SLOW && !this.full) this.scale = Math.max(LEAST_SCALE, this.scale - 0.25);
    if (usual < QUICK) this.scale = Math.min(1, this.scale + 0.25);
    this.fitSheet();
    this.needed = { width: 1, height: 1 };
    this.costs = [];
    this.reviewedAt = end;
  }
}
