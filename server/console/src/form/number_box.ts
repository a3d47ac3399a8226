import { type DescField, ScalarType } from "@bufbuild/protobuf";
import { drag } from "../dom.ts";
import { numberText, parseNumber } from "./number_text.ts";
import { settingOf } from "./schema.ts";
import { TextBox } from "./text_box.ts";

const PIXELS_A_STEP = 4;

function stepOf(field: DescField): number {
  const { unit, min = -Infinity, max = Infinity } = settingOf(field);
  if (field.scalar === ScalarType.UINT32) return 1;
  if (unit === "s" || max - min <= 10) return 0.01;
  return unit === "m" ? 0.1 : 1;
}

/** A box for one number, which arrow keys and a drag on its label nudge within its range. */
export class NumberBox {
  readonly input: HTMLInputElement;
  private readonly box: TextBox;

  /** `commit` gets nothing for an empty box, and the text if it is not a number. */
  constructor(
    private readonly field: DescField,
    commit: (value: number | string | undefined) => void,
  ) {
    this.box = new TextBox((typed) => {
      const text = typed.trim();
      commit(text === "" ? undefined : (parseNumber(text) ?? text));
    });
    this.input = this.box.input;
    this.input.addEventListener("keydown", (event) => {
      const way = { ArrowUp: 1, ArrowDown: -1 }[event.key];
      if (!way) return;
      event.preventDefault();
      this.nudge(this.value(), way * (event.shiftKey ? 10 : 1));
    });
  }

  show(value: unknown, preset: number | undefined): void {
    this.input.placeholder = preset === undefined ? "unset" : numberText(preset);
    this.box.show(typeof value === "number" ? numberText(value) : String(value ?? ""));
  }

  dragBy(label: HTMLElement): void {
    label.classList.add("draggable");
    label.addEventListener("pointerdown", (press) => {
      if (press.pointerType !== "mouse") return; // a finger scrolls
      const start = this.value();
      drag(press, (event) => {
        const steps = Math.trunc((event.clientX - press.clientX) / PIXELS_A_STEP);
        if (steps !== 0) this.nudge(start, steps);
      });
    });
  }

  /** Nothing if the box has text that is no number. */
  private value(): number | undefined {
    const text = this.input.value.trim();
    return text === "" ? (parseNumber(this.input.placeholder) ?? 0) : parseNumber(text);
  }

  private nudge(from: number | undefined, steps: number): void {
    if (from === undefined) return;
    const { min = -Infinity, max = Infinity } = settingOf(this.field);
    this.box.apply(numberText(Math.min(max, Math.max(min, from + steps * stepOf(this.field)))));
  }
}
