import type { SampleDraft } from "./frame_mix.js";
import type { GameData } from "./types.js";

/** Seconds. */
const LONGEST_INTERVAL = 0.5;

/** Items form a linked list, because `shift` moves the whole of a long array. */
interface Item {
  readonly run: number;
  data: GameData;
  next?: Item;
}

const costOf = ({ data }: GameData): number => data.length + 64;

/**
 * One feed's game data that has arrived, until a sample hands it over. A run is the data from one
 * restart to the next; a frame belongs to the run that was the newest when it arrived.
 */
export class GameDataQueue {
  #oldest?: Item;
  #newest?: Item;
  #bytes = 0;
  #run = 0;
  #lastTimeUs = 0;
  #interval = 0;
  /** Some were dropped, and no key has come since. */
  #wantsKey = false;

  /** Past `mostBytes`, the oldest data is dropped up to a key, which is marked as a restart. */
  constructor(readonly mostBytes: number = 64 << 20) {}

  get newestRun(): number {
    return this.#run;
  }

  /** The longest gap in its times so far, in seconds, of those short enough to interpolate over. */
  get interval(): number {
    return this.#interval;
  }

  add(data: GameData): void {
    const gap = (data.timeUs - this.#lastTimeUs) / 1e6;
    this.#lastTimeUs = data.timeUs;
    if (data.restart) ++this.#run;
    else if (gap <= LONGEST_INTERVAL) this.#interval = Math.max(this.#interval, gap);

    const item: Item = { run: this.#run, data, next: undefined };
    if (this.#newest) this.#newest.next = item;
    else this.#oldest = item;
    this.#newest = item;
    this.#bytes += costOf(data);
    this.#keepWithinBound();
  }

  /** Moves into a sample all of earlier runs, and of its own `run` all up to the time it shows. */
  handOver(run: number, sample: SampleDraft): void {
    const isDue = (item: Item): boolean =>
      item.run < run ||
      (item.run === run &&
        (item.data.epoch !== sample.epoch || item.data.timeUs <= sample.shownTimeUs));
    while (this.#oldest && isDue(this.#oldest)) sample.gameData.push(this.#take(this.#oldest));
    if (this.#oldest?.run === run) sample.nextGameData = this.#oldest.data;
  }

  #keepWithinBound(): void {
    while (
      this.#oldest &&
      (this.#bytes > this.mostBytes || (this.#wantsKey && !this.#oldest.data.key))
    ) {
      this.#take(this.#oldest);
      this.#wantsKey = true;
    }
    if (!this.#oldest || !this.#wantsKey) return;
    this.#wantsKey = false;
    // A new object, since a sample may already have the old one as its `nextGameData`.
    this.#oldest.data = { ...this.#oldest.data, restart: true };
  }

  #take(oldest: Item): GameData {
    this.#oldest = oldest.next;
    if (!oldest.next) this.#newest = undefined;
    this.#bytes -= costOf(oldest.data);
    return oldest.data;
  }
}
