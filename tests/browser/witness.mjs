// For tests that something never happens: records of what a page said, and of what it sent.
import { fromBinary } from "@bufbuild/protobuf";
import { ClientMessageSchema } from "@camdirector/client/schema";

/** Returns a function that gives each text that an element has had from now on, in order. */
export async function recordTexts(page, selector) {
  const texts = await page.locator(selector).evaluateHandle((element) => {
    const texts = [];
    const note = () => {
      if (texts.at(-1) !== element.textContent) texts.push(element.textContent);
    };
    new MutationObserver(note).observe(element, { childList: true, subtree: true });
    return texts;
  });
  return () => texts.jsonValue();
}

/** A page's `prepare` script, for `commandsOf`. It also plugs in a gamepad, as `window.pad`. */
export function wiretap() {
  window.sent = [];
  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (bytes) {
    window.sent.push([...bytes]);
    send.call(this, bytes);
  };
  const buttons = Array.from({ length: 16 }, () => ({ pressed: false, value: 0 }));
  window.pad = { index: 0, mapping: "standard", axes: [0, 0, 0, 0], buttons };
  window.padReads = 0;
  navigator.getGamepads = () => {
    ++window.padReads;
    return [window.pad];
  };
}

/** The kinds of the commands that a page has sent since the last call, such as "take". */
export async function commandsOf(page) {
  const sent = await page.evaluate(() => window.sent.splice(0));
  return sent
    .map((bytes) => fromBinary(ClientMessageSchema, Uint8Array.from(bytes)).body.case)
    .filter((kind) => !["hello", "ping", "subscribe", "unsubscribe"].includes(kind));
}

/** Presses a button of the gamepad, and lets it go once the page has read it. */
export async function pressPad(page, button) {
  for (const pressed of [true, false]) {
    const reads = await page.evaluate(
      ([button, pressed]) => {
        window.pad.buttons[button].pressed = pressed;
        return window.padReads;
      },
      [button, pressed],
    );
    await page.waitForFunction((reads) => window.padReads > reads, reads);
  }
}
