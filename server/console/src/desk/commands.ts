import type { Operator, Reply, RequestId } from "@camdirector/client";
import { COMMAND_LIFETIME, type Watch } from "../link/watch.ts";
import { toast } from "../panels/toasts.ts";

const ANSWER_WITHIN = 1000 * (COMMAND_LIFETIME + 1); // ms
const NO_ANSWER = "the server has not answered. The command took effect at once, or it never will";

export type Send = (operator: Operator) => RequestId;

/** A sentence for the operator about a reply that is not `done`. */
export function replyText({ kind, code, message, outcomeUnknown }: Reply): string {
  if (kind === "warning") return `Warning: ${message}`;
  if (outcomeUnknown) return `Outcome unknown: ${message}`;
  if (code === "too_late") return "Too late: the link held a command up, so it had no effect";
  return `Refused: ${message}`;
}

/** Sends an operator's commands, and tells the operator what became of any that did not work. */
export class Commands {
  /** Requests whose errors a panel shows by itself. */
  private readonly awaited = new Set<RequestId>();
  /** Commands that the server has accepted, but that no frame shows yet. */
  private accepted: { tick: number; resolve: () => void }[] = [];

  constructor(
    private readonly watch: Watch,
    private readonly isLive: () => boolean,
  ) {}

  /** Resolves once frames and the session's info show the command, or once it has failed. */
  async send(send: Send): Promise<void> {
    const { operator, role } = this.watch;
    if (!operator) return toast(`This console is read-only: its role is ${role}`, true);
    if (!this.isLive()) return toast("Not sent: this console has no live picture", true);
    const { kind, tick } = await this.answerTo(operator, send(operator));
    if (kind === "done")
      await new Promise<void>((resolve) => this.accepted.push({ tick, resolve }));
  }

  /** Leaves the reply to the caller. */
  async ask(send: Send): Promise<Reply> {
    const { operator } = this.watch;
    if (!operator || !this.isLive()) {
      const message = "not sent, since this console has no live picture";
      return { kind: "error", request: 0, tick: 0, message, key: "" };
    }
    const request = send(operator);
    this.awaited.add(request);
    return this.answerTo(operator, request);
  }

  /** `shownTick` is that of the newest frame. */
  take(replies: Reply[], shownTick: number): void {
    for (const reply of replies) {
      if (!this.awaited.delete(reply.request) && reply.kind !== "done")
        toast(replyText(reply), true);
    }
    const horizon = this.isLive() ? shownTick : Infinity;
    for (const { tick, resolve } of this.accepted) if (tick <= horizon) resolve();
    this.accepted = this.accepted.filter(({ tick }) => tick > horizon);
  }

  /** The SDK gives a command up only when the link is back, and an operator cannot wait for that. */
  private async answerTo(operator: Operator, request: RequestId): Promise<Reply> {
    const timer = setTimeout(() => toast(`Outcome unknown: ${NO_ANSWER}`, true), ANSWER_WITHIN);
    const reply = await operator.answer(request);
    clearTimeout(timer);
    return reply;
  }
}
