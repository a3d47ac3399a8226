// Carries the knowledge that a session's config is unsaved over a reload of the tab.

const keyOf = (session: string) => `unsaved ${session}`;

/** A browser that blocks storage throws at any use of it, and then a reload forgets. */
function withStorage<Result>(use: (storage: Storage) => Result): Result | undefined {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}

export function leaveUnsavedNote(session: string, config: string): void {
  withStorage((storage) => storage.setItem(keyOf(session), config));
}

/** Whether the page before this one left that same config unsaved. It uses the note up. */
export function takeUnsavedNote(session: string, config: string): boolean {
  const noted = withStorage((storage) => storage.getItem(keyOf(session)));
  withStorage((storage) => storage.removeItem(keyOf(session)));
  return noted === config;
}
