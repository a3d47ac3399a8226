export type Role = "operator" | "crew" | "spectator";

const ROLES: Role[] = ["operator", "crew", "spectator"];

export const query = new URLSearchParams(location.search);
/** In the fragment, which browsers send to no server and so to no log. */
export const token = new URLSearchParams(location.hash.slice(1)).get("token") ?? "";
addEventListener("hashchange", () => location.reload());

/** Why no request can carry the token, if none can. Chat programs shorten long text with a "…". */
export function tokenFault(): string | undefined {
  const [stray] = /[^\x20-\x7e]/u.exec(token) ?? [];
  return stray && `the token has a "${stray}" in it, so it was cut short or changed; copy it whole`;
}

function claims(): { role?: unknown; session?: unknown } {
  try {
    const payload = (token.split(".")[1] ?? "").replaceAll("-", "+").replaceAll("_", "/");
    return JSON.parse(atob(payload)) ?? {};
  } catch {
    return {}; // the server says what is wrong with it
  }
}

/** The token's role, or else that of `?role=`, or else the page's usual one. */
export function roleOr(usual: Role): Role {
  const wanted = claims().role ?? query.get("role");
  return ROLES.find((role) => role === wanted) ?? usual;
}

/** That of `?session=`, or else the only one that the token is for. */
export function namedSession(): string | undefined {
  const { session } = claims();
  return (
    query.get("session") || (typeof session === "string" && session !== "*" ? session : undefined)
  );
}

/** This page or another beside it, with the same token and some of the query changed. */
export function linkTo(changes: Record<string, string>, page = location.pathname): string {
  const url = new URL(page, location.href);
  url.search = new URLSearchParams({ ...Object.fromEntries(query), ...changes }).toString();
  url.hash = location.hash;
  return url.href;
}
