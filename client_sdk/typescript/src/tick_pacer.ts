/** A player that has been kept waiting for longer than this does not hurry to make it up. */
const MOST_MADE_UP_MS = 250;

/**
 * Says when each tick of segments is due. A wait for data or a pause leaves playback later. A late
 * timer does not, since a hidden tab gets one a second at most and must stay current.
 */
export class TickPacer {
  readonly #onDue: () => void;
  #tickMs = 0;
  #dueMs = Number.NEGATIVE_INFINITY;
  #timer?: ReturnType<typeof setTimeout>;
  /** It has waited for its timer, and has not yet played all that fell due meanwhile. */
  #owesTime = false;
  #waitsForTimer = false;

  constructor(onDue: () => void) {
    this.#onDue = onDue;
  }

  /** Of real time, and 0 for an unpaced session. It holds for the tick just admitted too. */
  set tickMs(ms: number) {
    this.#dueMs += ms - this.#tickMs;
    this.#tickMs = ms;
  }

  /** Whether a tick that is in hand may be played now. If not, `onDue` is called when it may. */
  admit(nowMs: number): boolean {
    if (nowMs < this.#dueMs) {
      this.#owesTime = false;
      this.#waitsForTimer = true;
      clearTimeout(this.#timer);
      this.#timer = setTimeout(this.#onDue, Math.min(Math.ceil(this.#dueMs - nowMs), 2 ** 31 - 1));
      return false;
    }
    if (nowMs - this.#dueMs > MOST_MADE_UP_MS) {
      this.#owesTime ||= this.#waitsForTimer;
      if (!this.#owesTime) this.#dueMs = nowMs;
    }
    this.#waitsForTimer = false;
    this.#dueMs += this.#tickMs;
    return true;
  }

  /** Stops the timer, and gives up any time that was owed. */
  reset(): void {
    clearTimeout(this.#timer);
    this.#owesTime = false;
    this.#waitsForTimer = false;
  }
}
