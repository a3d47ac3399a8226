import { type Cadence, isSparse } from "./cadence.js";
import { clamp } from "./geometry.js";

const TICKS_OF_MARGIN = 1.5;
/** Ticks more, since few arrivals tell little of the jitter. */
const SPARSE_MARGIN = 2;
/** Seconds of error that are corrected at once. */
const JUMP = 0.25;
/** The most that a correction changes the speed of play. */
const SLEW = 0.05;
/** How fast a late arrival is forgotten, in seconds a second. */
const RELAX = 0.005;

/** Follows the server's ticks from their arrival times, a little behind, and never backwards. */
export class TickClock {
  #cadence: Cadence = { stride: 1, batch: 1 };
  #rate = 0;
  #newest = 0;
  /** Of the newest, in seconds. */
  #arrival = 0;
  /** When tick 0 would have been drawn, in seconds. */
  #offset?: number;
  #wantedOffset = 0;
  /** A round is the ticks in which frames take every place in a batch. */
  #roundStart = 0;
  /** What the round's latest arrival asks for. */
  #roundOffset = 0;
  #lastRead = 0;
  #readAt = 0;

  get cadence(): Cadence {
    return this.#cadence;
  }

  /** `rate` is in ticks a real second, or 0 if the session is unpaced. */
  observe(tick: number, rate: number, arrivalMs: number): void {
    const { stride, batch } = this.#cadence;
    // A thinned feed sends the tick before a cut one tick late, so after other feeds' next.
    const known = tick === this.#newest || (stride > 1 && tick + 1 === this.#newest);
    if (this.#offset !== undefined && known) return;
    if (tick < this.#newest || rate !== this.#rate) {
      this.#offset = undefined;
      this.#lastRead = 0;
    }
    this.#newest = tick;
    this.#rate = rate;
    this.#arrival = arrivalMs / 1000;
    if (rate === 0) return;

    // Play runs behind the latest of the recent arrivals, so that jitter does not starve it. The
    // wait for a write is part of that lateness, and `#allow` may have counted it a second time.
    const seen = this.#seen;
    const offset = this.#offset;
    // A cut falls between the regular frames, and may wait a batch longer than any of them does.
    const excused = tick % stride !== 0 ? batch / rate : 0;
    if (
      offset === undefined ||
      seen - offset > JUMP + excused ||
      offset - seen > JUMP + 2 * this.#spread
    ) {
      this.#allow(true);
      return;
    }
    const sparse = isSparse(this.#cadence);
    this.#wantedOffset = Math.max(this.#wantedOffset, seen);
    this.#roundOffset = sparse ? Math.max(this.#roundOffset, seen) : seen;
    const round = stride * batch;
    if (tick >= this.#roundStart + round) {
      this.#wantedOffset = Math.max(this.#roundOffset, this.#wantedOffset - (RELAX * round) / rate);
      this.#roundStart = tick;
      this.#roundOffset = Number.NEGATIVE_INFINITY;
    }
    if (sparse) return;
    this.#offset = offset + clamp(this.#wantedOffset - offset, -SLEW / rate, SLEW / rate);
  }

  /** The tick to draw, with its fraction. */
  read(nowMs: number): number {
    if (this.#offset === undefined) return this.#newest;
    const now = nowMs / 1000;
    if (isSparse(this.#cadence)) {
      // Corrections made as frames arrive would come in lumps.
      const most = SLEW * Math.max(0, now - this.#readAt);
      this.#offset += clamp(this.#wantedOffset - this.#offset, -most, most);
    }
    this.#readAt = Math.max(this.#readAt, now);
    // A long silence must not carry the clock far past the frames that will follow it.
    const furthest = this.#newest + JUMP * this.#rate;
    const due = (now - this.#offset) * this.#rate;
    this.#lastRead = Math.max(this.#lastRead, Math.min(due, furthest));
    return this.#lastRead;
  }

  /** How frames come from now on. If they will take longer, the clock waits for them at once. */
  expect(cadence: Cadence): void {
    if (cadence.stride === this.#cadence.stride && cadence.batch === this.#cadence.batch) return;
    this.#cadence = cadence;
    if (this.#offset !== undefined) this.#allow(false);
  }

  /** Another connection's writes fall on other ticks. */
  reconnect(): void {
    if (this.#offset !== undefined && this.#cadence.batch > 1) this.#allow(false);
  }

  /** The offset at which the newest frame came just in time to be drawn towards. */
  get #seen(): number {
    const { stride, batch } = this.#cadence;
    let margin = TICKS_OF_MARGIN;
    // The server may stretch its ticks during the wait.
    if (isSparse(this.#cadence)) margin += stride - 1 + SPARSE_MARGIN + SLEW * (stride + batch);
    return this.#arrival - (this.#newest - margin) / this.#rate;
  }

  /** The longest that a frame waits for its write, in seconds. */
  get #spread(): number {
    return (this.#cadence.batch - 1) / this.#rate;
  }

  /** Starts from the newest frame alone, which may not have waited for its write. */
  #allow(atOnce: boolean): void {
    this.#wantedOffset = this.#seen + this.#spread;
    this.#roundOffset = this.#wantedOffset;
    this.#roundStart = this.#newest;
    const surplus = (this.#offset ?? 0) - this.#wantedOffset;
    if (atOnce || surplus < 0 || surplus > JUMP) this.#offset = this.#wantedOffset;
  }
}
