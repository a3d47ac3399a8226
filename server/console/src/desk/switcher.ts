import { byId, setAttribute, setOptions, show } from "../dom.ts";
import { linkTo } from "../link/address.ts";
import type { Desk } from "./desk.ts";
import { type Direction, itemsOf } from "./direction.ts";
import type { Replays } from "./replays.ts";

/** The mixer's moves, and the row of buttons for them. */
export class Switcher {
  private readonly duration = byId<HTMLSelectElement>("duration");
  private readonly outputs = byId<HTMLSelectElement>("output");

  constructor(
    private readonly desk: Desk,
    private readonly replays: Replays,
    private readonly direction: Direction,
  ) {
    for (const move of ["cut", "blend", "hold", "release", "director"] as const) {
      byId(move).addEventListener("click", () => this[move]());
    }
    this.outputs.addEventListener("change", () => {
      desk.output = this.outputs.value;
      history.replaceState(null, "", linkTo({ session: desk.watch.session, feed: desk.output }));
    });
  }

  preview(camera: string | undefined): void {
    if (camera === undefined) return;
    if (!this.desk.watch.operator) {
      this.desk.peek = camera;
      return;
    }
    const options = { output: "preview", duration: 0 };
    const settled = this.desk.command((operator) => operator.take(camera, options));
    this.replays.expectCamera(camera, settled);
  }

  /** Previews the next camera, or with -1 the one before. */
  step(way: 1 | -1): void {
    const { names } = this.desk.roster;
    this.preview(names.at((names.indexOf(this.desk.selected) + way) % names.length));
  }

  /** With no camera, it airs what preview has: its cue, or its camera by a swap. */
  cut(camera = ""): void {
    this.take(camera, 0);
  }

  blend(): void {
    this.take("", Number(this.duration.value));
  }

  hold(): void {
    const { output, program } = this.desk;
    if (program?.control === "held") this.release();
    else void this.desk.command((operator) => operator.hold({ output }));
  }

  release(): void {
    void this.desk.command((operator) => operator.release(this.desk.output));
    this.direction.keepLeftOut();
  }

  /** Off if the director is choosing shots, and otherwise on, which ends a take or a hold too. */
  director(): void {
    const { output, program } = this.desk;
    const enabled = program?.control !== "director";
    void this.desk.command((operator) => operator.setDirector(enabled, output));
    if (enabled) this.direction.keepLeftOut();
  }

  update(): void {
    const { control, blending } = this.desk.program ?? {};
    setAttribute(byId("hold"), "aria-pressed", control === "held");
    setAttribute(byId("director"), "aria-pressed", control === "director");
    const overruled = control === "held" || control === "taken";
    const narrowed = itemsOf(this.direction.restriction.only).length > 0;
    byId<HTMLButtonElement>("release").disabled = !overruled && !narrowed && !this.replays.onAir;
    byId("blend").style.setProperty("--share", `${Math.round(100 * (blending?.share ?? 0))}%`);
    const outputs = this.desk.watch.client.info?.outputs.filter((name) => name !== "preview") ?? [];
    show(this.outputs, outputs.length > 1);
    setOptions(
      this.outputs,
      outputs.map((name) => [name, name]),
    );
    if (this.outputs.value !== this.desk.output) this.outputs.value = this.desk.output;
  }

  private take(camera: string, duration: number): void {
    const { output } = this.desk;
    // Air names the cue that was seen, so two operators who both cut do not air the live camera.
    if (camera === "" && this.replays.cue) this.replays.air();
    else void this.desk.command((operator) => operator.take(camera, { output, duration }));
  }
}
