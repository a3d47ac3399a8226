import type { Frame } from "@camdirector/client";
import { pointToThree } from "@camdirector/client/three";
import { Vector3 } from "three";
import type { Desk } from "../desk/desk.ts";
import type { Edits } from "../desk/edits.ts";
import { Cast } from "../link/cast.ts";
import { Surface } from "../monitors/surface.ts";
import type { Actor } from "../scene/actor.ts";
import type { Level } from "../scene/level.ts";
import { NameTags } from "../scene/name_tags.ts";
import { drawFloorPlan } from "./floor_plan.ts";
import { Footprints } from "./footprints.ts";
import { type Handle, handlesOf } from "./handles.ts";
import { drawGrid, drawLegend } from "./legend.ts";
import { drawActor, drawBadge, drawFrustum, drawRows, markerRadius, TALLY } from "./markers.ts";
import { type Spot, Viewport } from "./viewport.ts";

const WITHIN = 13; // px from a thing, in which a pointer is on it
const LARGEST_FITTED = 1500; // m; in a larger level, the map fits the play alone
const MOST_NAMED = 12; // entities; with more, only subjects are named

export type Thing = { position: Vector3 } & (
  | { actor: Actor }
  | { handle: Handle }
  | { camera: string }
);

/** The map's picture, and what is where on it. */
export class Chart extends Surface {
  readonly viewport = new Viewport();
  actors: Actor[] = [];
  /** The handle that is being dragged, at the pointer. */
  dragged: Handle | undefined;
  private things: Thing[] = [];
  private readonly cast = new Cast();
  private readonly footprints = new Footprints();
  private fitted: unknown[] = [];

  constructor(
    canvas: HTMLCanvasElement,
    private readonly desk: Desk,
    private readonly edits: Edits,
  ) {
    super(canvas);
  }

  /** The nearest. Handles and entities outrank cameras, which often ride right beside them. */
  thingAt(spot: Spot): Thing | undefined {
    const ranked = this.things.flatMap((thing) => {
      const { x, y } = this.viewport.toMap(thing.position);
      const distance = Math.hypot(x - spot.x, y - spot.y);
      const radius = "actor" in thing ? markerRadius(thing.actor, this.viewport) : 0;
      return distance < Math.max(WITHIN, radius)
        ? [{ thing, rank: distance + ("camera" in thing ? WITHIN / 2 : 0) }]
        : [];
    });
    return ranked.sort((a, b) => a.rank - b.rank)[0]?.thing;
  }

  draw(pointedAt: Thing | undefined): void {
    const { watch, scenery, liveFeed, program, preview } = this.desk;
    const live = watch.frames.get(liveFeed ?? "");
    if (!live) return;
    const { axes } = live.pose;
    this.actors = this.cast.at(live.timeUs, watch.client.entities(live), axes);
    if (!this.visible) return;
    const { viewport } = this;
    const level = scenery.at(live, watch.client.level);
    const handles = this.handles(live);
    this.frame(live, level, handles);

    const context = this.begin();
    context.fillStyle = "#0d1118";
    context.fillRect(0, 0, this.width, this.height);
    this.footprints.add(level ? [] : this.actors);
    if (level) drawFloorPlan(context, viewport, level);
    else this.footprints.draw(context, viewport);
    drawGrid(context, viewport, axes);
    drawRows(context, viewport, handles);
    this.things = [
      ...this.drawCameras(handles),
      ...handles.map((handle) => ({ handle, position: handle.position })),
      ...this.actors.map((actor) => ({ actor, position: actor.position })),
    ];
    const pointed = pointedAt && "actor" in pointedAt ? pointedAt.actor.id : undefined;
    const radiusOf = (actor: Actor) => markerRadius(actor, viewport);
    // The largest first, so that none buries a smaller one.
    for (const actor of [...this.actors].sort((a, b) => radiusOf(b) - radiusOf(a)))
      drawActor(context, viewport, actor, actor.id === pointed);
    const first = (actor: Actor) =>
      [pointed, program?.subject, preview?.subject].includes(actor.id);
    const others =
      this.actors.length <= MOST_NAMED ? this.actors.filter((actor) => !first(actor)) : [];
    const tags = new NameTags(context, 9);
    for (const actor of [...this.actors.filter(first), ...others]) {
      const { x, y } = viewport.toMap(actor.position);
      const above = y - Math.max(9, radiusOf(actor) + 2);
      if (actor.name)
        tags.put(actor.name, x, above, actor.look.colour, actor.id === program?.subject);
    }
    drawLegend(context, viewport, axes);
  }

