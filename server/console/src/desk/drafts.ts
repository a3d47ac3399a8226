import { type JsonObject, toJson } from "@bufbuild/protobuf";
import { type CameraConfig, CameraConfigSchema } from "@camdirector/client/schema";
import type { Problem } from "../form/problems.ts";
import { type Change, withSettings } from "./changes.ts";

/** A change that the server's config does not have, or not yet. */
export interface Draft {
  change: Change;
  /** A refused one stays in its boxes, until it is corrected or undone. */
  state: "waiting" | "sent" | "accepted" | "refused";
  problem?: Problem;
}

/** This console's drafts, and the cameras as they look with those laid over the server's config. */
export class Drafts {
  /** Oldest first. */
  private all: Draft[] = [];
  private readonly made = new WeakMap<CameraConfig, { changes: Change[]; camera: JsonObject }>();

  get newest(): Draft | undefined {
    return this.all.at(-1);
  }

  add(draft: Draft): void {
    this.all.push(draft);
  }

  drop(isDone: (draft: Draft) => boolean): void {
    this.all = this.all.filter((draft) => !isDone(draft));
  }

  refused(camera: string): Draft | undefined {
    return this.all.find(({ state, change }) => state === "refused" && change.camera === camera);
  }

  /** With every draft. It is the same object until it changes. */
  shown(config: CameraConfig): JsonObject {
    const changes = this.changesTo(config, this.all);
    const made = this.made.get(config);
    const isFresh =
      made?.changes.length === changes.length &&
      made.changes.every((change, index) => change === changes[index]);
    if (isFresh) return made.camera;
    const camera = overlay(config, changes);
    this.made.set(config, { changes, camera });
    return camera;
  }

  /** As the server has it, which is ahead of the config that it last sent. */
  accepted(config: CameraConfig): JsonObject {
    const accepted = this.all.filter(({ state }) => state === "accepted");
    return overlay(config, this.changesTo(config, accepted));
  }

  private changesTo({ name }: CameraConfig, drafts: Draft[]): Change[] {
    return drafts.map(({ change }) => change).filter(({ camera }) => camera === name);
  }
}

function overlay(config: CameraConfig, changes: Change[]): JsonObject {
  return changes.reduce(
    (camera, { after, edited }) => withSettings(camera, after, edited),
    toJson(CameraConfigSchema, config, { useProtoFieldName: true }) as JsonObject,
  );
}
