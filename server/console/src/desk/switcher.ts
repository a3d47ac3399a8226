import { byId, setAttribute, setOptions, show } from "../dom.ts";
import { linkTo } from "../link/address.ts";
import type { Desk } from "./desk.ts";
import type { Replays } from "./replays.ts";

/** The mixer's moves, and the row of buttons for them. */
export class Switcher {
  private readonly duration = byId<HTMLSelectElement>("duration");
  private readonly outputs = byId<HTMLSelectElement>("output");

  constructor(
    private readonly desk: Desk,
    private readonly replays: Replays,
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
    this.desk.command((operator) => operator.take(camera, { output: "preview", duration: 0 }));
    this.replays.changeAngle(camera);
  }

  /** Previews the next camera, or with -1 the one before. */
  step(way: 1 | -1): void {
    const { names } = this.desk.roster;
    this.preview(names.at((names.indexOf(this.desk.selected) + way) % names.length));
  }

  /** With no camera, it swaps with preview. */
  cut(camera = ""): void {
    this.take(camera, 0);
  }

  blend(): void {
    this.take("", Number(this.duration.value));
  }

  hold(): void {
    const { output, program } = this.desk;
    if (program?.control === "held") this.release();
    else this.desk.command((operator) => operator.hold({ output }));
  }

  release(): void {
    this.desk.command((operator) => operator.release(this.desk.output));
  }

  /** Off if the director is choosing shots, and otherwise on, which ends a take or a hold too. */
  director(): void {
    const { output, program } = this.desk;
    this.desk.command((operator) => operator.setDirector(program?.control !== "director", output));
  }

  update(): void {
    const { control, blending } = this.desk.program ?? {};
    setAttribute(byId("hold"), "aria-pressed", control === "held");
    setAttribute(byId("director"), "aria-pressed", control === "director");
    byId<HTMLButtonElement>("release").disabled = control !== "held" && control !== "taken";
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
    this.desk.command((operator) => operator.take(camera, { output: this.desk.output, duration }));
  }
}
