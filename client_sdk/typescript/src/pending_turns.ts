import {
  add,
  clamp,
  multiply,
  pitchOf,
  rotate,
  subtract,
  turn,
  worldDirections,
} from "./geometry.js";
import type * as pb from "./schema.js";
import type { Frame } from "./types.js";
import { directionsOf } from "./view.js";

const MOST_TURNS = 4096;
/** Ticks to wait for an echo. */
const PATIENCE = 120;

interface Turn {
  readonly number: bigint;
  /** Degrees. */
  readonly yaw: number;
  readonly pitch: number;
  readonly sentAtTick: number;
  echoedAtTick?: number;
}

/** The mouse turns that some of a feed's frames do not show yet. */
export class PendingTurns {
  #turns: Turn[] = [];

  /** Numbers rise. */
  add(turn: Turn): void {
    const usable = Number.isFinite(turn.yaw + turn.pitch);
    if (usable && this.#turns.length < MOST_TURNS) this.#turns.push(turn);
  }

  clear(): void {
    this.#turns = [];
  }

  onFrame(tick: number, echo: bigint, lag: number): void {
    if (this.#turns.length === 0) return;
    for (const turn of this.#turns) {
      // The high half of a number tells this client's input from another operator's.
      if (echo >> 32n === turn.number >> 32n && echo >= turn.number) turn.echoedAtTick ??= tick;
    }
    this.#turns = this.#turns.filter(
      (turn) => (turn.echoedAtTick ?? turn.sentAtTick) + PATIENCE + lag >= tick,
    );
  }

  /** The frame as it will be with the turns that it lacks. */
  applyTo(frame: Frame, range: pb.TurnRange | undefined): Frame {
    if (!range || this.#turns.length === 0) return frame;
    const { pose, pivot } = frame;
    const { axes } = pose;
    const camera = directionsOf(pose);
    const oldPitch = pitchOf(camera.forward, axes);
    let pitch = oldPitch;
    let yaw = 0;
    for (const turn of this.#turns) {
      if (turn.echoedAtTick !== undefined && turn.echoedAtTick <= frame.tick) continue;
      yaw += turn.yaw;
      if (turn.pitch !== 0) pitch = clamp(pitch + turn.pitch, range.minPitch, range.maxPitch);
    }
    const change = multiply(
      turn(worldDirections(axes).up, yaw, axes),
      turn(camera.right, pitch - oldPitch, axes),
    );
    const position = add(pivot, rotate(change, subtract(pose.position, pivot)));
    return { ...frame, pose: { ...pose, position, rotation: multiply(change, pose.rotation) } };
  }
}
