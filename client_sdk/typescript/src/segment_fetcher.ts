import { create, type DescMessage, fromBinary, type MessageShape } from "@bufbuild/protobuf";
import { Damaged } from "./gunzip.js";
import { type HttpAnswer, type HttpFailure, httpGet } from "./http_get.js";
import type { Options } from "./link_types.js";
import { causeOf } from "./network_faults.js";
import * as pb from "./schema.js";
import { unpack } from "./unpack.js";

export const FIRST_RETRY_MS = 100;
export const LONGEST_RETRY_MS = 1000;
const NOT_YET_WAIT_MS = 500;

/** Where one feed's segments are. */
export interface SegmentSource {
  /** As `segmentsBase` gives it. */
  readonly base: string;
  readonly listPath: string;
  readonly token: Options["token"];
}

const isPassing = (status: number): boolean => status === 408 || status === 429 || status >= 500;

function messageIn<Schema extends DescMessage>(
  schema: Schema,
  answer: HttpAnswer,
): MessageShape<Schema> | undefined {
  try {
    return answer.isProtobuf ? fromBinary(schema, answer.body) : undefined;
  } catch {
    return undefined;
  }
}

const statusText = (answer: HttpAnswer): string =>
  messageIn(pb.ErrorSchema, answer)?.message ?? `the answer has status ${answer.status}`;

/**
 * Gets one feed's lists and packs, one at a time, and tries again after a passing fault. After
 * `close`, whatever is under way throws.
 */
export class SegmentFetcher {
  /** Why the last request got no answer. */
  trouble?: HttpFailure;

  readonly #source: SegmentSource;
  readonly #onTroubleChanged: () => void;
  readonly #stop = new AbortController();

  constructor(source: SegmentSource, onTroubleChanged: () => void) {
    this.#source = source;
    this.#onTroubleChanged = onTroubleChanged;
  }

  get isClosed(): boolean {
    return this.#stop.signal.aborted;
  }

  close(): void {
    this.#stop.abort();
  }

  /** The list, or why there is none. */
  async list(): Promise<pb.SegmentList | pb.Error> {
    const answer = await this.#get(this.#source.listPath, this.#source.token);
    const { status } = answer;
    const list = status === 200 ? messageIn(pb.SegmentListSchema, answer) : undefined;
    if (list?.next.startsWith("/")) return list;
    const refusal = status === 200 ? undefined : messageIn(pb.ErrorSchema, answer);
    const message = `no list of segments came, but an answer with status ${status}; check the address, and the cache`;
    return refusal ?? create(pb.ErrorSchema, { code: pb.Code.MALFORMED, message });
  }

  /** As `file`, but it waits for a segment that is not made yet. */
  async segment(path: string): Promise<pb.Pack | string> {
    for (;;) {
      const answer = await this.#get(path);
      if (answer.status !== 204) return this.#packIn(answer);
      await this.wait(NOT_YET_WAIT_MS);
    }
  }

  /** The pack, or what is wrong with the file, such as "is missing: ...". */
  async file(path: string): Promise<pb.Pack | string> {
    return this.#packIn(await this.#get(path));
  }

  /** The wait is cut by up to half at random, so that a crowd does not come back all at once. */
  async wait(milliseconds: number): Promise<void> {
    const { signal } = this.#stop;
    signal.throwIfAborted();
    await new Promise<void>((resolve) => {
      const finish = (): void => {
        clearTimeout(timer);
        signal.removeEventListener("abort", finish);
        resolve();
      };
      const timer = setTimeout(finish, (milliseconds * (1 + Math.random())) / 2);
      signal.addEventListener("abort", finish);
    });
    signal.throwIfAborted();
  }

  async #packIn(answer: HttpAnswer): Promise<pb.Pack | string> {
    if (answer.status !== 200) return `is missing: ${statusText(answer)}`;
    try {
      return await unpack(answer.body);
    } catch (fault) {
      if (fault instanceof Damaged) return `is damaged: ${fault.message}`;
      throw fault;
    }
  }

  async #get(path: string, token: Options["token"] = ""): Promise<HttpAnswer> {
    for (let retryMs = FIRST_RETRY_MS; ; retryMs = Math.min(2 * retryMs, LONGEST_RETRY_MS)) {
      const result = await this.#tryOnce(path, token);
      this.#stop.signal.throwIfAborted();
      if ("status" in result && !isPassing(result.status)) {
        if (this.trouble) this.#setTrouble(undefined);
        return result;
      }
      this.#setTrouble(
        "status" in result ? { reason: statusText(result), worthRetrying: true } : result,
      );
      await this.wait(retryMs);
    }
  }

  async #tryOnce(
    path: string,
    token: NonNullable<Options["token"]>,
  ): Promise<HttpAnswer | HttpFailure> {
    let text: string;
    try {
      text = typeof token === "function" ? await token() : token;
    } catch (fault) {
      return { reason: `the token callback failed: ${causeOf(fault)}`, worthRetrying: true };
    }
    this.#stop.signal.throwIfAborted();
    // The "/" keeps a path that a file names from running on into the host's name.
    return httpGet(`${this.#source.base}/${path.replace(/^\//, "")}`, text, this.#stop.signal);
  }

  #setTrouble(trouble: HttpFailure | undefined): void {
    this.trouble = trouble;
    this.#onTroubleChanged();
  }
}
