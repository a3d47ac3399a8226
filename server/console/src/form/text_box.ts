import { el } from "../dom.ts";

/** Whether an element is a text box with text in it that has not been applied. */
export function isHalfTyped(element: Element | null): boolean {
  return element?.matches("input[type=text]") === true && hasNewText(element as HTMLInputElement);
}

function hasNewText(input: HTMLInputElement): boolean {
  return input.value !== input.defaultValue;
}

/** A box whose text applies on Enter or on leaving it. Esc puts back what was there. */
export class TextBox {
  readonly input = el("input", { type: "text", autocomplete: "off", spellcheck: "false" });

  constructor(private readonly commit: (text: string) => void) {
    // Not on each letter: "1" on the way to "15" would move a camera that may be on air.
    this.input.addEventListener("change", () => this.apply(this.input.value));
    this.input.addEventListener("keydown", ({ key }) => {
      if (key === "Escape") this.show(this.input.defaultValue);
    });
  }

  show(text: string): void {
    this.input.defaultValue = text;
    if (this.input.value !== text) this.input.value = text;
  }

  /** Shows a text and commits it, if it is a new one. */
  apply(text: string): void {
    const isNew = text !== this.input.defaultValue;
    this.show(text);
    if (isNew) this.commit(text);
  }
}
