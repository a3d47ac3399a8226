import { fromJson, type JsonObject, type JsonValue } from "@bufbuild/protobuf";
import type { Operator, Reply, RequestId } from "@camdirector/client";
import { CameraConfigSchema } from "@camdirector/client/schema";
import { type Path, same, withValue } from "../form/paths.ts";
import { type Problem, typingProblem } from "../form/problems.ts";
import { completed } from "../form/schema.ts";
import { pause } from "../link/api.ts";
import { hasPictures } from "../link/states.ts";
import { toast } from "../panels/toasts.ts";
import { continues, isForOtherRig, merged, patchOf, rebased, reversed } from "./changes.ts";
import type { Desk } from "./desk.ts";
import { type Draft, Drafts } from "./drafts.ts";
import { type Failure, failureOf, failureText, patchFailureOf, removed } from "./edit_failure.ts";
import { type Step, UndoStack, undoneText } from "./undo_stack.ts";

const POLL_EVERY = 25; // ms
const LONGEST_WAIT = 3000; // ms behind other commands, after which one would come as a surprise

/**
 * Changes to cameras, from the form and the map, each applied at once and each undoable. Only the
 * settings that changed are sent, so that a colleague's work on the others stands.
 */
export class Edits {
  private drafts = new Drafts();
  private undos = new UndoStack();
  private client: unknown;
  /** Commands go one at a time, since each must say what the one before it left. */
  private queue: Promise<unknown> = Promise.resolve();
  /** Counts failures of the link. What was waiting behind one is too old to send. */
  private linkFailures = 0;

  constructor(private readonly desk: Desk) {}

  canUndo(feed: string): boolean {
    return this.undos.newest !== undefined || this.problemWith(feed) !== undefined;
  }

  /** With a config file's keys; a slot's is its template. The same object until it changes. */
  camera(feed: string): JsonObject | undefined {
    const config = this.desk.configOf(feed);
    return config && this.drafts.shown(config);
  }

  problemWith(feed: string): Problem | undefined {
    return this.drafts.refused(this.desk.configOf(feed)?.name ?? "")?.problem;
  }

  /** For a template, whether any of its slots is. */
  isOnAir(name: string): boolean {
    const { desk } = this;
    return desk.roster.names.some((one) => desk.isOnAir(one) && desk.configOf(one)?.name === name);
  }

  /** Changes one setting of the camera that the operator has `seen`. */
  set(seen: JsonObject, path: Path, value: JsonValue | undefined, edited = path) {
    return this.change(seen, withValue(seen, path, value), [edited]);
  }

  /** Resolves to whether it was applied. If not, the form or a toast says why. */
  async change(before: JsonObject, after: JsonObject, edited: Path[]): Promise<boolean> {
    const change = { camera: before.name as string, edited, before, after: completed(after) };
    const { newest } = this.drafts;
    if (newest?.state === "waiting" && continues(newest.change, change)) {
      newest.change = merged(newest.change, change);
      await this.queue;
      return (newest as Draft).state === "accepted";
    }
    const draft: Draft = { change, state: "waiting" };
    this.drafts.add(draft);
    const failure = await this.inTurn(() => this.apply(draft));
    if (failure && !failure.problem) {
      this.drafts.drop((one) => one === draft);
      toast(failureText(failure, "applied"), true);
    }
    return !failure;
  }

  add(camera: JsonObject): Promise<Failure | undefined> {
    return this.inTurn(async () => {
      const failure = await this.insert(camera, this.cameraNames.length);
      if (!failure) this.undos.push({ kind: "added", camera: completed(camera) });
      return failure;
    });
  }

  remove(name: string): Promise<Failure | undefined> {
    return this.inTurn(async () => {
      const [camera, index] = [this.accepted(name), this.cameraNames.indexOf(name)];
      if (!camera) return removed(name);
      const failure = await this.delete(name);
      if (!failure) this.undos.push({ kind: "removed", camera, index });
      return failure;
    });
  }

  /** Drops the refused change of that feed's camera, or else takes back this console's last step. */
  async undo(feed: string): Promise<void> {
    const failure = await this.inTurn(async () => {
      const refused = this.drafts.refused(this.desk.configOf(feed)?.name ?? "");
      this.drafts.drop((draft) => draft === refused);
      const step = this.undos.newest;
      if (refused || !step) return undefined;
      if (step.kind === "added" && this.isOnAir(step.camera.name as string))
        return { message: `${step.camera.name} is on air; cut away from it first` };
      const failure = await this.takeBack(step);
      if (!failure) toast(undoneText(step));
      // A step that a colleague's work has overtaken must not block the steps before it.
      if (!failure?.ofLink) this.undos.pop();
      return failure;
    });
    if (failure) toast(failureText(failure, "undone"), true);
  }

