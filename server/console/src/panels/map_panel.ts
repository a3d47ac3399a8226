import type { JsonObject } from "@bufbuild/protobuf";
import { worldDirections } from "@camdirector/client";
import type { CameraConfig } from "@camdirector/client/schema";
import { pointFromThree } from "@camdirector/client/three";
import type { Desk } from "../desk/desk.ts";
import type { Edits } from "../desk/edits.ts";
import type { Switcher } from "../desk/switcher.ts";
import { byId, drag, setText } from "../dom.ts";
import { same, valueAt } from "../form/paths.ts";
import { Chart, type Thing } from "../map/chart.ts";
import { type Handle, moved } from "../map/handles.ts";
import { AXIS_NAMES, placeText } from "../map/units.ts";
import type { Spot } from "../map/viewport.ts";
import { EntityList } from "./entity_list.ts";
import { toast } from "./toasts.ts";

const A_CLICK = 4; // px that a pointer may move and still click
const PANS: Record<string, [number, number]> = {
  ArrowLeft: [30, 0],
  ArrowRight: [-30, 0],
  ArrowUp: [0, 30],
  ArrowDown: [0, -30],
};

const spotOf = (event: MouseEvent): Spot => ({ x: event.offsetX, y: event.offsetY });

/** Why a camera would take no notice of its targets, if it would not. */
function whyItFollowsNobody({ rig }: CameraConfig): string | undefined {
  if (rig.case === "fly") return "flies freely. Preview another camera";
  if (rig.case === "tripod" && rig.value.lookAt.length > 0)
    return "is panned by hand. Empty its look_at to let it follow";
  if (rig.case === "path" && !rig.value.lookAtTarget)
    return "looks as its keys say. Set its look_at_target to let it follow";
  return undefined;
}

/** What can be done on the map: follow an entity, place a camera, pan and zoom. */
export class MapPanel {
  private readonly chart: Chart;
  private readonly entities: EntityList;
  private pointer: Spot | undefined;

  constructor(
    private readonly desk: Desk,
    private readonly edits: Edits,
    private readonly switcher: Switcher,
  ) {
    const canvas = byId("map").querySelector("canvas") as HTMLCanvasElement;
    this.chart = new Chart(canvas, desk, edits);
    const { viewport } = this.chart;
    canvas.addEventListener("pointerdown", (press) => this.press(press));
    canvas.addEventListener("pointermove", (event) => {
      this.pointer = spotOf(event);
    });
    canvas.addEventListener("pointerleave", () => {
      this.pointer = undefined;
    });
    canvas.addEventListener("lostpointercapture", () => {
      this.chart.dragged = undefined;
    });
    const zoom = (event: WheelEvent) => {
      event.preventDefault();
      viewport.zoom(1.2 ** -Math.sign(event.deltaY), spotOf(event));
    };
    canvas.addEventListener("wheel", zoom, { passive: false });
    canvas.addEventListener("keydown", (event) => {
      const way = PANS[event.key];
      if (!way) return;
      event.preventDefault();
      viewport.pan(...way);
    });
    byId("map-in").addEventListener("click", () => viewport.zoom(1.5));
    byId("map-out").addEventListener("click", () => viewport.zoom(1 / 1.5));
    byId("map-fit").addEventListener("click", () => viewport.refit());
    this.entities = new EntityList(desk, (id) => void this.follow(id));
  }

  update(): void {
    const { chart, pointer } = this;
    const thing = pointer && chart.thingAt(pointer);
    chart.draw(thing);
    chart.canvas.style.cursor = !thing ? "" : "handle" in thing ? "move" : "pointer";
    setText(byId("map-readout"), this.readout(thing));
    this.entities.update();
  }

  private readout(thing: Thing | undefined): string {
    const { axes } = this.desk.watch;
    const handle = this.chart.dragged ?? (thing && "handle" in thing ? thing.handle : undefined);
    const where = ({ position }: Thing | Handle) => placeText(pointFromThree(position, axes), axes);
    if (handle) return `${handle.camera} ${handle.path.at(-1)}: ${where(handle)}`;
    if (thing && "actor" in thing)
      return `${this.desk.history.nameOf(thing.actor.id)}: ${where(thing)}`;
    if (thing && "camera" in thing) return `${thing.camera}: ${where(thing)}`;
    if (!this.pointer) {
      const hint = this.desk.watch.operator ? " · click to follow" : "";
      return `${axes} axes${hint}`;
    }
    const level = AXIS_NAMES.filter((axis) => worldDirections(axes).up[axis] === 0);
    return placeText(pointFromThree(this.chart.viewport.toWorld(this.pointer), axes), axes, level);
  }

  private press(press: PointerEvent): void {
    if (press.button !== 0) return;
    const { chart } = this;
    const thing = chart.thingAt(spotOf(press));
    let last = spotOf(press);
    let clicking = true;
    const move = (event: PointerEvent) => {
      const spot = spotOf(event);
      clicking &&= Math.hypot(spot.x - last.x, spot.y - last.y) < A_CLICK;
      if (clicking) return;
      if (thing && "handle" in thing) {
        chart.dragged = {
          ...thing.handle,
          position: chart.viewport.toWorld(spot, thing.position.y),
        };
        this.place(chart.dragged);
      } else {
        chart.viewport.pan(spot.x - last.x, spot.y - last.y);
      }
      last = spot;
    };
    drag(press, move, () => {
      if (!thing || (!clicking && !("handle" in thing))) return;
      if ("actor" in thing) void this.follow(thing.actor.id);
      else this.switcher.preview("handle" in thing ? thing.handle.camera : thing.camera);
    });
  }

  private place(handle: Handle): void {
    const settings = this.edits.camera(handle.camera);
    const live = this.desk.watch.frames.get(this.desk.liveFeed ?? "");
    if (!settings || !live) return;
    void this.edits.set(settings, handle.path, moved(handle, handle.position, settings, live));
  }

  /** The camera on preview follows it, unless it has a camera of its own to preview instead. */
  private async follow(id: bigint): Promise<void> {
    const { selected, history, roster } = this.desk;
    const name = history.nameOf(id);
    const [config, settings] = [this.desk.configOf(selected), this.edits.camera(selected)];
    if (!config || !settings || config.slots) {
      const own = roster.status?.cameras.find(
        (camera) => camera.subject === id && this.desk.configOf(camera.name) === config,
      );
      if (own) return this.switcher.preview(own.name);
      return toast(`No ${config ? `slot of ${config.name}` : "camera"} has ${name}`, true);
    }
    const obstacle = this.edits.problemWith(selected)
      ? "has a refused value. Correct it, or drop it with Z"
      : whyItFollowsNobody(config);
    if (obstacle) return toast(`${selected} ${obstacle}`, true);

    // By name where that is enough, since a name still means something in the next match.
    const unique = this.chart.actors.filter((actor) => actor.name === name).length === 1;
    const targets: JsonObject = unique ? { names: [name] } : { ids: [String(id)] };
    if (same(valueAt(settings, ["targets"]), targets))
      return toast(`${selected} already follows ${name}`);
    if (await this.edits.set(settings, ["targets"], targets))
      return toast(`${selected} follows ${name}. Z takes that back`);
    const problem = this.edits.problemWith(selected);
    if (problem) toast(`Not applied: ${problem.message}`, true);
  }
}
