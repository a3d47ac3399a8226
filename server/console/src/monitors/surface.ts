const MOST_DENSITY = 2; // device pixels to a CSS pixel; a phone's third adds only heat

/** A 2D canvas that knows its size on the page, and whether any of it is in view. */
export class Surface {
  readonly context: CanvasRenderingContext2D;
  /** CSS pixels. */
  width = 0;
  height = 0;
  /** Keeps its pixels as they are, as a recording needs. */
  locked = false;
  private inView = false;

  constructor(readonly canvas: HTMLCanvasElement) {
    this.context = canvas.getContext("2d") as CanvasRenderingContext2D;
    new ResizeObserver(() => {
      this.width = canvas.clientWidth;
      this.height = canvas.clientHeight;
    }).observe(canvas);
    new IntersectionObserver((entries) => {
      this.inView = entries.at(-1)?.isIntersecting ?? false;
    }).observe(canvas);
  }

  get visible(): boolean {
    return this.inView && this.width > 0 && this.height > 0;
  }

  /** Pixels of the canvas to one of CSS. */
  get density(): number {
    return this.canvas.width / this.width;
  }

  /** Call it just before drawing, since a change of size blanks a canvas. */
  fit(): void {
    if (this.locked) return;
    const density = Math.min(MOST_DENSITY, devicePixelRatio);
    const even = (length: number) => 2 * Math.ceil((length * density) / 2); // as video codecs need
    const [width, height] = [even(this.width), even(this.height)];
    if (this.canvas.width !== width) this.canvas.width = width;
    if (this.canvas.height !== height) this.canvas.height = height;
  }

  /** A blank canvas, to draw on in CSS pixels. */
  begin(): CanvasRenderingContext2D {
    this.fit();
    const { canvas, context } = this;
    context.setTransform(canvas.width / this.width, 0, 0, canvas.height / this.height, 0, 0);
    context.clearRect(0, 0, this.width, this.height);
    return context;
  }
}
