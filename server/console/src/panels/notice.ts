import { FrameState, type SessionStatus } from "@camdirector/client/schema";
import { byId, el, Rows, setText, show } from "../dom.ts";
import { linkTo } from "../link/address.ts";
import { hasPictures, type Standing, sentence, WORDS } from "../link/states.ts";
import { clockText } from "../monitors/captions.ts";
import { offerTokenBox } from "./token_box.ts";

function summary({ state, timeUs, watchers }: SessionStatus): string {
  if (state === FrameState.UNSPECIFIED) return "waiting out its delay";
  const parts = [
    FrameState[state].toLowerCase(),
    clockText(Number(timeUs)),
    `${watchers} watching`,
  ];
  return parts.join(" · ");
}

/** Says in plain words why there is no picture, and offers the sessions or takes a token. */
export class Notice {
  readonly element = byId("notice");
  private readonly sessions = new Rows(
    byId("notice-sessions"),
    (session: SessionStatus) => session.name,
    ({ name }) => {
      const note = el("span", { class: "note" });
      const link = el("a", { href: linkTo({ session: name }) }, el("b", {}, name), note);
      return { element: el("li", {}, link), note };
    },
  );

  constructor() {
    offerTokenBox("token");
  }

  show({ state, reason }: Standing, choices: SessionStatus[] = []): void {
    const [title, text] = WORDS[state];
    show(this.element, !hasPictures(state));
    show(byId("notice-token"), state === "not_allowed");
    setText(byId("notice-title"), title);
    const cause = reason && sentence(reason);
    setText(byId("notice-text"), [cause, text].filter(Boolean).join(" "));
    for (const [session, { note }] of this.sessions.sync(choices)) setText(note, summary(session));
  }
}
