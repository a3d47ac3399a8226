export const causeOf = (fault: unknown): string =>
  fault instanceof Error ? fault.message : `${fault}`;

/** For one of Node's network errors that no retry will mend: the cause, for people. */
export function lastingCause(code: string, message: string): string | undefined {
  if (/CERT|UNABLE_TO_VERIFY/.test(code)) return `its certificate is not trusted: ${message}`;
  if (code.startsWith("HPE_")) return "it does not speak HTTP; use the server's --http port";
  return undefined;
}
