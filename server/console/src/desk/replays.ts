import type { Cue, GameEvent } from "@camdirector/client";
import type { Desk } from "./desk.ts";
import { Unconfirmed } from "./unconfirmed.ts";

const BEFORE_US = 3e6; // of an event, as in a config's replay rule
const AFTER_US = 1.5e6;
const UNCUED_US = 5e6; // what is replayed when nothing is cued
const SHORTEST_US = 0.2e6; // that a nudge leaves of a cue
const SLACK_US = 0.5e6; // inside the window, which moves on while a command travels
const LIVE_FORESIGHT = 2; // s, under which a director with `live_cameras` uses no camera of its own
const REACTION = 1500; // ms after a cue or a replay has gone, in which a press was still meant for it

/** A cue that this console has only just sent has no number yet. */
export type Clip = Omit<Cue, "number"> & { number?: number };

/** The commands for replays. The cue itself is the server's, and the same in every console. */
export class Replays {
  /** Of the cue, or of the next one. */
  speed = 0.5;
  private readonly cued = new Unconfirmed<Clip | undefined>(() => this.desk.watch.client.info?.cue);
  private readonly replaying = new Unconfirmed(() => this.desk.program?.replay !== undefined);
  private cueSeenAt = -Infinity;
  private replaySeenAt = -Infinity;
  private numberSeen: number | undefined;

  constructor(private readonly desk: Desk) {}

  get cue(): Clip | undefined {
    return this.cued.value;
  }

  /** Whether the output shows a replay. */
  get onAir(): boolean {
    return this.replaying.value;
  }

  /** With no cue, Air plays the last seconds, but never in place of a cue that has just gone. */
  get canAir(): boolean {
    if (this.cue) return true;
    return !this.onAir && performance.now() - this.cueSeenAt > REACTION;
  }

  /** Live drops the cue, but never in place of a replay that has just ended by itself. */
  get canDropCue(): boolean {
    return !this.onAir && performance.now() - this.replaySeenAt > REACTION;
  }

  /** Call it whenever the server may have sent something. */
  take(): void {
    if (this.onAir) this.replaySeenAt = performance.now();
    const { cue } = this;
    if (!cue) return;
    this.cueSeenAt = performance.now();
    if (cue.number !== undefined && cue.number !== this.numberSeen) this.speed = cue.speed;
    this.numberSeen = cue.number;
  }

  setSpeed(speed: number): void {
    this.speed = speed;
    if (this.cue) this.setCue({ ...this.cue, speed });
  }

  cueEvent(event: GameEvent): void {
    this.setCue(this.clipOf(event));
  }

  /** Plays an event at once, and leaves the cue alone, since it may be a colleague's. */
  airEvent(event: GameEvent): void {
    this.airClip(this.clipOf(event));
  }

  /**
   * Moves the whole cue to start at a time. A search from the live picture keeps its camera, since
   * the director would go to another fight at each step.
   */
  scrubTo(fromUs: number): void {
    const cue = this.cue ?? { ...this.clipFrom(fromUs), camera: this.desk.selected };
    const toUs = cue.toUs === undefined ? undefined : fromUs + cue.toUs - cue.fromUs;
    this.setCue({ ...cue, fromUs, toUs });
  }

  /** Moves the cue's start, and keeps its end. */
  scrubBy(seconds: number): void {
    const { cue, nowUs } = this;
    const startUs = cue?.fromUs ?? nowUs;
    const earliestUs = Math.min(startUs, nowUs - this.desk.replayWindow * 1e6 + SLACK_US);
    const latestUs = Math.max(startUs, (cue?.toUs ?? Infinity) - SHORTEST_US);
    const fromUs = Math.min(latestUs, Math.max(earliestUs, startUs + seconds * 1e6));
    if (fromUs >= nowUs) this.dropCue();
    else if (!cue) this.scrubTo(fromUs);
    else if (fromUs !== startUs) this.setCue({ ...cue, fromUs });
  }

  /** The server gives the cue to a camera that is put on preview. `settled` is of that command. */
  expectCamera(camera: string, settled: Promise<void>): void {
    const { cue } = this;
    if (!cue) return;
    const subject = this.desk.configOf(camera)?.slots ? 0n : cue.subject;
    this.cued.expect({ ...cue, camera, subject, number: undefined }, settled);
  }

  /** Plays the cue on preview. With none, it first cues the last seconds. */
  check(): void {
    if (!this.cue) this.setCue({ ...this.clipFrom(this.nowUs - UNCUED_US), toUs: this.nowUs });
    const number = this.cue?.number;
    void this.desk.command((operator) => operator.playCue({ output: "preview", number }));
  }

  air(): void {
    if (!this.canAir) return;
    if (this.cue) this.airCue(this.cue);
    else this.airClip(this.clipFrom(this.nowUs - UNCUED_US));
  }

  /** Ends the replay on air, and leaves a cue that waits behind it. With none on air, drops the cue. */
  stop(): void {
    if (this.onAir) {
      const settled = this.desk.command((operator) => operator.stopReplay(this.desk.output));
      this.replaying.expect(false, settled);
      this.cueSeenAt = this.replaySeenAt = -Infinity;
    } else if (this.canDropCue) {
      this.dropCue();
    }
  }

  dropCue(): void {
    if (!this.cue && !this.desk.preview?.replay) return;
    const settled = this.desk.command((operator) => operator.stopReplay("preview"));
    this.cued.expect(undefined, settled);
    this.cueSeenAt = -Infinity;
  }

  private get nowUs(): number {
    return this.desk.program?.timeUs ?? 0;
  }

  private clipFrom(fromUs: number): Clip {
    return { output: this.desk.output, camera: "", fromUs, speed: this.speed, subject: 0n };
  }

  private clipOf({ timeUs, subject }: GameEvent): Clip {
    return { ...this.clipFrom(timeUs - BEFORE_US), toUs: timeUs + AFTER_US, subject };
  }

  private setCue(clip: Clip): void {
    const settled = this.desk.command((operator) => operator.cue(clip));
    this.cued.expect({ ...clip, number: undefined }, settled);
  }

  private airCue({ number }: Clip): void {
    const { output } = this.desk;
    const settled = this.desk.command((operator) => operator.playCue({ output, number }));
    this.cued.expect(undefined, settled);
    this.replaying.expect(true, settled);
  }

  private airClip(clip: Clip): void {
    const camera = this.directorFilmsReplays ? "" : this.desk.selected;
    const settled = this.desk.command((operator) => operator.replay({ ...clip, camera }));
    this.replaying.expect(true, settled);
  }

  /** The server has the director film a replay that names no camera, on these same terms. */
  private get directorFilmsReplays(): boolean {
    const director = this.desk.outputConfig?.director;
    if (!director || this.desk.program?.control !== "director") return false;
    const foresight = director.foresight ?? this.desk.watch.client.info?.config?.delay ?? 0;
    if (director.liveCameras.length > 0 && foresight < LIVE_FORESIGHT) return false;
    return director.freePlaces ?? director.cameras.length === 0;
  }
}
