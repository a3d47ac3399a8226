import type { GameEvent } from "@camdirector/client";
import { Surface } from "../monitors/surface.ts";
import { FONT } from "../scene/name_tags.ts";

const [MARKS, BLOCKS, BLOCK_HEIGHT, RULER] = [7, 15, 21, 45]; // px from the top
const STEPS = [1, 2, 5, 10, 30, 60, 120, 300]; // s between the ruler's marks

export interface Block {
  startUs: number;
  text: string;
}

/** How much an event matters: the director's least for a shot, and the score's for a key event. */
export function weightOf({ importance }: GameEvent): "key" | "event" | "minor" {
  if (importance >= 0.7) return "key";
  return importance >= 0.25 ? "event" : "minor";
}

/** A length of time as a ruler, with a block for each shot and a diamond for each event. */
export class Strip extends Surface {
  private fromUs = 0;
  private toUs = 1;

  /** `seconds` is negative for the past. `onAir` is the block that is on air, if any is. */
  draw(
    nowUs: number,
    seconds: number,
    blocks: readonly Block[],
    events: readonly GameEvent[],
    onAir?: Block,
  ) {
    const context = this.begin();
    this.fromUs = nowUs + Math.min(0, seconds) * 1e6;
    this.toUs = nowUs + Math.max(0, seconds) * 1e6;
    context.textBaseline = "middle";
    context.fillStyle = "#0b0e13";
    context.fillRect(0, BLOCKS, this.width, BLOCK_HEIGHT);
    this.drawRuler(nowUs, seconds);
    blocks.forEach((block, index) => {
      const colour = block === onAir ? "#a81f2a" : seconds > 0 ? "#24507f" : "#313c4f";
      this.drawBlock(block, blocks[index + 1]?.startUs ?? this.toUs, colour);
    });
    for (const event of [...events].sort((a, b) => a.importance - b.importance))
      this.drawMark(event);
  }

  /** Marks a range, such as that of a replay. */
  outline(fromUs: number, toUs: number, colour: string): void {
    const left = this.across(fromUs);
    this.context.fillStyle = colour;
    this.context.fillRect(left, BLOCKS + BLOCK_HEIGHT, Math.max(3, this.across(toUs) - left), 3);
  }

  private across(timeUs: number): number {
    return ((timeUs - this.fromUs) / (this.toUs - this.fromUs)) * this.width;
  }

  private drawRuler(nowUs: number, seconds: number): void {
    const { context } = this;
    const span = Math.abs(seconds);
    const step = STEPS.find((step) => (step / span) * this.width > 48) ?? span;
    context.font = `10px ${FONT}`;
    context.fillStyle = "#97a3b6";
    for (let offset = 0; offset < span * (1 - 30 / this.width); offset += step) {
      const x = this.across(nowUs + Math.sign(seconds) * offset * 1e6);
      context.fillRect(Math.min(x, this.width - 1), BLOCKS + BLOCK_HEIGHT, 1, 7);
      context.textAlign = seconds > 0 ? "left" : "right";
      const text = offset === 0 ? "now" : `${seconds > 0 ? "+" : "−"}${offset} s`;
      context.fillText(text, x + 5 * Math.sign(seconds), RULER);
    }
  }

  private drawBlock({ startUs, text }: Block, endUs: number, colour: string): void {
    const { context } = this;
    const left = Math.max(0, this.across(startUs));
    const width = this.across(endUs) - left - 1.5;
    if (width <= 0) return;
    context.fillStyle = colour;
    context.fillRect(left, BLOCKS, width, BLOCK_HEIGHT);
    context.font = `600 11px ${FONT}`;
    context.textAlign = "left";
    context.fillStyle = "#e8ecf3";
    const fitting = [text, text.split(" · ")[0] ?? ""].find(
      (words) => context.measureText(words).width < width - 8,
    );
    if (fitting) context.fillText(fitting, left + 5, BLOCKS + BLOCK_HEIGHT / 2 + 0.5);
  }

  private drawMark(event: GameEvent): void {
    const { context } = this;
    const weight = weightOf(event);
    const [x, size] = [this.across(event.timeUs), { key: 5.5, event: 3.5, minor: 2 }[weight]];
    context.fillStyle = weight === "key" ? "#ffb224" : "#97a3b6";
    context.beginPath();
    context.moveTo(x, MARKS - size);
    context.lineTo(x + size, MARKS);
    context.lineTo(x, MARKS + size);
    context.lineTo(x - size, MARKS);
    context.fill();
  }
}
