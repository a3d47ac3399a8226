import type { JsonObject } from "@bufbuild/protobuf";
import { type Change, continues, merged } from "./changes.ts";

const MOST_STEPS = 100;
const ONE_GESTURE = 700; // ms between changes of one setting that are undone together

/** A removed camera's `index` is its place in the config's list. */
export type Step =
  | { kind: "changed"; change: Change }
  | { kind: "added"; camera: JsonObject }
  | { kind: "removed"; camera: JsonObject; index: number };

export function undoneText(step: Step): string {
  if (step.kind === "changed") return `Took back your last change to ${step.change.camera}`;
  const { name } = step.camera;
  return step.kind === "added" ? `Took the new camera ${name} away` : `Brought ${name} back`;
}

/** What this console has done to the cameras, and so can take back. */
export class UndoStack {
  private readonly steps: Step[] = [];
  private changedAt = -Infinity;

  get newest(): Step | undefined {
    return this.steps.at(-1);
  }

  push(step: Step): void {
    this.steps.push(step);
    this.steps.splice(0, this.steps.length - MOST_STEPS);
  }

  /** The changes of one drag, or of a run of arrow keys, make one step. `sentAt` is in ms. */
  record(change: Change, sentAt: number): void {
    const { newest } = this;
    const isSoon = sentAt - this.changedAt < ONE_GESTURE;
    if (isSoon && newest?.kind === "changed" && continues(newest.change, change))
      newest.change = merged(newest.change, change);
    else this.push({ kind: "changed", change });
    this.changedAt = performance.now();
  }

  endGesture(): void {
    this.changedAt = -Infinity;
  }

  pop(): void {
    this.steps.pop();
    this.endGesture();
  }
}
