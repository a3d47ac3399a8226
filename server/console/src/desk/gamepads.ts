import type { Push } from "./steering.ts";
import type { Switcher } from "./switcher.ts";

const DEAD_ZONE = 0.15;
// Buttons of the standard layout.
const [A, B, X, Y, LEFT_BUMPER, RIGHT_BUMPER, LEFT_TRIGGER, RIGHT_TRIGGER] = [
  0, 1, 2, 3, 4, 5, 6, 7,
];
const [PAD_UP, PAD_DOWN] = [12, 13];

/** Nothing near the middle, where a worn stick rests, and finer there than at the rim. */
function shaped(value = 0): number {
  return Math.sign(value) * (Math.max(0, Math.abs(value) - DEAD_ZONE) / (1 - DEAD_ZONE)) ** 2;
}

/** Returns a function that reads the gamepads: it acts on new presses, and gives their sticks. */
export function gamepadReader(switcher: Switcher): () => Push[] {
  const moves = new Map([
    [A, () => switcher.cut()],
    [B, () => switcher.blend()],
    [X, () => switcher.hold()],
    [Y, () => switcher.director()],
    [LEFT_BUMPER, () => switcher.step(-1)],
    [RIGHT_BUMPER, () => switcher.step(1)],
  ]);
  const before = new Map<number, boolean[]>();
  return () =>
    // Browsers offer gamepads only to pages on HTTPS or loopback.
    (navigator.getGamepads?.() ?? []).flatMap((pad): Push[] => {
      if (pad?.mapping !== "standard") return [];
      const pressed = pad.buttons.map((button) => button.pressed);
      // The press that makes a browser reveal a gamepad must not cut the show.
      const was = before.get(pad.index) ?? pressed;
      before.set(pad.index, pressed);
      if (document.querySelector("dialog[open]")) return [];
      for (const [button, move] of moves) if (pressed[button] && !was[button]) move();
      const pull = (button: number) => shaped(pad.buttons[button]?.value);
      return [
        ["moveX", shaped(pad.axes[0])],
        ["moveZ", -shaped(pad.axes[1])],
        ["lookX", shaped(pad.axes[2])],
        ["lookY", -shaped(pad.axes[3])],
        ["moveY", pull(RIGHT_TRIGGER) - pull(LEFT_TRIGGER)],
        ["zoom", pull(PAD_UP) - pull(PAD_DOWN)],
      ];
    });
}