  /** All of the camera on preview; of the others, the place where a tripod stands. */
  private handles(live: Frame): Handle[] {
    const { roster, selected } = this.desk;
    const all = roster.names.flatMap((camera) => {
      const settings = this.edits.camera(camera);
      if (!settings || (camera !== selected && settings.slots)) return [];
      const handles = handlesOf(camera, settings, live);
      return camera === selected ? handles : handles.filter(isStand);
    });
    const { dragged } = this;
    const name = ({ camera, path, first }: Handle) => `${camera} ${path} ${first}`;
    return all.map((handle) => (dragged && name(dragged) === name(handle) ? dragged : handle));
  }

  private frame(live: Frame, level: Level | undefined, handles: Handle[]): void {
    const { viewport } = this;
    const world = [level, live.epoch, live.origin.x, live.origin.y, live.origin.z];
    if (world.some((part, index) => part !== this.fitted[index])) {
      viewport.refit();
      this.footprints.clear();
    }
    this.fitted = world;
    viewport.width = this.width;
    viewport.height = this.height;
    if (this.dragged) return;
    const small = level && level.core.getSize(new Vector3()).length() < LARGEST_FITTED;
    const corners = small
      ? [level.core.min, level.core.max].map((corner) => corner.clone().add(level.place))
      : [];
    const things = [...this.actors, ...handles.filter(({ path }) => path[0] !== "confine")];
    viewport.hold([...corners, ...things.map(({ position }) => position)]);
  }

  private drawCameras(handles: Handle[]): Thing[] {
    const { context, viewport, desk } = this;
    const place = ({ pose }: Frame) => pointToThree(pose.position, pose.axes);
    const colourOf = (camera: string) => {
      if (desk.isOnAir(camera)) return TALLY.program;
      return camera === desk.selected ? TALLY.preview : TALLY.idle;
    };
    const keyOf = (camera: string) => "1234567890"[desk.roster.names.indexOf(camera)] ?? "";
    const cameras = desk.roster.names.flatMap((camera) => {
      const frame = desk.watch.frames.get(camera);
      return frame && !frame.targetLost ? [{ camera, frame, position: place(frame) }] : [];
    });
    for (const { frame } of cameras) drawFrustum(context, viewport, frame.pose, TALLY.idle);
    for (const [output, colour] of [
      [desk.preview, TALLY.preview],
      [desk.program, TALLY.program],
    ] as const) {
      // The map is live, so an output that is in a replay has no place on it.
      if (!output || output.replay) continue;
      const ahead = pointToThree(output.pivot, output.pose.axes).sub(place(output));
      drawFrustum(context, viewport, output.pose, colour, 1 + 1.25 * Math.hypot(ahead.x, ahead.z));
      drawBadge(context, viewport.toMap(place(output)), "", colour);
    }
    const stands = handles.filter(isStand).map(({ camera }) => camera);
    const roaming = cameras.filter(({ camera }) => !stands.includes(camera));
    for (const { camera, position } of roaming) {
      // One that rides beside an entity gets a dot, since its number would bury the entity.
      const rides = this.actors.some(
        (actor) => actor.position.distanceTo(position) * viewport.scale < 20,
      );
      drawBadge(context, viewport.toMap(position), rides ? "" : keyOf(camera), colourOf(camera));
    }
    for (const handle of handles) {
      const text = isStand(handle) ? keyOf(handle.camera) : "";
      drawBadge(context, viewport.toMap(handle.position), text, colourOf(handle.camera), true);
    }
    return roaming;
  }
}

function isStand({ path }: Handle): boolean {
  return path.join(".") === "tripod.position";
}
