import type { GameEvent } from "@camdirector/client";
import { toast } from "../panels/toasts.ts";
import type { Desk } from "./desk.ts";

const BEFORE_US = 3e6; // of an event, as in a config's replay rule
const AFTER_US = 1.5e6;
const UNCUED_US = 5e6; // what is replayed when nothing is cued
const SLACK_US = 0.5e6; // inside the window, which moves on while a command travels

interface Clip {
  fromUs: number;
  toUs?: number;
  subject?: bigint;
}

/** Cues the past on preview, and plays it. The camera on preview gives the angle. */
export class Replays {
  speed = 0.5;
  /** The last that was put on preview. */
  private cued: Clip | undefined;
  /** The start of what the server keeps, as it last said. */
  private kept: { epoch: number; tick: number; fromUs: number } | undefined;
  /** Counts commands, so that one which has been overtaken is not tried again. */
  private sent = 0;

  constructor(private readonly desk: Desk) {}

  /** Seconds of the past that the server keeps. */
  get window(): number {
    const { config } = this.desk.watch.client.info ?? {};
    return config?.replayWindow ?? (config?.delay === 0 ? 10 : 60);
  }

  get earliestUs(): number {
    const { timeUs = 0, epoch, tick = 0 } = this.desk.program ?? {};
    if (this.kept && (this.kept.epoch !== epoch || this.kept.tick > tick)) this.kept = undefined;
    return Math.max(timeUs - this.window * 1e6 + SLACK_US, this.kept?.fromUs ?? -Infinity);
  }

  clipOf({ timeUs, subject }: GameEvent): Clip {
    return { fromUs: timeUs - BEFORE_US, toUs: timeUs + AFTER_US, subject };
  }

  /** Shows its start on preview, as a still. */
  cue(clip: Clip, camera = this.desk.selected): void {
    this.cued = clip;
    this.play("preview", { ...clip, toUs: undefined }, 0, camera);
  }

  /** Moves the still on preview to a time, and keeps its subject. */
  scrubTo(fromUs: number): void {
    this.cue({ fromUs, subject: this.clipOnPreview?.subject });
  }

  scrubBy(seconds: number): void {
    const { preview } = this.desk;
    if (!preview) return;
    const still = preview.replay?.speed === 0 ? this.cued?.fromUs : preview.replay?.timeUs;
    const wanted = Math.max(this.earliestUs, still ?? preview.timeUs) + seconds * 1e6;
    if (wanted < preview.timeUs) this.scrubTo(wanted);
    else this.stopOn("preview");
  }

  changeAngle(camera: string): void {
    // The operator has chosen whom to see by choosing a slot.
    const subject = this.desk.configOf(camera)?.slots ? undefined : this.clipOnPreview?.subject;
    if (this.clipOnPreview) this.cue({ ...this.clipOnPreview, subject }, camera);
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
    ++this.sent;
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
    return this.marked ?? { fromUs: (this.desk.program?.timeUs ?? 0) - UNCUED_US };
  }

  private play(output: string, clip: Clip, speed: number, camera = this.desk.selected): void {
    const { watch, program } = this.desk;
    if (!watch.operator || !program) return;
    const fromUs = Math.max(clip.fromUs, this.earliestUs);
    const request = { ...clip, fromUs, output, camera, speed };
    const sent = ++this.sent;
    void this.desk
      .ask((operator) => operator.replay(request))
      .then(({ kind, message }) => {
        if (kind !== "error" || sent !== this.sent) return;
        // A console that opened late learns when the epoch began only from this refusal.
        const keptUs = Number(/^nothing before (\S+) s/.exec(message)?.[1]) * 1e6;
        if (keptUs >= fromUs) {
          this.kept = { epoch: program.epoch, tick: program.tick, fromUs: keptUs + SLACK_US };
          this.play(output, clip, speed, camera);
        } else {
          toast(`Refused: ${message}`, true);
        }
      });
  }
}
