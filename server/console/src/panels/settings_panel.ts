import type { JsonObject } from "@bufbuild/protobuf";
import { directionsOf, metresPerUnit } from "@camdirector/client";
import type { Desk } from "../desk/desk.ts";
import type { Edits } from "../desk/edits.ts";
import { byId, download, setOptions, setText, show } from "../dom.ts";
import { CameraForm } from "../form/camera_form.ts";
import { withValue } from "../form/paths.ts";
import { helpOf, RIGS, rigOf, startingTable } from "../form/schema.ts";
import { get } from "../link/api.ts";
import { unitOf } from "../map/units.ts";
import { toast } from "./toasts.ts";

const HINT = "Changes apply at once. Drag a name sideways, or use the arrow keys, to nudge it.";
const APART = 12; // m between the points of a new list

/** A world position for a new setting: where preview's camera is, and on to its right. */
export function placeNearPreview(desk: Desk, nth: number): number[] {
  const pose = desk.preview?.pose;
  if (!pose) return [nth, nth, nth];
  const { right } = directionsOf(pose);
  const far = (nth * APART) / metresPerUnit(pose.axes);
  return (["x", "y", "z"] as const).map((axis) =>
    Number((pose.position[axis] + far * right[axis]).toFixed(2)),
  );
}

/** The settings of the camera on preview. */
export class SettingsPanel {
  private readonly form: CameraForm;
  private readonly rig = byId<HTMLSelectElement>("rig");
  /** The feed whose camera is in the form. */
  private feed = "";
  private shown: { camera?: JsonObject; problem?: unknown } = {};

  constructor(
    private readonly desk: Desk,
    private readonly edits: Edits,
  ) {
    this.form = new CameraForm(
      byId("form"),
      (path, value) => {
        edits.set(this.feed, path, value);
        this.update();
      },
      (nth) => placeNearPreview(desk, nth),
    );
    setOptions(
      this.rig,
      RIGS.map(({ name }) => [name, name]),
    );
    this.rig.addEventListener("change", () => this.changeRig());
    byId("camera-snap").addEventListener("click", () =>
      desk.command((operator) => operator.snap(this.feed)),
    );
    byId("camera-undo").addEventListener("click", () => {
      const name = edits.undo();
      if (name) toast(`Took back the last change to ${name}`);
    });
    byId("camera-remove").addEventListener("click", () => void this.remove());
    byId("export").addEventListener("click", () => void this.export());
    for (const type of ["pointerover", "focusin"]) {
      byId("form").addEventListener(type, ({ target }) => {
        const help = (target as Element).closest<HTMLElement>("[data-help]")?.dataset.help;
        if (help) setText(byId("settings-help"), help);
      });
    }
    show(byId("camera-actions"), desk.watch.operator !== undefined);
    const readOnly = "Only operators see and change a camera's settings.";
    setText(byId("settings-help"), desk.watch.operator ? HINT : readOnly);
  }

  update(): void {
    this.feed = this.desk.selected;
    const camera = this.edits.camera(this.feed);
    const problem = this.edits.problemWith(this.feed);
    setText(byId("settings-name"), String(camera?.name ?? this.feed));
    byId<HTMLButtonElement>("camera-undo").disabled = !this.edits.canUndo;
    if (!camera) return;
    if (camera !== this.shown.camera) {
      this.form.show(camera, unitOf(this.desk.watch.axes));
      this.rig.value = rigOf(camera)?.name ?? "";
    }
    if (problem !== this.shown.problem) this.form.blame(problem?.path, problem?.message);
    this.shown = { camera, problem };
    const notes = [
      this.isOnAir() && "On air: the audience sees each change.",
      camera.slots && `A template: changes apply to all ${camera.slots} slots.`,
    ].filter(Boolean);
    show(byId("settings-note"), notes.length > 0);
    setText(byId("settings-note"), notes.join(" "));
  }

  private isOnAir(): boolean {
    const { desk } = this;
    const config = desk.configOf(this.feed);
    return desk.roster.names.some((name) => desk.isOnAir(name) && desk.configOf(name) === config);
  }

  private changeRig(): void {
    const camera = this.edits.camera(this.feed);
    const rig = RIGS[this.rig.selectedIndex];
    if (!camera || !rig?.message) return;
    // Framing goes with the old rig, since rigs differ in which of its keys they take.
    const bare = withValue(
      withValue(camera, [rigOf(camera)?.name ?? ""], undefined),
      ["framing"],
      undefined,
    );
    const table = startingTable(rig.message, this.form.place);
    this.edits.replace(this.feed, { ...bare, [rig.name]: table }, [rig.name]);
    this.update();
    setText(byId("settings-help"), helpOf(rig));
  }

  private async remove(): Promise<void> {
    if (this.isOnAir()) return toast("It is on air. Cut away from it first", true);
    const name = this.edits.camera(this.feed)?.name;
    const refusal = await this.edits.remove(this.feed);
    toast(
      refusal ? `Refused: ${refusal}` : `Removed ${name}. Undo brings it back`,
      Boolean(refusal),
    );
  }

  private async export(): Promise<void> {
    const { session } = this.desk.watch;
    try {
      download(await (await get(`sessions/${session}/config.toml`)).blob(), `${session}.toml`);
    } catch (fault) {
      toast(`Cannot export: ${(fault as Error).message}`, true);
    }
  }
}
