import { byId, setOptions, show } from "../dom.ts";
import { linkTo } from "../link/address.ts";
import { listSessions } from "../link/sessions.ts";
import type { Watch } from "../link/watch.ts";
import { toast } from "./toasts.ts";

const LIST_EVERY = 3000; // ms
const OPENING_KEYS = ["Enter", " ", "F4"];

/**
 * The top bar's list of sessions. A choice from the open list leaves this session at once. A key that
 * moves through the closed list may have been meant for a camera, so that choice waits for Enter.
 */
export function offerSessions({ session, role }: Watch): void {
  const list = byId<HTMLSelectElement>("sessions");
  let keyIsDown = false;
  const open = () => location.assign(linkTo({ session: list.value, feed: "program" }));
  const stay = () => {
    list.value = session;
  };
  list.addEventListener("keydown", (event) => {
    keyIsDown = !OPENING_KEYS.includes(event.key) && !event.altKey;
    if (event.key === "Escape") stay();
    if (event.key !== "Enter" || list.value === session) return;
    event.preventDefault();
    open();
  });
  for (const type of ["keyup", "pointerdown", "blur"]) {
    list.addEventListener(type, () => {
      keyIsDown = false;
      if (type !== "keyup") stay();
    });
  }
  list.addEventListener("change", () => {
    if (list.value === session) return;
    if (keyIsDown) toast(`Enter leaves ${session} for ${list.value}`);
    else open();
  });

  const offer = (names: string[]) =>
    setOptions(
      list,
      [...new Set([session, ...names])].map((name) => [name, name]),
    );
  const refresh = () =>
    listSessions(role).then(
      (sessions) => offer(sessions.map(({ name }) => name)),
      () => {}, // the stream's own state tells of any fault
    );
  show(list, true);
  offer([]);
  void refresh();
  setInterval(refresh, LIST_EVERY);
}
