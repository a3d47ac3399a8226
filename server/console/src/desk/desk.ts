import type { Extras, Frame, Operator, Reply, RequestId, Updates } from "@camdirector/client";
import type { CameraConfig, OutputConfig } from "@camdirector/client/schema";
import { query } from "../link/address.ts";
import { insetOf } from "../link/insets.ts";
import { Scenery } from "../link/scenery.ts";
import type { Watch } from "../link/watch.ts";
import { toast } from "../panels/toasts.ts";
import { History } from "./history.ts";
import { Roster } from "./roster.ts";

const ALWAYS_STREAMED = 24; // cameras, for the map; further ones only while their tile is in view

/** What the console's panels share: the session as it stands, and the way to command it. */
export class Desk {
  readonly scenery = new Scenery();
  readonly history = new History();
  readonly roster: Roster;
  /** The output on the right-hand monitor, which cuts and replays go to. */
  output = query.get("feed") || "program";
  /** A role that cannot switch looks through this camera, in place of `preview`. */
  peek: string | undefined;
  /** As preview last named it. A replay that the director films there names none. */
  private cameraOnPreview = "";
  /** Commands whose errors a panel shows by itself. */
  private readonly awaited = new Set<RequestId>();

  constructor(readonly watch: Watch) {
    this.roster = new Roster(watch);
    this.stream([]);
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

  /** Sends a command. If it is refused, a toast says why. */
  command(send: (operator: Operator) => RequestId): void {
    if (this.watch.operator) send(this.watch.operator);
    else toast(`This console is read-only: its role is ${this.watch.role}`, true);
  }

  /** Sends an operator's command, and leaves its reply to the caller. */
  ask(send: (operator: Operator) => RequestId): Promise<Reply> {
    const operator = this.watch.operator as Operator;
    const request = send(operator);
    this.awaited.add(request);
    return operator.answer(request);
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
    for (const { kind, request, message } of updates.replies) {
      if (this.awaited.delete(request) || kind === "done") continue;
      toast(`${kind === "error" ? "Refused" : "Warning"}: ${message}`, true);
    }
  }

  stream(camerasInView: string[]): void {
    const cameras = [
      ...this.roster.names.slice(0, ALWAYS_STREAMED),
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
