import type { JsonObject } from "@bufbuild/protobuf";
import type { Desk } from "../desk/desk.ts";
import type { Edits } from "../desk/edits.ts";
import type { Switcher } from "../desk/switcher.ts";
import { byId, setOptions, setText } from "../dom.ts";
import { helpOf, RIGS } from "../form/schema.ts";
import { startingTable, startsOnView, viewOf } from "../form/starting_values.ts";

/** The dialog that adds a camera, and puts it on preview. */
export function offerNewCameras(desk: Desk, edits: Edits, switcher: Switcher): void {
  const dialog = byId<HTMLDialogElement>("new-camera");
  const name = byId<HTMLInputElement>("new-name");
  const rigs = byId<HTMLSelectElement>("new-rig");
  const problem = byId("new-problem");
  const isTaken = (wanted: string) => {
    const { cameras = [], config } = desk.watch.client.info ?? {};
    return cameras.includes(wanted) || config?.cameras.some((camera) => camera.name === wanted);
  };
  const explain = () =>
    setText(byId("new-help"), helpOf(RIGS[rigs.selectedIndex] as (typeof RIGS)[0]));

  let adding = false;

  async function add(): Promise<void> {
    const rig = RIGS[rigs.selectedIndex];
    const wanted = name.value;
    if (!rig?.message || adding) return;
    if (isTaken(wanted)) return setText(problem, `there is already a camera "${wanted}"`);
    const view = viewOf(desk.preview);
    const camera: JsonObject = { name: wanted, [rig.name]: startingTable(rig.message, view) };
    if (view.fov && startsOnView(rig.message)) camera.lens = { fov: view.fov };
    adding = true;
    const failure = await edits.add(camera);
    adding = false;
    if (failure) return setText(problem, failure.message);
    dialog.close();
    switcher.preview(wanted);
  }

  setOptions(
    rigs,
    RIGS.map((rig) => [rig.name, rig.name]),
  );
  explain();
  rigs.addEventListener("change", explain);
  byId("camera-new").addEventListener("click", () => {
    let number = 1;
    while (isTaken(`camera${number}`)) ++number;
    name.value = `camera${number}`;
    setText(problem, "");
    dialog.showModal();
    name.select();
  });
  byId("new-add").addEventListener("click", () => void add());
  byId("new-cancel").addEventListener("click", () => dialog.close());
  name.addEventListener("keydown", (event) => {
    if (event.key === "Enter") void add();
  });
}
