export const FONT = 'system-ui, "Segoe UI", Roboto, "Liberation Sans", sans-serif';
const LONGEST = 22; // letters

interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

function overlap(a: Box, b: Box): boolean {
  const across = a.left < b.left + b.width + 2 && b.left < a.left + a.width + 2;
  return across && a.top < b.top + b.height + 1 && b.top < a.top + a.height + 1;
}

/** Draws name tags on a canvas, and leaves out any that would cover an earlier one. */
export class NameTags {
  private readonly taken: Box[] = [];

  /** `size` is the height of the letters, in the context's units. */
  constructor(
    private readonly context: CanvasRenderingContext2D,
    private readonly size: number,
  ) {
    context.font = `600 ${size}px ${FONT}`;
    context.textBaseline = "middle";
    context.textAlign = "left";
  }

  /** The tag stands on (x, y). A `marked` one is dark on light. Says whether there was room. */
  put(name: string, x: number, y: number, colour: string, marked = false): boolean {
    const { context, size } = this;
    const letters = [...name];
    const text = letters.length > LONGEST ? `${letters.slice(0, LONGEST - 1).join("")}…` : name;
    const [width, height] = [context.measureText(text).width + 1.1 * size, 1.45 * size];
    const room = context.canvas.width / context.getTransform().a - width;
    if (x < 0 || x > room + width || y < 0) return false;
    const box = {
      left: Math.max(0, Math.min(room, x - width / 2)),
      top: Math.max(0, y - height),
      width,
      height,
    };
    if (this.taken.some((other) => overlap(box, other))) return false;
    this.taken.push(box);
    context.fillStyle = marked ? "#f4f6fa" : "#0c1018b8";
    context.fillRect(box.left, box.top, width, height);
    context.fillStyle = colour;
    context.fillRect(box.left, box.top, 0.28 * size, height);
    context.fillStyle = marked ? "#0c1018" : "#f4f6fa";
    context.fillText(text, box.left + 0.68 * size, box.top + 0.54 * height);
    return true;
  }
}
