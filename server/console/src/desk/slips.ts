// Guards against input that would change the show by accident.
import { byId } from "../dom.ts";
import { toast } from "../panels/toasts.ts";
import type { Desk } from "./desk.ts";

/** Buttons whose second press would undo the first, or act on something else. */
const PRESSED_ONCE = "#cut, #blend, #hold, #director, #replay-air, #replay-stop, #camera-remove";
/** Lists whose choice leaves the show, or sends the next cut to another output. */
const CHOSEN_WHEN_OPEN = "#sessions, #output";
const OPENS_OR_LEAVES = /^(?:Tab|Enter|Escape| |F\d+)$/;

const isIn = ({ target }: Event, selector: string) =>
  target instanceof Element && target.closest(selector) !== null;

function swallow(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** Listens before the element's own listeners do. */
function intercept<Type extends keyof WindowEventMap>(
  type: Type,
  listener: (event: WindowEventMap[Type]) => void,
): void {
  addEventListener(type, listener, { capture: true });
}

function ignoreSecondPresses(): void {
  intercept("click", (event) => {
    if (event.detail > 1 && isIn(event, PRESSED_ONCE)) swallow(event);
  });
  intercept("keydown", (event) => {
    if (event.repeat && event.key === "Enter" && isIn(event, PRESSED_ONCE)) swallow(event);
  });
}

/** A closed list changes its choice at each arrow key or letter. An open one waits for Enter. */
function keepClosedListsStill(): void {
  intercept("keydown", (event) => {
    const plain = !event.altKey && !event.ctrlKey && !event.metaKey;
    if (plain && !OPENS_OR_LEAVES.test(event.key) && isIn(event, CHOSEN_WHEN_OPEN)) swallow(event);
  });
}

/** After a choice with the pointer, the next key is meant for the show and not for that list. */
function leaveListsAfterAClick(): void {
  let pointing = false;
  intercept("pointerdown", () => {
    pointing = true;
  });
  intercept("keydown", () => {
    pointing = false;
  });
  addEventListener("change", ({ target }) => {
    if (pointing && target instanceof HTMLSelectElement) target.blur();
  });
}

/** After a removal, preview falls back to a camera that nobody chose. Remove must not take that. */
function removeOnlyChosenCameras(desk: Desk): void {
  let last: { camera: string; choices: number } | undefined;
  intercept("click", (event) => {
    if (event.target !== byId("camera-remove")) return;
    if (last?.choices === desk.choices && !desk.configOf(last.camera)) {
      swallow(event);
      toast(`${last.camera} is removed. To remove another camera, choose its tile first`, true);
    } else {
      last = { camera: desk.selected, choices: desk.choices };
    }
  });
}

export function guardAgainstSlips(desk: Desk): void {
  ignoreSecondPresses();
  keepClosedListsStill();
  leaveListsAfterAClick();
  removeOnlyChosenCameras(desk);
}
