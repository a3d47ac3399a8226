import type { Extras, Frame, Reply, Updates } from "@camdirector/client";
import type { CameraConfig, OutputConfig } from "@camdirector/client/schema";
import { query } from "../link/address.ts";
import { insetOf } from "../link/insets.ts";
import { Scenery } from "../link/scenery.ts";
import { hasPictures } from "../link/states.ts";
import type { Watch } from "../link/watch.ts";
import { Commands, type Send } from "./commands.ts";
import { History } from "./history.ts";
import { PastLoader } from "./past_loader.ts";
import { Roster } from "./roster.ts";
import { StatusPoller } from "./status_poller.ts";

const ALWAYS_STREAMED = 24; // cameras, for the map; further ones only while their tile is in view

/** What the console's panels share: the session as it stands, and the way to command it. */
export class Desk {
  readonly scenery = new Scenery();
  readonly history = new History();
  readonly poller: StatusPoller;
  readonly roster: Roster;
  /** The output on the right-hand monitor, which cuts and replays go to. */
  output = query.get("feed") || "program";
  /** A role that cannot switch looks through this camera, in place of `preview`. */
  peek: string | undefined;
  /** As preview last named it. A replay that the director films there names none. */
  private cameraOnPreview = "";
  private readonly commands: Commands;
  private readonly pastLoader: PastLoader;

  constructor(readonly watch: Watch) {
    this.poller = new StatusPoller(watch);
    this.roster = new Roster(watch, this.poller);
    this.commands = new Commands(watch, () => this.live);
    this.pastLoader = new PastLoader(watch, this.history);
    this.stream([]);
  }

  /** Whether pictures are coming. Without them the controls are off, and no command is sent. */
  get live(): boolean {
    return hasPictures(this.watch.standing(this.output).state);
  }

  /** Seconds of the past that the server keeps, or 0 for a role that is not told. */
  get replayWindow(): number {
    return this.watch.client.info?.config?.replayWindow ?? 0;
  }

  get previewFeed(): string {
    return this.peek && this.roster.names.includes(this.peek) ? this.peek : "preview";
  }

  get program(): Frame | undefined {
    return this.watch.frames.get(this.output);
  }

  get preview(): Frame | undefined {
    return this.watch.frames.get(this.previewFeed);
  }

  /** The camera on preview, which is the one that is steered and edited. */
  get selected(): string {
    return this.previewFeed === "preview" ? this.cameraOnPreview : this.previewFeed;
  }

  /** The output that the right-hand monitor shows in a corner, if any. */
  get inset(): string | undefined {
    return insetOf(this.output, this.watch.client.info);
  }

  /** A camera's feed, which no replay disturbs, and so the one that brings entities and events. */
  get liveFeed(): string | undefined {
    return this.watch.client.info?.cameras[0];
  }

  get outputConfig(): OutputConfig | undefined {
    return this.watch.client.info?.config?.outputs.find(({ name }) => name === this.output);
  }

  isOnAir(camera: string): boolean {
    return camera !== "" && [this.program?.camera, this.program?.blending?.from].includes(camera);
  }

  /** For a slot, its template's. */
  configOf(camera: string): CameraConfig | undefined {
    const cameras = this.watch.client.info?.config?.cameras ?? [];
    const template = camera.replace(/-\d+$/, "");
    return cameras.find(({ name, slots }) => name === (slots ? template : camera));
  }

  /** Sends a command, and a toast tells of any failure. It resolves once the result shows here. */
  command(send: Send): Promise<void> {
    return this.commands.send(send);
  }

  /** Sends an operator's command, and leaves its reply to the caller. */
  ask(send: Send): Promise<Reply> {
    return this.commands.ask(send);
  }

  take(updates: Updates): void {
    const { camera = "", replay } = this.watch.frames.get("preview") ?? {};
    if (camera !== "" || !replay) this.cameraOnPreview = camera;
    this.history.take(updates, this.output);
    this.roster.update([this.program?.camera, this.preview?.camera]);
    const live = this.watch.frames.get(this.liveFeed ?? "");
    for (const { id, info } of live ? this.watch.client.entities(live) : []) {
      this.history.learn(id, info.name);
    }
    const { tick = 0, timeUs = 0, epoch } = this.program ?? {};
    this.history.forgetEventsBefore(timeUs - (this.replayWindow || Infinity) * 1e6);
    this.pastLoader.update(this.live && live ? `${epoch} ${live.feed} ${this.output}` : undefined);
    this.commands.take(updates.replies, tick);
  }

  stream(camerasInView: string[]): void {
    const cameras = [
      ...this.roster.names.slice(0, ALWAYS_STREAMED),
      ...this.roster.slotsToStream.slice(0, ALWAYS_STREAMED),
      ...camerasInView,
      this.previewFeed,
    ];
    const feeds = new Map<string, Extras>(cameras.map((name) => [name, {}]));
    const add = (feed: string, extras: Extras) =>
      feeds.set(feed, { ...feeds.get(feed), ...extras });
    add("preview", { entities: true, level: true });
    add(this.output, { entities: true, plan: this.watch.role === "operator" });
    if (this.inset) add(this.inset, { entities: true });
    if (this.liveFeed) add(this.liveFeed, { entities: true, events: true });
    this.watch.want(feeds);
  }
}
