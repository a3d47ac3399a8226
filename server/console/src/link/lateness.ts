import type { Frame, SessionInfo } from "@camdirector/client";

/**
 * How far playback of segments has fallen behind the live picture, by pauses, stalls and going
 * back. Ticks keep pace with the clock, so it compares them with the earliest that any has played.
 */
export class Lateness {
  /** When tick 0 would have played at the live picture, in ms. */
  private liveStart = Number.POSITIVE_INFINITY;
  private tick = -1;
  private expectsJump = false;
  private info: SessionInfo | undefined;

  /** For each frame of one feed, in order, as it is played. */
  note({ tick }: Frame, info: SessionInfo | undefined, now: number): void {
    const wentBack = tick <= this.tick;
    // Ticks that go back unasked are those of a new session.
    if ((wentBack && !this.expectsJump) || info?.speed !== this.info?.speed) this.reset();
    if (wentBack) this.expectsJump = false;
    this.tick = tick;
    this.info = info;
    this.liveStart = Math.min(this.liveStart, this.startAt(now));
  }

  /** Playback has been asked to go back. */
  expectJump(): void {
    this.expectsJump = true;
  }

  /** The next frames are of the live picture. */
  reset(): void {
    this.liveStart = Number.POSITIVE_INFINITY;
    this.expectsJump = false;
  }

  /** Of game time. An unpaced session has no clock to be behind. */
  seconds(now: number): number {
    const speed = this.info?.speed;
    return speed ? Math.max(0, ((this.startAt(now) - this.liveStart) / 1000) * speed) : 0;
  }

  private startAt(now: number): number {
    const { tickRate = 1, speed } = this.info ?? {};
    return now - (1000 * this.tick) / (tickRate * (speed || 1));
  }
}
