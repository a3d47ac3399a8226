import { type SessionStatus, SessionStatusSchema } from "@camdirector/client/schema";
import { getMessage, pause } from "../link/api.ts";
import { hasPictures } from "../link/states.ts";
import type { Watch } from "../link/watch.ts";

const ASK_EVERY = 1000; // ms

/** Asks the HTTP API for the session's status, for as long as the stream has pictures. */
export class StatusPoller {
  /** The last answer, unless the last request failed. */
  status: SessionStatus | undefined;
  /** Why the last request failed, if it did. A stream outlives its token, for one. */
  fault: Error | undefined;

  constructor(private readonly watch: Watch) {
    void this.keepAsking();
  }

  private async keepAsking(): Promise<void> {
    const { session, role } = this.watch;
    for (;;) {
      if (!hasPictures(this.watch.standing("preview").state)) {
        await pause(50);
        continue;
      }
      try {
        this.status = await getMessage(SessionStatusSchema, `sessions/${session}`, role);
        this.fault = undefined;
      } catch (fault) {
        this.status = undefined;
        this.fault = fault as Error;
      }
      await pause(ASK_EVERY);
    }
  }
}
