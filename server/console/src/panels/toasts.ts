import { byId, el } from "../dom.ts";

const MOST = 3;

/** A line that shows for a few seconds, and is read out. */
export function toast(text: string, refused = false): void {
  const toasts = byId("toasts");
  if (toasts.lastChild?.textContent === text) return;
  const line = el("p", { class: refused ? "refused" : undefined }, text);
  toasts.append(line);
  if (toasts.childElementCount > MOST) toasts.firstChild?.remove();
  setTimeout(() => line.remove(), refused ? 8000 : 4000);
}
