import { toJsonString } from "@bufbuild/protobuf";
import { type SessionConfig, SessionConfigSchema } from "@camdirector/client/schema";
import { viewOf } from "../form/starting_values.ts";
import { get } from "../link/api.ts";
import { hasPictures } from "../link/states.ts";
import type { Desk } from "./desk.ts";
import { leaveUnsavedNote, takeUnsavedNote } from "./unsaved_note.ts";

/** What an export depends on, to tell whether it would differ from an earlier one. */
interface Tuning {
  config: string;
  /** The view of each `fly` camera, by name. */
  flown: Map<string, string>;
}

export interface Copy {
  toml: string;
  tuning: Tuning;
}

const texts = new WeakMap<SessionConfig, string>();

/** A camera that only one of the two has a view of is not known to have moved. */
function differ(one: Tuning, other: Tuning): boolean {
  const moved = ([name, view]: [string, string]) => (other.flown.get(name) ?? view) !== view;
  return one.config !== other.config || [...one.flown].some(moved);
}

/**
 * The page's own copy of the exported config, since the server's goes with the session. It also
 * knows whether the cameras have changed since the page opened or last exported them.
 */
export class ConfigCopy {
  latest: Copy | undefined;
  /** The last copy of an earlier run of the session, which ended with unsaved changes. */
  leftOver: Copy | undefined;
  private tuning: Tuning | undefined;
  private saved: Tuning | undefined;
  private seen: { client?: unknown; tick: number } = { tick: 0 };
  private levelOfLatest: unknown;

  constructor(private readonly desk: Desk) {
    addEventListener("pagehide", () => {
      if (this.tuning && this.unsaved) leaveUnsavedNote(desk.watch.session, this.tuning.config);
    });
  }

  get isLive(): boolean {
    return hasPictures(this.desk.watch.standing("preview").state);
  }

  get unsaved(): boolean {
    return Boolean(this.tuning && this.saved && differ(this.tuning, this.saved));
  }

  /** The cameras changed after the latest copy was made. */
  get isBehind(): boolean {
    return Boolean(this.tuning && (!this.latest || differ(this.tuning, this.latest.tuning)));
  }

  get needsRenewing(): boolean {
    return this.isLive && (this.isBehind || this.levelOfLatest !== this.desk.watch.client.level);
  }

  /** The latest copy has been exported. With the session gone, nothing more can be. */
  markSaved(): void {
    this.saved = this.isLive ? this.latest?.tuning : this.tuning;
  }

  /** Takes note of the session as it is now. */
  look(): void {
    const { client, frames } = this.desk.watch;
    const [config, tick] = [client.info?.config, frames.get("preview")?.tick];
    if (!this.isLive || !config || tick === undefined) return;
    if (client !== this.seen.client || tick < this.seen.tick) {
      if (this.unsaved) this.leftOver = this.latest ?? this.leftOver;
      this.latest = this.saved = undefined;
    }
    this.seen = { client, tick };
    this.tuning = this.tuningOf(config);
    this.saved ??= takeUnsavedNote(this.desk.watch.session, this.tuning.config)
      ? { ...this.tuning, config: "" }
      : this.tuning;
    const { saved } = this;
    this.saved = { ...saved, flown: new Map([...this.tuning.flown, ...saved.flown]) };
  }

  /** Throws if the server does not give one. */
  async renew(): Promise<void> {
    this.look();
    const { tuning, seen } = this;
    const { session, client } = this.desk.watch;
    const { level } = client;
    const toml = await (await get(`sessions/${session}/config.toml`)).text();
    // The answer may be of a later run of the session, and must not replace this one's.
    if (!tuning || seen.client !== this.desk.watch.client) return;
    this.latest = { toml, tuning };
    this.levelOfLatest = level;
  }

  private tuningOf(config: SessionConfig): Tuning {
    const text = texts.get(config) ?? toJsonString(SessionConfigSchema, config);
    texts.set(config, text);
    const flown = new Map<string, string>();
    for (const { name, rig, shake } of config.cameras) {
      const frame = this.desk.watch.frames.get(name);
      if (rig.case !== "fly" || !frame) continue;
      // A shake never lets the pose rest, but it leaves the pivot where the camera was flown to.
      const { place, yaw, pitch } = viewOf({
        ...frame,
        pose: { ...frame.pose, position: frame.pivot },
      });
      flown.set(name, [...place(0), ...(shake ? [] : [yaw, pitch])].join());
    }
    return { config: text, flown };
  }
}
