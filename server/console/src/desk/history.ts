import type { Frame, GameEvent, Plan, Updates } from "@camdirector/client";
import type { Past } from "@camdirector/client/schema";

const MOST_KEPT = 2048; // events, and shots
const MOST_NAMES = 10_000;
const LATE_US = 2e6; // by which an event may air after its own time

/** The server's list has the names as they were then. The stream's events have only ids. */
export type AiredEvent = GameEvent & { subjectName?: string; objectName?: string };

export interface AiredShot {
  startUs: number;
  camera: string;
  subjectName: string;
}

/** The same for an event from the stream as for that event in the server's list. */
export function keyOf({ timeUs, kind, subject, object }: GameEvent): string {
  return `${timeUs} ${subject} ${object} ${kind}`;
}

/** What has aired in this epoch, from the server's list and then the stream, and what is planned. */
export class History {
  shots: AiredShot[] = [];
  plan: Plan | undefined;
  private readonly eventsByKey = new Map<string, AiredEvent>();
  private last: Frame | undefined;
  private readonly names = new Map<bigint, string>();

  /** In no particular order. */
  get events(): AiredEvent[] {
    return [...this.eventsByKey.values()];
  }

  /** Of every entity that this console has seen, present or not. */
  get knownNames(): string[] {
    return [...this.names.values()].filter(Boolean);
  }

  take({ frames, events, plans }: Updates, output: string): void {
    for (const frame of frames) if (frame.feed === output) this.takeFrame(frame);
    for (const event of events) this.eventsByKey.set(keyOf(event), event);
    this.plan = plans.filter((plan) => plan.feed === output).at(-1) ?? this.plan;
  }

  /** The server's list replaces what the stream brought up to the list's time. */
  restore(past: Past): void {
    const { last } = this;
    if (past.epoch !== last?.epoch) return;
    const throughUs = Number(past.timeUs);
    this.forgetEventsBefore(throughUs - LATE_US);
    for (const listed of past.events) {
      const event = { ...listed, feed: "", timeUs: Number(listed.timeUs) };
      this.eventsByKey.set(keyOf(event), event);
      if (event.subject && !this.names.has(event.subject))
        this.learn(event.subject, event.subjectName);
      if (event.object && !this.names.has(event.object)) this.learn(event.object, event.objectName);
    }
    const listed = past.shots
      .filter(({ output }) => output === last.feed)
      .map(({ timeUs, camera, subjectName, replay }) => {
        return { startUs: Number(timeUs), camera: replay ? "replay" : camera, subjectName };
      });
    if (listed.length === 0) return;
    this.shots = [...listed, ...this.shots.filter(({ startUs }) => startUs > throughUs)];
  }

  /** Past the most that are kept, it also forgets those that matter least. */
  forgetEventsBefore(timeUs: number): void {
    for (const [key, event] of this.eventsByKey) {
      if (event.timeUs < timeUs) this.eventsByKey.delete(key);
    }
    if (this.eventsByKey.size <= MOST_KEPT) return;
    const ranked = this.events.sort((a, b) => b.importance - a.importance || b.timeUs - a.timeUs);
    for (const event of ranked.slice(MOST_KEPT)) this.eventsByKey.delete(keyOf(event));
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
  whoIn({ subject, subjectName, object, objectName }: AiredEvent): string {
    const names = [subjectName || this.nameOf(subject), objectName || this.nameOf(object)];
    return names.filter(Boolean).join(" → ");
  }

  private takeFrame(frame: Frame): void {
    const { last } = this;
    const otherTime = last && (frame.epoch !== last.epoch || frame.tick < last.tick);
    if (otherTime) this.eventsByKey.clear();
    if (otherTime || frame.feed !== last?.feed) {
      this.shots = [];
      this.plan = undefined;
    }
    if (frame.cut || frame.camera !== last?.camera || this.shots.length === 0) {
      const camera = frame.replay ? "replay" : frame.camera;
      // The server's list may already have this shot.
      const earlier = this.shots.filter(({ startUs }) => startUs < frame.timeUs);
      const shot = { startUs: frame.timeUs, camera, subjectName: frame.subjectName };
      this.shots = [...earlier.slice(1 - MOST_KEPT), shot];
    }
    this.last = frame;
  }
}
