import type { Desk } from "../desk/desk.ts";
import { byId, setAttribute, show } from "../dom.ts";
import { Inset, type Trim } from "../monitors/inset.ts";
import type { Picture } from "../monitors/monitor.ts";
import { OutputMonitor } from "./output_monitor.ts";

const ON_AIR: Trim = { ground: "#e5232f", letters: "#ffffff" };

/**
 * The right-hand monitor: the output on air, with its inset in a corner. The two can change places
 * in this browser, which sends no command.
 */
export class ProgramMonitor extends OutputMonitor {
  private readonly inset = new Inset(this);
  private readonly swapButton = byId("inset-swap");
  private swapped = false;

  constructor(private readonly desk: Desk) {
    super(byId("program"));
    this.swapButton.addEventListener("click", () => {
      this.swapped = !this.swapped && desk.inset !== undefined;
      this.inset.remove();
      this.update();
    });
  }

  update(): void {
    const { output, inset, watch } = this.desk;
    if (inset === undefined) this.swapped = false;
    const feed = (this.swapped && inset) || output;
    const note = this.swapped ? `This screen only: ${output} is still on air` : "";
    this.caption(feed, watch.frames.get(feed), note);
    show(this.swapButton, inset !== undefined);
    setAttribute(this.swapButton, "aria-pressed", this.swapped);
    setAttribute(byId("program"), "data-swapped", this.swapped);
  }

  /** The large picture, and then the small one if that is to be painted. */
  composeBoth(now: number): [Picture?, Picture?] {
    const { output, inset, watch, scenery } = this.desk;
    if (this.swapped && inset !== undefined) {
      const onAir = this.inset.compose(watch, scenery, now, output);
      this.inset.raise(onAir?.sample.replay ? "On air: replay" : "On air", ON_AIR);
      return [this.compose(watch, scenery, now, inset), onAir];
    }
    const large = this.compose(watch, scenery, now, output);
    return [large, large && this.inset.composeBeside(large, watch, scenery, now, inset)];
  }

  /** Call it once both pictures are painted and marked. */
  drawInset(now: number): void {
    this.inset.drawOnMain(now);
  }
}
