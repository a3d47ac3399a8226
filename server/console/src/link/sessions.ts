import {
  SessionListSchema,
  type SessionStatus,
  SessionStatusSchema,
} from "@camdirector/client/schema";
import { linkTo, namedSession, type Role, roleOr } from "./address.ts";
import { getMessage, pause, Refusal } from "./api.ts";
import type { Standing } from "./states.ts";

export async function listSessions(role: Role): Promise<SessionStatus[]> {
  return (await getMessage(SessionListSchema, "sessions", role)).sessions;
}

export function sessionStatus(session: string, role: Role): Promise<SessionStatus> {
  return getMessage(SessionStatusSchema, `sessions/${session}`, role);
}

/** The session that the address names, or else the only one. Until then, `report` hears why not. */
export async function findSession(
  report: (standing: Standing, choices?: SessionStatus[]) => void,
  role = roleOr("operator"),
): Promise<string> {
  const named = namedSession();
  if (named) return named;
  for (; ; await pause(1000)) {
    try {
      const sessions = await listSessions(role);
      const [first] = sessions;
      if (first && sessions.length === 1) {
        history.replaceState(null, "", linkTo({ session: first.name })); // a reload stays with it
        return first.name;
      }
      report({ state: first ? "choosing" : "waiting" }, sessions);
    } catch (fault) {
      const refused = fault instanceof Refusal && (fault.status === 401 || fault.status === 403);
      report(refused ? { state: "not_allowed", reason: fault.message } : { state: "reconnecting" });
    }
  }
}
