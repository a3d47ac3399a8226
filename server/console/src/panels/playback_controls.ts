import type { Spectator, Updates } from "@camdirector/client";
import { byId, setText, show } from "../dom.ts";
import { Lateness } from "../link/lateness.ts";
import { hasPictures, sentence } from "../link/states.ts";
import type { Watch } from "../link/watch.ts";

const STEP_BACK = 10; // s
const LIVE_WITHIN = 2; // s; segments are a second long, so less than this cannot be made up
const SEGMENTS_DELAY = 3; // s that segments add to the public delay, at most
const WARNING_FOR = 10_000; // ms

/** The bare page's controls and messages for segments: pause, go back, and return to live. */
export class PlaybackControls {
  private readonly pause = byId<HTMLButtonElement>("pause");
  private readonly back = byId<HTMLButtonElement>("back");
  private readonly live = byId<HTMLButtonElement>("live");
  private lateness = new Lateness();
  private client: Spectator;
  private feed = "";
  private warningUntil = 0;

  constructor(private readonly watch: Watch) {
    this.client = watch.client;
    show(byId("playback"), true);
    byId("controls").classList.add("with-playback");
    this.pause.addEventListener("click", () => watch.pausePlayback(!watch.playbackPaused));
    this.back.addEventListener("click", () => {
      watch.client.playFrom(this.lateness.seconds(performance.now()) + STEP_BACK);
      this.lateness.expectJump();
    });
    this.live.addEventListener("click", () => {
      watch.client.playFrom(0);
      watch.pausePlayback(false);
      this.lateness.reset();
    });
  }

  /** `feed` is the one on the page. Returns a few words for the page's flag, unless it is live. */
  update({ frames, replies }: Updates, feed: string): string | undefined {
    const { watch } = this;
    const now = performance.now();
    const { info } = watch.client;
    // A paused player would never show another feed.
    if (this.feed !== feed && watch.playbackPaused) watch.pausePlayback(false);
    this.feed = feed;
    for (const frame of frames) if (frame.feed === feed) this.lateness.note(frame, info, now);
    if (this.client !== watch.client) this.lateness = new Lateness();
    this.client = watch.client;

    const warning = replies.filter(({ kind }) => kind === "warning").at(-1);
    if (warning) {
      setText(byId("warning"), sentence(warning.message));
      this.warningUntil = now + WARNING_FOR;
    } else if (now > this.warningUntil) {
      setText(byId("warning"), "");
    }

    const playing = hasPictures(watch.standing(feed).state);
    const behind = playing ? this.lateness.seconds(now) : 0;
    const isLive = behind < LIVE_WITHIN && !watch.playbackPaused;
    const behindGame = Math.round((info?.delay ?? 0) + SEGMENTS_DELAY + (isLive ? 0 : behind));
    setText(byId("behind"), playing ? `About ${behindGame} s behind the game` : "");
    setText(this.pause, watch.playbackPaused ? "Play" : "Pause");
    this.pause.disabled = !playing && !watch.playbackPaused;
    this.back.disabled = !playing;
    this.live.disabled = isLive;
    if (isLive) return undefined;
    return `${watch.playbackPaused ? "Playback paused, " : ""}${Math.round(behind)} s behind live`;
  }
}
