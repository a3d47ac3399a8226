import { PastSchema } from "@camdirector/client/schema";
import { getMessage } from "../link/api.ts";
import type { Watch } from "../link/watch.ts";
import type { History } from "./history.ts";

const RETRY_AFTER = 2000; // ms
// ms. Only operators are told the replay window, so other roles ask again to see what has left it.
const WATCHERS_ASK_EVERY = 10_000;

/** Fills the history from the server's list of events and shots, whenever the stream has a gap. */
export class PastLoader {
  private stretch: string | undefined;
  private dueAt = Infinity;

  constructor(
    private readonly watch: Watch,
    private readonly history: History,
  ) {}

  /** `stretch` changes wherever the stream may have missed something. It is absent with no stream. */
  update(stretch: string | undefined): void {
    if (stretch !== this.stretch) this.dueAt = 0;
    this.stretch = stretch;
    if (stretch !== undefined && performance.now() >= this.dueAt) void this.load(stretch);
  }

  private async load(stretch: string): Promise<void> {
    const { session, role, operator } = this.watch;
    this.dueAt = Infinity;
    // A failure needs no message here: the status is asked for each second, and fails in the same way.
    const past = await getMessage(PastSchema, `sessions/${session}/events`, role).catch(() => {});
    if (stretch !== this.stretch) return;
    if (past) this.history.restore(past);
    if (!past) this.dueAt = performance.now() + RETRY_AFTER;
    else if (!operator) this.dueAt = performance.now() + WATCHERS_ASK_EVERY;
  }
}
