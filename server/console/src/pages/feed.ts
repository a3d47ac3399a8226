// The bare page: one feed, for spectators and for a browser source.
import type { Extras } from "@camdirector/client";
import { byId, setAttribute, setText, show } from "../dom.ts";
import { linkTo, query, roleOr } from "../link/address.ts";
import { insetFault, insetOf } from "../link/insets.ts";
import { Scenery } from "../link/scenery.ts";
import { findSession } from "../link/sessions.ts";
import { hasPictures, WORDS } from "../link/states.ts";
import { Watch } from "../link/watch.ts";
import { clockText } from "../monitors/captions.ts";
import { Inset } from "../monitors/inset.ts";
import { Monitor } from "../monitors/monitor.ts";
import { openPainter } from "../monitors/open_painter.ts";
import { Recorder } from "../monitors/recorder.ts";
import { FeedList } from "../panels/feed_list.ts";
import { Notice } from "../panels/notice.ts";
import { PlaybackControls } from "../panels/playback_controls.ts";
import type { Painter } from "../scene/painter.ts";

const AWAKE_FOR = 3000; // ms for which the controls show after a touch
const FAULT_FOR = 6000; // ms

function wakeControlsOnTouch(): void {
  const controls = byId("controls");
  let timer = 0;
  const wake = () => {
    controls.classList.add("awake");
    clearTimeout(timer);
    timer = setTimeout(() => controls.classList.remove("awake"), AWAKE_FOR);
  };
  // A finger has no hover to show the controls first, so a touch on unseen ones presses nothing.
  let wereHidden = true;
  controls.addEventListener("pointerdown", () => {
    wereHidden = Number(getComputedStyle(controls).opacity) < 0.5;
  });
  const spare = (event: TouchEvent) => {
    if (wereHidden) event.preventDefault();
  };
  controls.addEventListener("touchstart", spare, { passive: false });
  addEventListener("pointermove", wake);
  addEventListener("pointerdown", wake);
  show(byId("fullscreen"), document.fullscreenEnabled);
  byId("fullscreen").addEventListener("click", () => {
    if (document.fullscreenElement) void document.exitFullscreen();
    else void document.documentElement.requestFullscreen();
  });
}

function play(watch: Watch, painter: Painter, notice: Notice): void {
  const monitor = new Monitor(byId("picture"));
  const inset = new Inset(monitor);
  const scenery = new Scenery();
  const record = byId<HTMLButtonElement>("record");
  let feed = query.get("feed") || "program";
  let fault = { text: "", until: 0 };
  const recorder = new Recorder(monitor, (text) => {
    fault = { text, until: performance.now() + FAULT_FOR };
  });
  // The server names what is wrong with a value, and the notice shows that.
  const pace = { maxRate: Number(query.get("max_rate")), batch: Number(query.get("batch")) };
  const subscribe = () => {
    const wanted = new Map<string, Extras>([[feed, { entities: true, level: true, ...pace }]]);
    const small = insetOf(feed, watch.client.info);
    if (small) wanted.set(small, { entities: !!watch.frames.get(small)?.replay, ...pace });
    watch.want(wanted);
  };
  subscribe();

  const feeds = new FeedList(watch, (chosen) => {
    feed = chosen;
    history.replaceState(null, "", linkTo({ session: watch.session, feed }));
    subscribe();
  });
  record.addEventListener("click", () => {
    if (recorder.seconds === undefined) recorder.start(`${watch.session}-${feed}`);
    else recorder.stop();
  });

  const playback = watch.readsSegments ? new PlaybackControls(watch) : undefined;

  watch.onUpdates = (updates) => {
    if (watch.client.status.state === "connected") subscribe(); // the config may gain an inset
    const standing = watch.standing(feed);
    const { state } = standing;
    painter.roundTrip = watch.client.status.roundTripMs ?? 0;
    const { outputs = [], cameras = [] } = watch.client.info ?? {};
    const badOption = state === "no_feed" && [...outputs, ...cameras].includes(feed);
    notice.show(badOption ? { ...standing, state: "failed" } : standing);
    if (state === "ended") recorder.stop();
    recorder.hasPictures = hasPictures(state);
    const flags = [
      playback?.update(updates, feed),
      watch.frames.get(feed)?.replay && "Replay",
      (state === "paused" || state === "stale") && WORDS[state][0],
      watch.entitiesWithheld && "Players are hidden from spectators",
      insetFault(watch.client.info),
      recorder.waiting && "Recording waits for a picture",
      performance.now() < fault.until && fault.text,
    ];
    setText(byId("flag"), flags.filter(Boolean).join(" · "));
    feeds.update(feed);
    const { seconds } = recorder;
    setText(
      record,
      seconds === undefined ? "Record" : `Save ${clockText(seconds * 1e6).slice(0, -2)}`,
    );
    setAttribute(record, "aria-pressed", seconds !== undefined);
    record.disabled = seconds === undefined && !hasPictures(state);
  };

  const draw = (now: number) => {
    requestAnimationFrame(draw);
    if (!painter.rested || !hasPictures(watch.standing(feed).state)) return;
    const picture = monitor.compose(watch, scenery, now, feed);
    if (!picture) return;
    const small = inset.composeBeside(
      picture,
      watch,
      scenery,
      now,
      insetOf(feed, watch.client.info),
    );
    painter.paint(small ? [picture, small] : [picture]);
    monitor.mark(picture, query.get("names") !== "0");
    if (small) inset.mark(small, false);
    inset.drawOnMain(now);
  };
  requestAnimationFrame(draw);
}

show(byId("furniture"), !query.has("clean"));
wakeControlsOnTouch();
const notice = new Notice();
const painter = openPainter(notice);
if (painter) {
  const readsSegments = query.get("segments") === "1";
  const role = readsSegments ? "spectator" : roleOr("spectator");
  const session = await findSession((standing, choices) => notice.show(standing, choices), role);
  document.title = `${session} · camdirector`;
  play(new Watch(session, role, readsSegments), painter, notice);
}
