import { decodeFrame } from "./decode.js";
import { mixFrames, type SampleDraft, sampleOf, withOrigin } from "./frame_mix.js";
import { mix, ZERO } from "./geometry.js";
import { canFollow, type Moment, momentOf, originBetween } from "./moment.js";
import { PendingTurns } from "./pending_turns.js";
import { Recent } from "./recent.js";
import type * as pb from "./schema.js";
import type { Axes, Frame, Sampled } from "./types.js";

const MOST_FRAMES = 1024;
const MOST_EXTRAPOLATION_US = 100_000;
const EPOCH_SLACK_US = 250_000;

interface Kept {
  readonly moment: Moment;
  /** Without the origin's offset, so that a shift is no motion. */
  readonly frame: Frame;
  /** Rises at every cut, also across epochs and servers. */
  readonly shot: number;
  readonly turnRange?: pb.TurnRange;
  /** The `GameDataQueue.newestRun` when the frame arrived. */
  readonly dataRun: number;
}

/** The recent frames of one feed, and the pose at any instant among them. */
export class PoseTrack {
  readonly #frames = new Recent<Kept>(MOST_FRAMES);
  readonly #turns = new PendingTurns();
  #shots = 0;
  #stillSince = 0;
  #sampledShot?: number;
  #sampledDataRun = 0;
  #restarts = false;

  get newest(): Frame | undefined {
    return this.#frames.newest?.frame;
  }

  /** The first tick that showed the newest frame's game time. */
  get stillSince(): number {
    return this.#stillSince;
  }

  /** The `dataRun` of the frame that the last sample was taken from. */
  get sampledDataRun(): number {
    return this.#sampledDataRun;
  }

  /**
   * Returns the frame, with `cut` set if it is of another shot than the one before. `lag` is that
   * of the cadence, and `dataRun` is `GameDataQueue.newestRun`.
   */
  add(message: pb.Frame, axes: Axes, lag = 0, dataRun = 0): Frame {
    const moment = momentOf(message);
    const last = this.#frames.newest;
    let { cut } = message;
    if (last) {
      const otherSession = !canFollow(last.moment, moment) || axes !== last.frame.pose.axes;
      cut ||= otherSession || this.#restarts;
      cut ||= message.shot !== last.frame.shot || message.epoch !== last.frame.epoch;
      if (otherSession) {
        this.#frames.drain();
        this.#turns.clear();
      }
    }
    this.#restarts = false;
    if (cut) ++this.#shots;
    const before = this.#frames.newest?.moment;
    const still = before?.timeUs === moment.timeUs && before.epoch === moment.epoch;
    if (!still) this.#stillSince = moment.tick;

    const frame = decodeFrame(message, axes, cut);
    const { turnRange } = message;
    const shot = this.#shots;
    this.#frames.push({ moment, frame: withOrigin(frame, ZERO), shot, turnRange, dataRun });
    this.#turns.onFrame(frame.tick, message.inputNumber, lag);
    return frame;
  }

  /** The next frame is a cut whatever its number, as when a private camera starts afresh. */
  restart(): void {
    this.#restarts = true;
  }

  /** A mouse turn that frames do not show yet, in degrees. */
  addTurn(number: bigint, yaw: number, pitch: number): void {
    if (this.newest) this.#turns.add({ number, yaw, pitch, sentAtTick: this.newest.tick });
  }

  /** Game time stands still at the newest frame, and `timeUs` has reached it. */
  standsStillAt(timeUs: number): boolean {
    const { newest } = this;
    return newest !== undefined && newest.state !== "live" && timeUs >= newest.timeUs;
  }

