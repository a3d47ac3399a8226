import {
  type CameraStatus,
  type SessionStatus,
  SessionStatusSchema,
} from "@camdirector/client/schema";
import { getMessage, pause } from "../link/api.ts";
import { hasPictures } from "../link/states.ts";
import type { Watch } from "../link/watch.ts";

const SLOT = /-\d+$/;

/**
 * The cameras worth a tile. A template's slot gets one when it first has someone, after all the
 * others, and keeps it: the number key for a camera must not change in mid-show.
 */
export class Roster {
  names: string[] = [];
  /** Asked for each second, which costs far less than streaming every empty slot. */
  status: SessionStatus | undefined;
  private unreachable = false;

  constructor(private readonly watch: Watch) {
    void this.keepAsking();
  }

  statusOf(camera: string): CameraStatus | undefined {
    return this.status?.cameras.find(({ name }) => name === camera);
  }

  /** `shown` are those on an output, which get a tile whatever they are. */
  update(shown: (string | undefined)[]): void {
    const all = this.watch.client.info?.cameras;
    if (!all) return;
    if (!this.status && !this.unreachable && all.some((name) => SLOT.test(name))) return;
    const named = this.watch.client.info?.config?.cameras.map(({ name }) => name) ?? [];
    const isWanted = (name: string) => {
      if (!SLOT.test(name) || named.includes(name) || shown.includes(name)) return true;
      return this.status ? this.statusOf(name)?.targetLost === false : true;
    };
    const kept = this.names.filter((name) => all.includes(name));
    this.names = [...new Set([...kept, ...all.filter(isWanted)])];
  }

  private async keepAsking(): Promise<void> {
    for (;;) {
      if (!hasPictures(this.watch.standing("preview").state)) {
        await pause(50);
        continue;
      }
      try {
        this.status = await getMessage(SessionStatusSchema, `sessions/${this.watch.session}`);
      } catch {
        // A stream outlives its token, and then every camera gets a tile.
        this.unreachable = true;
        this.status = undefined;
      }
      await pause(1000);
    }
  }
}
