import { clamp } from "./geometry.js";

const TICKS_OF_MARGIN = 1.5;
/** Seconds of error that are corrected at once. */
const JUMP = 0.25;
/** The most that a correction changes the speed of play. */
const SLEW = 0.05;
/** How fast a late arrival is forgotten, in seconds a second. */
const RELAX = 0.005;

/** Follows the server's ticks from their arrival times, a little behind, and never backwards. */
export class TickClock {
  #rate = 0;
  #newest = 0;
  /** When tick 0 would have been drawn, in seconds. */
  #offset?: number;
  #wantedOffset = 0;
  #lastRead = 0;

  /** `rate` is in ticks a real second, or 0 if the session is unpaced. */
  observe(tick: number, rate: number, arrivalMs: number): void {
    if (this.#offset !== undefined && tick === this.#newest) return;
    if (tick < this.#newest || rate !== this.#rate) {
      this.#offset = undefined;
      this.#lastRead = 0;
    }
    this.#newest = tick;
    this.#rate = rate;
    if (rate === 0) return;

    // Play runs behind the latest of the recent arrivals, so that jitter does not starve it.
    const seen = arrivalMs / 1000 - (tick - TICKS_OF_MARGIN) / rate;
    if (this.#offset === undefined || Math.abs(seen - this.#offset) > JUMP) {
      this.#offset = seen;
      this.#wantedOffset = seen;
      return;
    }
    this.#wantedOffset = Math.max(seen, this.#wantedOffset - RELAX / rate);
    this.#offset += clamp(this.#wantedOffset - this.#offset, -SLEW / rate, SLEW / rate);
  }

  /** The tick to draw, with its fraction. */
  read(nowMs: number): number {
    if (this.#offset === undefined) return this.#newest;
    // A long silence must not carry the clock far past the frames that will follow it.
    const furthest = this.#newest + JUMP * this.#rate;
    const due = (nowMs / 1000 - this.#offset) * this.#rate;
    this.#lastRead = Math.max(this.#lastRead, Math.min(due, furthest));
    return this.#lastRead;
  }
}
