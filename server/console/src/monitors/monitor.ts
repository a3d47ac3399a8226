import type { Sampled } from "@camdirector/client";
import { FeedCamera, pointToThree } from "@camdirector/client/three";
import { Cast } from "../link/cast.ts";
import type { Scenery } from "../link/scenery.ts";
import type { Watch } from "../link/watch.ts";
import { Labels } from "../scene/labels.ts";
import type { Job } from "../scene/painter.ts";
import { drawPips } from "../scene/pips.ts";
import { Surroundings } from "../scene/surroundings.ts";
import { Surface } from "./surface.ts";

export interface Picture extends Job {
  monitor: Monitor;
  sample: Sampled;
}

/** A canvas that shows a feed. */
export class Monitor extends Surface {
  readonly surroundings = new Surroundings();
  private readonly camera = new FeedCamera();
  private readonly cast = new Cast();
  private readonly labels = new Labels();

  /** What to paint now, if there is anything, with the entities of the feed `entitiesFrom`. */
  compose(
    watch: Watch,
    scenery: Scenery,
    now: number,
    feed: string,
    entitiesFrom = feed,
  ): Picture | undefined {
    const { client } = watch;
    const sample = this.visible ? client.sampleNow(feed, undefined, now) : undefined;
    if (!sample) return undefined;
    this.fit();
    const { pose, replay, timeUs } = sample;
    const view = {
      camera: this.camera.update(pose, this.canvas.width / this.canvas.height),
      actors: this.cast.at(
        replay?.timeUs ?? timeUs,
        client.entities(sample, entitiesFrom),
        pose.axes,
      ),
      level: scenery.at(sample, client.level),
      pivot: pointToThree(sample.pivot, pose.axes),
      subject: sample.subject,
      hidden: sample.hidden ?? 0n,
      shot: `${feed} ${sample.epoch} ${sample.shot}`,
    };
    this.surroundings.update(view, now);
    return { monitor: this, sample, view, surroundings: this.surroundings, target: this.context };
  }

  /** Marks the entities on a picture that has been painted. */
  mark({ view }: Picture, withNames: boolean): void {
    const { cutaway } = this.surroundings;
    drawPips(this.context, view, cutaway, this.density);
    if (withNames) this.labels.draw(this.context, view, cutaway, this.density);
  }
}
