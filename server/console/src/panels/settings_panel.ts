import type { JsonObject } from "@bufbuild/protobuf";
import type { Desk } from "../desk/desk.ts";
import { failureText } from "../desk/edit_failure.ts";
import type { Edits } from "../desk/edits.ts";
import { byId, setOptions, setText, show } from "../dom.ts";
import { CameraForm } from "../form/camera_form.ts";
import { withValue } from "../form/paths.ts";
import { helpOf, RIGS, rigOf } from "../form/schema.ts";
import { startingTable, viewOf } from "../form/starting_values.ts";
import { unitOf } from "../map/units.ts";
import { ExportButton } from "./export_button.ts";
import { toast } from "./toasts.ts";

const HINT = "Changes apply at once. Drag a name sideways, or use the arrow keys, to nudge it.";

/** The settings of the camera on preview. While someone uses the form, it stays with its camera. */
export class SettingsPanel {
  private readonly form: CameraForm;
  private readonly rig = byId<HTMLSelectElement>("rig");
  private readonly removeButton = byId<HTMLButtonElement>("camera-remove");
  /** The feed whose camera is in the form. */
  private feed = "";
  private rigShown = "";

  constructor(
    private readonly desk: Desk,
    private readonly edits: Edits,
  ) {
    this.form = new CameraForm(
      byId("form"),
      (path, value, box) => {
        void edits.set(this.form.camera(), path, value, box === undefined ? path : [...path, box]);
        this.showCamera();
      },
      () => viewOf(desk.preview),
    );
    setOptions(
      this.rig,
      RIGS.map(({ name }) => [name, name]),
    );
    this.rig.addEventListener("change", () => this.changeRig());
    byId("camera-snap").addEventListener("click", () =>
      desk.command((operator) => operator.snap(this.feed)),
    );
    byId("camera-undo").addEventListener("click", () => void edits.undo(this.feed));
    this.offerRemoval();
    new ExportButton(desk);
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
    if (this.feed !== this.desk.selected && !this.form.inUse) {
      this.feed = this.desk.selected;
      this.rig.blur(); // a list that is open was opened for the other camera
    }
    this.showCamera();
  }

  private showCamera(): void {
    const { desk, edits, feed, form } = this;
    const camera = edits.camera(feed);
    setText(byId("settings-name"), String(camera?.name ?? feed));
    byId<HTMLButtonElement>("camera-undo").disabled = !edits.canUndo(feed);
    // Without this, the director's camera on preview would leave the last form under no name.
    show(byId("form"), camera !== undefined || form.inUse);
    if (camera) {
      form.show(camera, unitOf(desk.watch.axes));
      form.blame(edits.problemWith(feed));
      this.showRig(camera);
    }
    const isOther = desk.configOf(desk.selected)?.name !== camera?.name;
    const notes = [
      !camera && form.inUse && `${feed} has been removed. Esc leaves its form.`,
      camera && isOther && `Preview has moved on. This form stays with ${camera.name} until Esc.`,
      camera && edits.isOnAir(String(camera.name)) && "On air: the audience sees each change.",
      camera?.slots && `A template: changes apply to all ${camera.slots} slots.`,
    ].filter(Boolean);
    show(byId("settings-note"), notes.length > 0);
    setText(byId("settings-note"), notes.join(" "));
  }

  /** Only on a change, since setting a list's value disturbs it while it is open. */
  private showRig(camera: JsonObject): void {
    const rig = rigOf(camera)?.name ?? "";
    if (rig !== this.rigShown) this.rig.value = rig;
    this.rigShown = rig;
  }

  private changeRig(): void {
    const camera = this.edits.camera(this.feed);
    const [old, rig] = [camera && rigOf(camera), RIGS[this.rig.selectedIndex]];
    if (!camera || !old || !rig?.message || rig === old) return;
    // Framing goes with the old rig, since rigs differ in which of its keys they take.
    const bare = withValue(withValue(camera, [old.name], undefined), ["framing"], undefined);
    const after = { ...bare, [rig.name]: startingTable(rig.message, this.form.view()) };
    const edited = [old.name, ...(camera.framing ? ["framing"] : []), rig.name];
    void this.edits.change(
      camera,
      after,
      edited.map((key) => [key]),
    );
    this.showCamera();
    setText(byId("settings-help"), helpOf(rig));
  }

  /**
   * A removal puts another camera in the form, which a second press would take too. So the button is
   * off until the operator has done something else.
   */
  private offerRemoval(): void {
    const button = this.removeButton;
    const arm = (event: Event) => {
      const isPress = event instanceof KeyboardEvent && ["Enter", " "].includes(event.key);
      if (event.target !== button && !isPress) button.disabled = false;
    };
    addEventListener("pointerdown", arm, true);
    addEventListener("keydown", arm, true);
    button.addEventListener("click", async () => {
      const name = this.edits.camera(this.feed)?.name as string | undefined;
      if (!name) return;
      if (this.edits.isOnAir(name)) return toast("It is on air. Cut away from it first", true);
      button.disabled = true;
      const failure = await this.edits.remove(name);
      if (failure) toast(failureText(failure, "removed"), true);
      else toast(`Removed ${name}. Undo brings it back`);
    });
  }
}