  /**
   * The tick to draw in place of `tick`, so that the next game data has come also in a slow replay.
   * `interval` is in ticks: the gap in that data at full speed, which `tick` already allows for.
   */
  heldBackInReplay(tick: number, interval: number): number {
    const frames = this.#frames;
    let first = frames.search(({ frame }) => frame.tick > tick) - 1;
    if (first < 0) return tick;
    const now = frames.get(first);
    const speed = now.frame.replay?.speed ?? 1;
    if (speed === 0 || speed >= 1) return tick;
    const wanted = tick - interval * (1 / speed - 1);
    for (; first > 0 && frames.get(first).frame.tick > wanted; --first) {
      const before = frames.get(first - 1);
      if (!before.frame.replay || before.dataRun !== now.dataRun) break;
    }
    return Math.max(wanted, frames.get(first).frame.tick);
  }

  // These two need a frame.

  atTime(timeUs: number): SampleDraft {
    const [first, end] = this.#epochFor(timeUs);
    return this.#around(first, end, ({ frame }) => frame.timeUs - timeUs, timeUs);
  }

  atTick(tick: number, tickRate: number): SampleDraft {
    const place = ({ frame }: Kept): number => ((frame.tick - tick) * 1e6) / tickRate;
    return this.#around(0, this.#frames.length, place);
  }

  /** The frames of the newest epoch, unless the time fits only the one before. */
  #epochFor(timeUs: number): [first: number, end: number] {
    const frames = this.#frames;
    const epochEndingAt = (end: number): [number, number] => {
      const { epoch } = frames.get(end - 1).frame;
      return [frames.search(({ frame }) => frame.epoch >= epoch), end];
    };
    const fits = ([first, end]: [number, number]): boolean =>
      timeUs >= frames.get(first).frame.timeUs - EPOCH_SLACK_US &&
      timeUs <= frames.get(end - 1).frame.timeUs + EPOCH_SLACK_US;
    const newest = epochEndingAt(frames.length);
    if (newest[0] === 0 || fits(newest)) return newest;
    const before = epochEndingAt(newest[0]);
    return fits(before) ? before : newest;
  }

  /** `place` gives a frame's position on the axis that is sampled, in µs from the sample. */
  #around(
    first: number,
    end: number,
    place: (kept: Kept) => number,
    askedUs?: number,
  ): SampleDraft {
    const frames = this.#frames;
    const nextIndex = frames.search((kept) => place(kept) > 0, first, end);
    const index = Math.max(first, nextIndex - 1);
    const at = frames.get(index);
    const next = nextIndex < end ? frames.get(nextIndex) : undefined;
    const before = index > first ? frames.get(index - 1) : undefined;
    const late = -place(at);

    let [from, to, share] = [at, at, 0];
    let method: Sampled["method"] = late === 0 ? "interpolated" : "held";
    if (late > 0 && next?.shot === at.shot) {
      to = next;
      share = late / (place(to) - place(from));
      method = "interpolated";
    } else if (
      late > 0 &&
      before?.shot === at.shot &&
      at.frame.state === "live" &&
      place(before) < place(at)
    ) {
      // Past the newest frame, or past the last of a shot: never towards the next shot.
      from = before;
      share = 1 + Math.min(late, MOST_EXTRAPOLATION_US) / (place(to) - place(from));
      if (late <= MOST_EXTRAPOLATION_US) method = "extrapolated";
    }

    const turned = (kept: Kept): Frame => this.#turns.applyTo(kept.frame, kept.turnRange);
    const frame = from === to ? turned(at) : mixFrames(turned(from), turned(to), share);
    const tick = mix(from.frame.tick, to.frame.tick, share);
    const cut = (this.#sampledShot ?? at.shot) !== at.shot;
    this.#sampledShot = at.shot;
    this.#sampledDataRun = at.dataRun;
    return sampleOf(withOrigin(frame, originBetween(at.moment, next?.moment, frame.timeUs)), {
      timeUs: method === "held" ? frame.timeUs : (askedUs ?? frame.timeUs),
      cut,
      method,
      marginUs: Math.round(place(frames.get(end - 1))),
      // Times are rounded, which must not carry the entities over a cut before the camera.
      exactTick: late > 0 && next ? Math.min(tick, next.frame.tick - 1e-6) : tick,
    });
  }
}
