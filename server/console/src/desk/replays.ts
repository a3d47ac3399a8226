import type { GameEvent } from "@camdirector/client";
import type { Desk } from "./desk.ts";

const BEFORE_US = 3e6; // of an event, as in a config's replay rule
const AFTER_US = 1.5e6;
const UNCUED_US = 5e6; // what is replayed when nothing is cued
const SLACK_US = 0.5e6; // inside the window, which moves on while a command travels
const LIVE_FORESIGHT = 2; // s, under which a director with `live_cameras` has no free places

interface Clip {
  fromUs: number;
  toUs?: number;
  subject?: bigint;
  /** The director films it if it can. Otherwise the camera on preview does. */
  directed?: boolean;
}

/** Cues the past on preview, and plays it. The director or the camera on preview films it. */
export class Replays {
  speed = 0.5;
  /** The last that was put on preview. */
  private cued: Clip | undefined;

  constructor(private readonly desk: Desk) {}

  /** Seconds of the past that the server keeps. */
  get window(): number {
    return this.desk.watch.client.info?.config?.replayWindow ?? 0;
  }

  get earliestUs(): number {
    return (this.desk.program?.timeUs ?? 0) - this.window * 1e6 + SLACK_US;
  }

  clipOf({ timeUs, subject }: GameEvent): Clip {
    return { fromUs: timeUs - BEFORE_US, toUs: timeUs + AFTER_US, subject, directed: true };
  }

  /** Shows its start on preview, as a still. */
  cue(clip: Clip, camera = this.desk.selected): void {
    this.cued = clip;
    // The director needs the end even for a still, to start from the place that it will air.
    const toUs = this.isDirected(clip) ? clip.toUs : undefined;
    this.play("preview", { ...clip, toUs }, 0, camera);
  }

  /**
   * Moves the still on preview to a time, and keeps its subject and who films it. A search from the
   * live picture keeps its camera, since the director would go to another fight at each step.
   */
  scrubTo(fromUs: number): void {
    this.cue({ ...this.clipOnPreview, fromUs, toUs: undefined });
  }

  scrubBy(seconds: number): void {
    const { preview } = this.desk;
    if (!preview) return;
    const still = preview.replay?.speed === 0 ? this.cued?.fromUs : preview.replay?.timeUs;
    // The server moves a cue that is before the epoch's start, so forwards goes from what it shows.
    const shown = (seconds > 0 ? preview.replay?.timeUs : undefined) ?? -Infinity;
    const wanted = Math.max(this.earliestUs, shown, still ?? preview.timeUs) + seconds * 1e6;
    if (wanted < preview.timeUs) this.scrubTo(wanted);
    else this.stopOn("preview");
  }

  changeAngle(camera: string): void {
    // The operator has chosen whom to see by choosing a slot.
    const subject = this.desk.configOf(camera)?.slots ? undefined : this.clipOnPreview?.subject;
    if (this.clipOnPreview) this.cue({ ...this.clipOnPreview, subject, directed: false }, camera);
  }

  /** Plays the cue on preview. */
  check(): void {
    this.cued = this.clip;
    this.play("preview", this.cued, this.speed);
  }

  air(clip = this.clip): void {
    this.stopOn("preview");
    this.play(this.desk.output, clip, this.speed);
  }

  stop(): void {
    this.stopOn(this.desk.output);
    this.stopOn("preview");
  }

  stopOn(output: string): void {
    const justCued = output === "preview" && this.cued; // and perhaps in no frame yet
    if (justCued) this.cued = undefined;
    if (justCued || this.desk.watch.frames.get(output)?.replay) {
      this.desk.command((operator) => operator.stopReplay(output));
    }
  }

  /** The cue, which lasts through a check, so that what was checked is what airs. */
  get marked(): Clip | undefined {
    const { cued } = this;
    const usable = cued && cued.fromUs < (this.desk.program?.timeUs ?? 0);
    return usable && (this.clipOnPreview || (cued.toUs ?? cued.fromUs) > this.earliestUs)
      ? cued
      : undefined;
  }

  private get clipOnPreview(): Clip | undefined {
    return this.desk.preview?.replay && this.cued;
  }

  private get clip(): Clip {
    return this.marked ?? { fromUs: (this.desk.program?.timeUs ?? 0) - UNCUED_US, directed: true };
  }

  /** The server has the director film a replay that names no camera, on these same terms. */
  private isDirected(clip: Clip): boolean {
    const director = this.desk.outputConfig?.director;
    if (!clip.directed || !director || this.desk.program?.control !== "director") return false;
    const foresight = director.foresight ?? this.desk.watch.client.info?.config?.delay ?? 0;
    if (director.liveCameras.length > 0 && foresight < LIVE_FORESIGHT) return false;
    return director.freePlaces ?? director.cameras.length === 0;
  }

  private play(output: string, clip: Clip, speed: number, camera = this.desk.selected): void {
    if (!this.desk.program) return;
    const options = { ...clip, output, speed, camera: this.isDirected(clip) ? "" : camera };
    this.desk.command((operator) => operator.replay(options));
  }
}
