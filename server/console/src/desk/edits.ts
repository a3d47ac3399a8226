import { fromJson, type JsonObject, type JsonValue, toJson } from "@bufbuild/protobuf";
import { type CameraConfig, CameraConfigSchema } from "@camdirector/client/schema";
import { type Path, pathOfKey, withValue } from "../form/paths.ts";
import type { Desk } from "./desk.ts";

const MOST_UNDOS = 100;
const ONE_GESTURE = 700; // ms between changes of one setting that are undone together

/** A camera as the operator has it, until the server's config says the same. */
interface Draft {
  camera: JsonObject;
  /** The tick from which the config has it, once the server has accepted it. */
  tick?: number;
  problem?: { path: Path; message: string };
}

const forms = new WeakMap<CameraConfig, JsonObject>();

function jsonOf(camera: CameraConfig): JsonObject {
  const json =
    forms.get(camera) ??
    (toJson(CameraConfigSchema, camera, { useProtoFieldName: true }) as JsonObject);
  forms.set(camera, json);
  return json;
}

/**
 * Where to show a refusal. One for a rule between keys, such as `min_yaw` and `max_yaw`, has their
 * table as its key. It goes by the one just edited, so that the form stays on them.
 */
function blamed(edited: Path, key: string, cause: string): Path {
  if (!key) return edited;
  const path = pathOfKey(key);
  const isTable = path.join(".") === edited.slice(0, -1).join(".");
  return isTable && cause.split(/\W+/).includes(String(edited.at(-1))) ? edited : path;
}

/** Changes to cameras, from the form and the map, each applied at once and each undoable. */
export class Edits {
  private readonly drafts = new Map<string, Draft>();
  private readonly undos: JsonObject[] = [];
  private last = { what: "", at: 0 };

  constructor(private readonly desk: Desk) {}

  get canUndo(): boolean {
    return this.undos.length > 0 || this.problemWith(this.desk.selected) !== undefined;
  }

  /** With a config file's keys; a slot's is its template. The same object until it changes. */
  camera(feed: string): JsonObject | undefined {
    const config = this.desk.configOf(feed);
    return config && (this.drafts.get(config.name)?.camera ?? jsonOf(config));
  }

  problemWith(feed: string): Draft["problem"] {
    return this.drafts.get(this.desk.configOf(feed)?.name ?? "")?.problem;
  }

  set(feed: string, path: Path, value: JsonValue | undefined): void {
    const camera = this.camera(feed);
    if (camera) this.replace(feed, withValue(camera, path, value), path);
  }

  /** `path` is what to blame if the server refuses it and names no key. */
  replace(feed: string, camera: JsonObject, path: Path): void {
    const config = this.desk.configOf(feed);
    if (!config) return;
    const before = (this.problemWith(feed) ? undefined : this.camera(feed)) ?? jsonOf(config);
    const [what, at] = [JSON.stringify([feed, path]), performance.now()];
    void this.put(camera, path).then((applied) => {
      const continues = what === this.last.what && at - this.last.at < ONE_GESTURE;
      if (applied && !continues) this.remember(before);
      this.last = { what: applied ? what : "", at };
    });
  }

  async remove(feed: string): Promise<string | undefined> {
    const config = this.desk.configOf(feed);
    if (!config) return undefined;
    const reply = await this.desk.ask((operator) => operator.removeCamera(config.name));
    if (reply.kind === "error") return reply.message;
    this.drafts.delete(config.name);
    this.remember(jsonOf(config));
    return undefined;
  }

  /** Drops a refused change, or else takes back the last one. Returns that camera's name. */
  undo(): string | undefined {
    const { selected } = this.desk;
    this.last = { what: "", at: 0 };
    if (this.problemWith(selected)) {
      this.drafts.delete(this.desk.configOf(selected)?.name ?? "");
      return undefined;
    }
    const camera = this.undos.pop();
    if (camera) void this.put(camera, []);
    return camera?.name as string | undefined;
  }

  update(): void {
    const now = this.desk.program?.tick ?? 0;
    for (const [name, { tick }] of this.drafts)
      if (tick !== undefined && now >= tick) this.drafts.delete(name);
  }

  private remember(camera: JsonObject): void {
    this.undos.push(camera);
    this.undos.splice(0, this.undos.length - MOST_UNDOS);
  }

  private async put(camera: JsonObject, path: Path): Promise<boolean> {
    const draft: Draft = { camera };
    this.drafts.set(camera.name as string, draft);
    let message: CameraConfig;
    try {
      message = fromJson(CameraConfigSchema, camera);
    } catch (fault) {
      const [, field = "this", kind] =
        /\.(\w+) from JSON.*?(int|double|number)/is.exec(String(fault)) ?? [];
      const wanted = kind?.toLowerCase() === "int" ? "a whole number, 0 or more" : "a number";
      draft.problem = { path, message: `${field} must be ${wanted}` };
      return false;
    }
    const {
      kind,
      tick,
      key,
      message: cause,
    } = await this.desk.ask((operator) => operator.putCamera(message));
    if (kind === "done") draft.tick = tick;
    else draft.problem = { path: blamed(path, key, cause), message: cause };
    return kind === "done";
  }
}
