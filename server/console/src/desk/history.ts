import type { Frame, GameEvent, Plan, Updates } from "@camdirector/client";

const MOST_KEPT = 2000; // events, and shots
const MOST_NAMES = 10_000;

export interface AiredShot {
  startUs: number;
  camera: string;
  subjectName: string;
}

/** What has aired since the console was opened, in this epoch, and what is planned. */
export class History {
  events: GameEvent[] = [];
  shots: AiredShot[] = [];
  plan: Plan | undefined;
  private last: Frame | undefined;
  private readonly names = new Map<bigint, string>();

  take({ frames, events, plans }: Updates, output: string): void {
    for (const frame of frames) if (frame.feed === output) this.takeFrame(frame);
    this.events.push(...events);
    this.events.splice(0, this.events.length - MOST_KEPT);
    this.plan = plans.filter((plan) => plan.feed === output).at(-1) ?? this.plan;
  }

  /** Names outlive their entities, since the dead are in many events. */
  learn(id: bigint, name: string): void {
    this.names.delete(id);
    this.names.set(id, name);
    if (this.names.size > MOST_NAMES) this.names.delete(this.names.keys().next().value as bigint);
  }

  nameOf(id: bigint): string {
    return id === 0n ? "" : this.names.get(id) || `#${id}`;
  }

  /** Such as "ann → bo". */
  whoIn({ subject, object }: GameEvent): string {
    return [this.nameOf(subject), this.nameOf(object)].filter(Boolean).join(" → ");
  }

  private takeFrame(frame: Frame): void {
    const { last } = this;
    const otherTime = last && (frame.epoch !== last.epoch || frame.tick < last.tick);
    if (otherTime) this.events = [];
    if (otherTime || frame.feed !== last?.feed) {
      this.shots = [];
      this.plan = undefined;
    }
    if (frame.cut || frame.camera !== last?.camera || this.shots.length === 0) {
      const camera = frame.replay ? "replay" : frame.camera;
      this.shots.push({ startUs: frame.timeUs, camera, subjectName: frame.subjectName });
      this.shots.splice(0, this.shots.length - MOST_KEPT);
    }
    this.last = frame;
  }
}
