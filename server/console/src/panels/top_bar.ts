import type { Desk } from "../desk/desk.ts";
import { byId, el, Rows, setAttribute, setText } from "../dom.ts";
import { linkTo } from "../link/address.ts";
import { hasPictures, type State, WORDS } from "../link/states.ts";
import { clockText } from "../monitors/captions.ts";
import { offerSessions } from "./session_list.ts";

const LAGGING = 1000; // ms of round trip
const RATES_OVER = 2000; // ms

/** One that is `lagging` is never called live, since program has moved on from what it shows. */
export function showState(state: State, lagging = false): void {
  const late = lagging && state === "live";
  setText(byId("state"), late ? "Lagging" : WORDS[state][0]);
  setAttribute(byId("state"), "data-state", late ? "lagging" : state);
}

/** The session, the time on air and the health of the link. */
export class TopBar {
  private readonly health = new Rows(
    byId("health"),
    ([name]: [string, string]) => name,
    ([name]) => {
      const value = el("dd");
      return { element: el("div", {}, el("dt", {}, name), value), value };
    },
  );
  private counted = { at: performance.now(), ticks: 0, pictures: 0 };
  private rates: { ticks: number; pictures: number } | undefined;

  constructor(private readonly desk: Desk) {
    offerSessions(desk.watch);
  }

  /** `ticks` and `pictures` count up with each that is received, and drawn. */
  update(state: State, ticks: number, pictures: number): void {
    const { watch, program, roster, output } = this.desk;
    const at = performance.now();
    const seconds = (at - this.counted.at) / 1000;
    if (seconds * 1000 > RATES_OVER) {
      const rate = (count: number) => Math.round(count / seconds);
      this.rates = {
        ticks: rate(ticks - this.counted.ticks),
        pictures: rate(pictures - this.counted.pictures),
      };
      this.counted = { at, ticks, pictures };
    }
    showState(state, (watch.client.status.roundTripMs ?? 0) > LAGGING);
    setText(byId("clock"), program ? clockText(program.timeUs) : "");
    for (const page of ["feed", "overlay"]) {
      setAttribute(
        byId(`${page}-link`),
        "href",
        linkTo({ session: watch.session, feed: output }, page),
      );
    }
    const { info, status } = watch.client;
    const rows: [string, string][] = [
      ["Role", watch.operator ? watch.role : `${watch.role}, read-only`],
    ];
    if (info && hasPictures(state)) {
      rows.push(
        ["Delay", `${Number(info.delay.toFixed(1))} s`],
        ["Ping", `${status.roundTripMs?.toFixed(0) ?? "–"} ms`],
        ["Ticks", `${this.rates?.ticks ?? "–"}/${info.tickRate}`],
        ["Drawn", `${this.rates?.pictures ?? "–"}/s`],
        ["Watching", String(roster.status?.watchers ?? "–")],
      );
    }
    for (const [[, text], { value }] of this.health.sync(rows)) setText(value, text);
  }
}
