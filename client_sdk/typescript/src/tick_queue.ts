import type * as pb from "./schema.js";

type Body = pb.ServerMessage["body"];

interface Tick {
  readonly number: number;
  /** The last is its frame. */
  messages: Body[];
}

/** Later ticks can do without these kinds. */
const OF_ONE_TICK = new Set<Body["case"]>(["frame", "entityFrame", "event"]);

/** Other kinds are dropped, since a file is not to steer the link, as with a `close`. */
const OF_A_FEED = new Set<Body["case"]>([
  ...OF_ONE_TICK,
  "entityChanges",
  "gameData",
  "levelPart",
  "sessionInfo",
  "warning",
]);

const lasting = (messages: Body[]): Body[] => messages.filter((m) => !OF_ONE_TICK.has(m.case));

/** The messages of one feed's segments that wait to be played, a tick at a time. */
export class TickQueue {
  /** Of the last frame that was added. */
  lastTick?: number;

  readonly #ticks: Tick[] = [];
  #unfinished: Body[] = [];
  #fromTick = 0;
  #afterBreak = false;
  #cuts = false;
  #wantsKey = false;
  #tickRate = 0;

  /** None if the queue is empty. */
  get nextTick(): number | undefined {
    return this.#ticks[0]?.number;
  }

  /** Whether it holds no more than a second, so that the next segment should be fetched. */
  get isLow(): boolean {
    return this.#ticks.length <= this.#tickRate;
  }

  /**
   * What is added next does not follow on. Its game data starts at a key, and frames before
   * `fromTick` are left out. Its first frame is a cut with `cuts`, or if a tick is missing.
   */
  break(fromTick: number | undefined, cuts: boolean): void {
    this.#fromTick = fromTick ?? 0;
    this.#afterBreak = true;
    this.#wantsKey = true;
    this.#cuts = cuts;
  }

  add(pack: pb.Pack): void {
    for (const { body } of pack.messages) if (OF_A_FEED.has(body.case)) this.#addMessage(body);
  }

  /** Leaves out the frames and events of ticks that have been played, and keeps the rest. */
  skipThrough(tick: number): void {
    while ((this.nextTick ?? Number.POSITIVE_INFINITY) <= tick) {
      const kept = lasting(this.takeTick());
      const [next] = this.#ticks;
      if (next) next.messages = kept.concat(next.messages);
      else this.#unfinished = kept.concat(this.#unfinished);
    }
  }

  takeTick(): Body[] {
    return this.#ticks.shift()?.messages ?? [];
  }

  /** What came after the last frame. */
  takeRest(): Body[] {
    return this.#unfinished.splice(0);
  }

  #addMessage(body: Body): void {
    if (body.case === "sessionInfo") this.#tickRate = body.value.tickRate;
    if (body.case === "gameData" && this.#wantsKey) {
      if (!body.value.key) return;
      body.value.restart = true;
      this.#wantsKey = false;
    }
    this.#unfinished.push(body);
    if (body.case === "frame") this.#finishTick(body.value);
  }

  #finishTick(frame: pb.Frame): void {
    const number = Number(frame.tick);
    if (this.#afterBreak) {
      if (number < this.#fromTick) {
        this.#unfinished = lasting(this.#unfinished);
        return;
      }
      this.#afterBreak = false;
      frame.cut ||= this.#cuts || (this.lastTick !== undefined && number !== this.lastTick + 1);
    }
    this.lastTick = number;
    this.#ticks.push({ number, messages: this.takeRest() });
  }
}
