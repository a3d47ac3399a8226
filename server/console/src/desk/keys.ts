import { byId } from "../dom.ts";
import type { Desk } from "./desk.ts";
import type { Replays } from "./replays.ts";
import type { Push, Steering } from "./steering.ts";
import type { Switcher } from "./switcher.ts";

/** Keys that press a button, so that a key can do nothing which its button cannot. */
const BUTTONS: Record<string, string> = {
  c: "cut",
  b: "blend",
  h: "hold",
  o: "director",
  g: "guides",
  n: "names",
  i: "inset-swap",
  z: "camera-undo",
  "?": "help-open",
};

const STICKS: Record<string, Push> = {
  w: ["moveZ", 1],
  s: ["moveZ", -1],
  d: ["moveX", 1],
  a: ["moveX", -1],
  e: ["moveY", 1],
  q: ["moveY", -1],
  "+": ["zoom", 1],
  "=": ["zoom", 1],
  "-": ["zoom", -1],
  arrowright: ["lookX", 1],
  arrowleft: ["lookX", -1],
  arrowup: ["lookY", 1],
  arrowdown: ["lookY", -1],
};

/** Where letters and digits are text, or find an entry. A list of a few fixed choices opts out. */
const USES_LETTERS =
  "select:not([data-shortcuts]), textarea, input:not([type=range], [type=checkbox])";
/** Where arrow keys have a use of their own. */
const USES_ARROWS = "select, input, #map canvas, .list, .list *, .form *";

export function listenToKeys(desk: Desk, switcher: Switcher, replays: Replays, steering: Steering) {
  // These may follow another key at once, before the next update has enabled their buttons.
  const commands: Record<string, () => void> = {
    u: () => switcher.release(),
    r: () => replays.air(),
    l: () => replays.stop(),
  };
  const repeating: Record<string, () => void> = {
    "[": () => switcher.step(-1),
    "]": () => switcher.step(1),
    ",": () => replays.scrubBy(-0.2),
    ".": () => replays.scrubBy(0.2),
  };
  addEventListener("keyup", (event) => steering.held.delete(event.code));
  addEventListener("keydown", (event) => {
    const target = event.target as HTMLElement;
    if (event.ctrlKey || event.metaKey || event.altKey) return steering.held.clear();
    if (document.querySelector("dialog[open]")) return;
    if (target.matches(USES_LETTERS)) {
      if (event.key === "Escape") byId("preview").querySelector("canvas")?.focus();
      return;
    }
    const key = event.key.toLowerCase();
    const digit = /^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1];
    const [button, command, stick, repeat] = [
      BUTTONS[key],
      commands[key],
      STICKS[key],
      repeating[key],
    ];
    if (digit && !key.startsWith("arrow")) {
      const camera = desk.roster.names[(Number(digit) + 9) % 10];
      if (event.repeat || camera === undefined) return;
      if (event.shiftKey) switcher.cut(camera);
      else switcher.preview(camera);
    } else if (button) {
      if (!event.repeat) byId(button).click();
    } else if (command) {
      if (!event.repeat) command();
    } else if (stick && !(key.startsWith("arrow") && target.matches(USES_ARROWS))) {
      steering.push(event.code, stick);
    } else if (repeat) {
      repeat();
    } else {
      return;
    }
    event.preventDefault(); // a list that has the focus would otherwise jump to that letter
  });
}
