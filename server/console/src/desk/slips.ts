// Guards against input that would change the show by accident.

/** Buttons whose second press would undo the first, or act on something else. */
const PRESSED_ONCE = "#cut, #blend, #hold, #director, #replay-air, #replay-stop";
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

/** A closed list changes at each arrow key or letter, and this one says where the next cut goes. */
function chooseOutputsOnlyFromTheOpenList(): void {
  intercept("keydown", (event) => {
    const plain = !event.altKey && !event.ctrlKey && !event.metaKey;
    if (plain && !OPENS_OR_LEAVES.test(event.key) && isIn(event, "#output")) swallow(event);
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

export function guardAgainstSlips(): void {
  ignoreSecondPresses();
  chooseOutputsOnlyFromTheOpenList();
  leaveListsAfterAClick();
}