  update(): void {
    // A session that has started again has its game's config, to which the old steps do not apply.
    if (this.client !== this.desk.watch.client) {
      this.client = this.desk.watch.client;
      this.drafts = new Drafts();
      this.undos = new UndoStack();
    }
    this.drafts.drop(({ state, change }) => {
      if (state !== "refused") return false;
      const present = this.accepted(change.camera);
      return !present || isForOtherRig(change, present);
    });
  }

  private get cameraNames(): string[] {
    return this.desk.watch.client.info?.config?.cameras.map(({ name }) => name) ?? [];
  }

  private accepted(name: string): JsonObject | undefined {
    const config = this.desk.watch.client.info?.config?.cameras.find((one) => one.name === name);
    return config && this.drafts.accepted(config);
  }

  private inTurn(task: () => Promise<Failure | undefined>): Promise<Failure | undefined> {
    const [linkFailures, askedAt] = [this.linkFailures, performance.now()];
    const result = this.queue.then(async () => {
      const isOld = performance.now() - askedAt > LONGEST_WAIT;
      if (isOld || linkFailures !== this.linkFailures) return { message: "the link stalled" };
      const failure = await task();
      if (failure?.ofLink) ++this.linkFailures;
      return failure;
    });
    this.queue = result.catch(() => {}); // the caller has the rejection
    return result;
  }

  /** A refused change goes again with the next one, since some keys are valid only together. */
  private async apply(draft: Draft): Promise<Failure | undefined> {
    const refused = this.drafts.refused(draft.change.camera);
    if (refused) draft.change = merged(refused.change, draft.change);
    this.drafts.drop((one) => one === refused);
    const sentAt = performance.now();
    const failure = await this.patch(draft);
    if (failure?.problem) Object.assign(draft, { state: "refused", problem: failure.problem });
    if (failure) this.undos.endGesture();
    else if (!same(draft.change.before, draft.change.after))
      this.undos.record(draft.change, sentAt);
    return failure;
  }

  private async patch(draft: Draft): Promise<Failure | undefined> {
    const { camera } = draft.change;
    const present = this.accepted(camera);
    if (!present) return removed(camera);
    if (isForOtherRig(draft.change, present))
      return { message: `someone else has changed the rig of ${camera}` };
    const change = rebased(draft.change, present);
    Object.assign(draft, { change, state: "sent" });
    const problem = typingProblem(change.after);
    if (problem) return { message: problem.message, problem };

    const reply = await this.desk.ask((operator) => operator.patchCamera(camera, patchOf(change)));
    if (reply.kind !== "done") return patchFailureOf(reply, change);
    draft.state = "accepted";
    void this.configHas(reply).then(() => this.drafts.drop((one) => one === draft));
    return undefined;
  }

  private async takeBack(step: Step): Promise<Failure | undefined> {
    if (step.kind === "removed") return this.insert(step.camera, step.index);
    if (step.kind === "added") {
      const name = step.camera.name as string;
      const present = this.accepted(name);
      if (!present) return removed(name);
      if (same(present, step.camera)) return this.delete(name);
      return { message: `someone else has changed ${name} since you added it` };
    }
    const draft: Draft = { change: reversed(step.change), state: "sent" };
    this.drafts.add(draft);
    const failure = await this.patch(draft);
    if (failure) this.drafts.drop((one) => one === draft);
    return failure;
  }

  private insert(camera: JsonObject, index: number): Promise<Failure | undefined> {
    return this.alterList((operator) =>
      operator.putCamera(fromJson(CameraConfigSchema, camera), index),
    );
  }

  private delete(name: string): Promise<Failure | undefined> {
    return this.alterList((operator) => operator.removeCamera(name));
  }

  /** It waits for the new list of cameras, which the next command may need. */
  private async alterList(send: (operator: Operator) => RequestId): Promise<Failure | undefined> {
    const reply = await this.desk.ask(send);
    if (reply.kind !== "done") return failureOf(reply);
    await this.configHas(reply);
    return undefined;
  }

  /** Waits for the tick of a command that was done, unless the pictures stop first. */
  private async configHas({ tick }: Reply): Promise<void> {
    const { desk } = this;
    const isBehind = () => (desk.program?.tick ?? tick) < tick;
    while (isBehind() && hasPictures(desk.watch.standing(desk.output).state))
      await pause(POLL_EVERY);
  }
}
