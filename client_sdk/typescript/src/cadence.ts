/** Ticks. */
const MOST_BATCH = 48;

/** What one subscription asks for, as in `Extras`. */
export interface Pace {
  readonly maxRate: number;
  readonly batch: number;
  /** Seconds, as `GameDataQueue.interval`. */
  readonly dataInterval?: number;
}

/** How far apart a connection's frames come, in ticks. */
export interface Cadence {
  /** Between the frames of its slowest feed, or between its game data. */
  readonly stride: number;
  /** Between writes. */
  readonly batch: number;
}

export const isSparse = ({ stride, batch }: Cadence): boolean => stride > 1 || batch > 1;

/** The most ticks that a cadence adds between the newest frame and the one that is drawn. */
export function lagOf(cadence: Cadence): number {
  return isSparse(cadence) ? 2 * (cadence.stride + cadence.batch) : 0;
}

/** By the server's rules. `ticksPerSecond` is of real time. */
export function cadenceOf(paces: Pace[], tickRate: number, ticksPerSecond: number): Cadence {
  let stride = 1;
  let batch = paces.length > 0 ? MOST_BATCH : 1;
  for (const pace of paces) {
    if (pace.maxRate >= 1) stride = Math.max(stride, Math.ceil(tickRate / pace.maxRate));
    // Data that falls between two ticks comes with the later one.
    if (pace.dataInterval) stride = Math.max(stride, Math.round(pace.dataInterval * tickRate) + 1);
    const ticks = Math.round(pace.batch * ticksPerSecond);
    batch = Math.min(batch, Math.max(ticks || 1, 1));
  }
  return { stride, batch };
}
