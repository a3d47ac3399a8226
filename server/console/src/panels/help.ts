import { byId, el } from "../dom.ts";

const SHEET: Record<string, [string, string][]> = {
  Switching: [
    ["1 … 9, 0", "Put a camera on preview; so does a click on its tile"],
    ["[ ]", "Preview the camera before, or the next"],
    ["C", "Cut: air what preview has, be it a camera or the cue"],
    ["B", "Blend to preview"],
    ["Shift 1 … 0", "Cut straight to a camera"],
    ["H", "Hold the present shot, or let it go"],
    ["U", "Release: end a take, a hold or a replay"],
    ["O", "Director on or off"],
  ],
  Replay: [
    [", .", "Move the cue's start back and on"],
    ["R", "Air the cue, or else the last 5 s"],
    ["1 … 9, 0", "Film the cue with that camera, in place of the director"],
    ["L", "End the replay on air, or else drop the cue"],
  ],
  Console: [
    ["G", "Framing guides"],
    ["N", "Names"],
    ["I", "Swap program and its inset on this screen; nothing changes on air"],
    ["Z", "Undo a change to a camera"],
    ["Esc", "Leave a text box or a list, so that keys switch again"],
  ],
  "Steering the camera on preview": [
    ["← → ↑ ↓", "Turn; so does a drag on the picture"],
    ["W A S D", "Fly forward, left, back and right"],
    ["Q E", "Fly down and up"],
    ["+ −", "Zoom; so does the wheel"],
  ],
  Map: [
    ["Click", "On an entity, to follow it; on a camera, to preview it"],
    ["Drag", "A square, to place a tripod or a rail's point; elsewhere, to pan"],
    ["Wheel", "Zoom"],
  ],
  Gamepad: [
    ["Sticks", "The left flies, and the right turns"],
    ["Triggers", "Down and up"],
    ["Pad ↑ ↓", "Zoom"],
    ["Bumpers", "Preview the camera before, or the next"],
    ["A B X Y", "Cut, blend, hold, director"],
  ],
};

export function offerHelp(): void {
  const dialog = byId<HTMLDialogElement>("help");
  for (const [title, lines] of Object.entries(SHEET)) {
    const terms = lines.flatMap(([keys, text]) => [
      el("dt", {}, el("kbd", {}, keys)),
      el("dd", {}, text),
    ]);
    byId("help-sheet").append(el("section", {}, el("h3", {}, title), el("dl", {}, ...terms)));
  }
  byId("help-open").addEventListener("click", () => dialog.showModal());
  byId("help-close").addEventListener("click", () => dialog.close());
}
