import type { Reply, RequestId } from "./link_types.js";
import { Recent } from "./recent.js";

const MOST_REPLIES = 1024;

/** Hands replies to `poll`, and to whoever awaits one. */
export class Replies {
  readonly #unpolled = new Recent<Reply>(MOST_REPLIES);
  readonly #answers = new Recent<Reply>(MOST_REPLIES);
  readonly #waiting = new Map<RequestId, ((reply: Reply) => void)[]>();

  deliver(reply: Reply): void {
    this.#unpolled.push(reply);
    if (reply.kind === "warning") return;
    this.#answers.push(reply);
    for (const resolve of this.#waiting.get(reply.request) ?? []) resolve(reply);
    this.#waiting.delete(reply.request);
  }

  drain(): Reply[] {
    return this.#unpolled.drain();
  }

  /** For a command that is still to be answered. */
  next(request: RequestId): Promise<Reply> {
    return new Promise((resolve) => {
      this.#waiting.set(request, [...(this.#waiting.get(request) ?? []), resolve]);
    });
  }

  /** For one that has been. */
  past(request: RequestId): Reply {
    for (let index = 0; index < this.#answers.length; ++index) {
      const answer = this.#answers.get(index);
      if (answer.request === request) return answer;
    }
    throw new RangeError(`request ${request} is not among the last ${MOST_REPLIES} answered`);
  }
}
