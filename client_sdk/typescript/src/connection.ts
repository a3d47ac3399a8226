import type { Link } from "./link.js";
import type { LinkStatus, Reply, RequestId } from "./link_types.js";

/**
 * What every client has. It connects in the background, and reconnects with back-off and restores
 * its state until it ends, fails or is closed.
 */
export abstract class Connection {
  protected constructor(protected readonly link: Link) {}

  /** A new object at each change. Once it is final, one more `poll` returns all that is left. */
  get status(): LinkStatus {
    return this.link.status;
  }

  /** Waits until the server has everything sent so far. False if it has not by then. */
  flush(timeoutMs = 5000): Promise<boolean> {
    return this.link.flush(timeoutMs);
  }

  /** Waits for a command's reply, done or error, which `poll` returns as well. */
  answer(request: RequestId): Promise<Reply> {
    return this.link.answer(request);
  }

  /** Closes at once; `flush` first to be sure of delivery. */
  close(): void {
    this.link.finish("closed", "this client was closed");
  }
}
