import { type DescMessage, fromJsonString, type MessageShape } from "@bufbuild/protobuf";
import { token } from "./address.ts";

const PATIENCE = 10_000; // ms

/** The server answered, and said no. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** `path` is under /v1. It is relative to the page, which may be behind a proxy's prefix. */
export async function get(path: string): Promise<Response> {
  const response = await fetch(`v1/${path}`, {
    headers: token ? { Authorization: `Bearer ${token}` } : {},
    cache: "no-store",
    signal: AbortSignal.timeout(PATIENCE),
  });
  if (response.ok) return response;
  const body = await response.json().catch(() => ({})); // a proxy's own page is not JSON
  throw new Refusal(response.status, body.message ?? `the server answered ${response.status}`);
}

export async function getMessage<Schema extends DescMessage>(
  schema: Schema,
  path: string,
): Promise<MessageShape<Schema>> {
  return fromJsonString(schema, await (await get(path)).text(), { ignoreUnknownFields: true });
}

export function pause(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
