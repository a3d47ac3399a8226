import { type DescMessage, fromJsonString, type MessageShape } from "@bufbuild/protobuf";
import { type Role, token, tokenFault } from "./address.ts";

const PATIENCE = 10_000; // ms

/** The server said no, or would have. */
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
  const fault = tokenFault();
  if (fault) throw new Refusal(401, fault);
  const response = await fetch(`v1/${path}`, {
    headers: token ? { Authorization: `Bearer ${token}` } : {},
    cache: "no-store",
    signal: AbortSignal.timeout(PATIENCE),
  });
  if (response.ok) return response;
  const body = await response.json().catch(() => ({})); // a proxy's own page is not JSON
  throw new Refusal(response.status, body.message ?? `the server answered ${response.status}`);
}

/** With a `role`, the answer is what that role may see, also on a server with no secret. */
export async function getMessage<Schema extends DescMessage>(
  schema: Schema,
  path: string,
  role: Role = "operator",
): Promise<MessageShape<Schema>> {
  const response = await get(role === "operator" ? path : `${path}?role=${role}`);
  return fromJsonString(schema, await response.text(), { ignoreUnknownFields: true });
}

export function pause(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
