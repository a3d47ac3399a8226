import { fromJson } from "@bufbuild/protobuf";
import { CameraConfigSchema } from "@camdirector/client/schema";
import type { Desk } from "../desk/desk.ts";
import type { Switcher } from "../desk/switcher.ts";
import { byId, setOptions, setText } from "../dom.ts";
import { helpOf, RIGS, startingTable } from "../form/schema.ts";
import { placeNearPreview } from "./settings_panel.ts";

/** The dialog that adds a camera, and puts it on preview. */
export function offerNewCameras(desk: Desk, switcher: Switcher): void {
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

  async function add(): Promise<void> {
    const rig = RIGS[rigs.selectedIndex];
    if (!rig?.message) return;
    // The server would replace it.
    if (isTaken(name.value)) return setText(problem, `there is already a camera "${name.value}"`);
    const table = startingTable(rig.message, (nth) => placeNearPreview(desk, nth));
    const camera = fromJson(CameraConfigSchema, { name: name.value, [rig.name]: table });
    const reply = await desk.ask((operator) => operator.putCamera(camera));
    if (reply.kind === "error") return setText(problem, reply.message);
    dialog.close();
    switcher.preview(camera.name);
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
