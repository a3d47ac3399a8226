import type { CameraStatus } from "@camdirector/client/schema";
import { byId, setOptions } from "../dom.ts";
import { query } from "../link/address.ts";
import { pause } from "../link/api.ts";
import { sessionStatus } from "../link/sessions.ts";
import type { Watch } from "../link/watch.ts";

const ASK_EVERY = 3000; // ms
const SLOT = /-\d+$/;

/** The bare page's list of feeds: the outputs but `preview`, and each camera with whom it films. */
export class FeedList {
  private readonly list = byId<HTMLSelectElement>("feeds");
  private cameras = new Map<string, CameraStatus>();
  private isOpen = false;

  constructor(
    private readonly watch: Watch,
    choose: (feed: string) => void,
  ) {
    this.list.addEventListener("change", () => choose(this.list.value));
    for (const type of ["mousedown", "change", "blur"]) {
      this.list.addEventListener(type, () => {
        this.isOpen = type === "mousedown";
      });
    }
    // A crowd behind a cache must not reach the server.
    if (!query.has("clean") && !watch.readsSegments) void this.keepAsking();
  }

  /** `shown` is the feed on the page, which is listed whatever it is. */
  update(shown: string): void {
    if (this.isOpen) return; // its rows must not move under a finger
    const { outputs = [], cameras = [] } = this.watch.client.info ?? {};
    const isOffered = (feed: string) => {
      if (outputs.includes(feed)) return feed !== "preview";
      if (this.watch.readsSegments) return true; // it cannot know which slots are empty
      return !SLOT.test(feed) || this.cameras.get(feed)?.targetLost === false;
    };
    const feeds = [...new Set([...outputs, ...cameras, shown])];
    setOptions(
      this.list,
      feeds.filter((feed) => feed === shown || isOffered(feed)).map((feed) => this.option(feed)),
    );
    if (this.list.value !== shown) this.list.value = shown;
  }

  private option(feed: string): [string, string] {
    const { subjectName, targetLost } = this.cameras.get(feed) ?? {};
    if (!subjectName || targetLost) return [feed, feed];
    // An option's text is read back with its spaces collapsed, and must match to be left alone.
    return [feed, `${subjectName} · ${feed}`.replace(/\s+/g, " ").trim()];
  }

  private async keepAsking(): Promise<void> {
    const { session, role } = this.watch;
    for (;;) {
      while (!this.watch.client.info || document.hidden) await pause(100);
      // After a failure the list stays as it was. The stream's own state tells of any fault.
      const status = await sessionStatus(session, role).catch(() => undefined);
      if (status) this.cameras = new Map(status.cameras.map((camera) => [camera.name, camera]));
      await pause(ASK_EVERY);
    }
  }
}
