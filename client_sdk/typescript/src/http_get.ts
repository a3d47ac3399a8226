import { MOST_PACK_BYTES } from "./gunzip.js";
import type { Options } from "./link_types.js";
import { causeOf, lastingCause } from "./network_faults.js";

const SILENCE_MS = 10_000;

export interface HttpAnswer {
  readonly status: number;
  readonly isProtobuf: boolean;
  readonly body: Uint8Array;
}

/** A request that got no answer. */
export interface HttpFailure {
  readonly reason: string;
  readonly worthRetrying: boolean;
}

/** The address of segments, with no "/" at its end. Throws if it cannot be used. */
export function segmentsBase({ segments = "", ca }: Options): string {
  const usage = "the address of segments must be http://HOST[:PORT][/PATH], or https";
  if (!/^https?:\/\/[^\s/?#@][^\s?#@]*$/.test(segments)) throw new Error(usage);
  if (ca !== undefined) {
    throw new Error("segments cannot take certificates to trust; set NODE_EXTRA_CA_CERTS instead");
  }
  try {
    return new URL(segments).href.replace(/\/+$/, "");
  } catch {
    throw new Error(usage);
  }
}

async function readBody(response: Response, onProgress: () => void): Promise<Uint8Array> {
  const reader = response.body?.getReader();
  const pieces: Uint8Array[] = [];
  let size = 0;
  for (let piece = await reader?.read(); piece?.value; piece = await reader?.read()) {
    size += piece.value.length;
    if (size > MOST_PACK_BYTES) throw new Error("its answer is too large");
    pieces.push(piece.value);
    onProgress();
  }
  const body = new Uint8Array(size);
  let filled = 0;
  for (const piece of pieces) {
    body.set(piece, filled);
    filled += piece.length;
  }
  return body;
}

/**
 * One GET, which `stop` ends early. With no token it carries nothing that tells one client from
 * another, so that a cache can give them all the same answer.
 */
export async function httpGet(
  url: string,
  token: string,
  stop: AbortSignal,
): Promise<HttpAnswer | HttpFailure> {
  const request = new AbortController();
  const abort = (): void => request.abort();
  stop.addEventListener("abort", abort);
  let timer = setTimeout(abort, SILENCE_MS);
  const onProgress = (): void => {
    clearTimeout(timer);
    timer = setTimeout(abort, SILENCE_MS);
  };
  try {
    const response = await fetch(url, {
      // What cannot stand in a header is replaced, so that the server refuses it and says why.
      headers: token ? { Authorization: `Bearer ${token.replace(/[^!-~]/g, "~")}` } : {},
      credentials: "omit",
      signal: request.signal,
    });
    const isProtobuf = response.headers.get("Content-Type") === "application/protobuf";
    return { status: response.status, isProtobuf, body: await readBody(response, onProgress) };
  } catch (fault) {
    if (request.signal.aborted) return { reason: "it does not answer", worthRetrying: true };
    abort();
    // Node gives the network's own fault as the cause. A browser hides it.
    const cause = (fault as Error).cause ?? fault;
    const { code = "" } = cause as { code?: unknown };
    const reason = lastingCause(`${code}`, causeOf(cause));
    return { reason: reason ?? (causeOf(cause) || `${code}`), worthRetrying: !reason };
  } finally {
    clearTimeout(timer);
    stop.removeEventListener("abort", abort);
  }
}
