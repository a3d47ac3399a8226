import type { CameraStatus, SessionStatus } from "@camdirector/client/schema";
import type { Watch } from "../link/watch.ts";
import type { StatusPoller } from "./status_poller.ts";

const SLOT = /-\d+$/;

/**
 * The cameras worth a tile. A template's slot gets one when it first has someone, after all the
 * others, and keeps it: the number key for a camera must not change in mid-show.
 */
export class Roster {
  names: string[] = [];
  /** Removed cameras too, so that one which is brought back gets its old key. */
  private order: string[] = [];

  constructor(
    private readonly watch: Watch,
    private readonly poller: StatusPoller,
  ) {}

  /** It says which slots have someone, at far less cost than streaming every empty one. */
  get status(): SessionStatus | undefined {
    return this.poller.status;
  }

  /** Slots with no tile, while the status cannot be had and only their frames can tell. */
  get slotsToStream(): string[] {
    const all = (this.poller.fault && this.watch.client.info?.cameras) || [];
    return all.filter((name) => !this.names.includes(name));
  }

  statusOf(camera: string): CameraStatus | undefined {
    return this.status?.cameras.find(({ name }) => name === camera);
  }

  /** `shown` are those on an output, which get a tile whatever they are. */
  update(shown: (string | undefined)[]): void {
    const all = this.watch.client.info?.cameras;
    if (!all) return;
    if (!this.status && !this.poller.fault && all.some((name) => SLOT.test(name))) return;
    const named = this.watch.client.info?.config?.cameras.map(({ name }) => name) ?? [];
    const isWanted = (name: string) => {
      if (!SLOT.test(name) || named.includes(name) || shown.includes(name)) return true;
      return (this.statusOf(name) ?? this.watch.frames.get(name))?.targetLost === false;
    };
    this.order = [...new Set([...this.order, ...all.filter(isWanted)])];
    this.names = this.order.filter((name) => all.includes(name));
  }
}
