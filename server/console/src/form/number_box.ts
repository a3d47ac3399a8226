import { type DescField, ScalarType } from "@bufbuild/protobuf";
import { drag, el } from "../dom.ts";
import { settingOf } from "./schema.ts";

const PIXELS_A_STEP = 4;

function stepOf(field: DescField): number {
  const { unit, min = -Infinity, max = Infinity } = settingOf(field);
  if (field.scalar === ScalarType.UINT32) return 1;
  if (unit === "s" || max - min <= 10) return 0.01;
  return unit === "m" ? 0.1 : 1;
}

const tidy = (value: number) => String(Number(value.toFixed(6)));

/** A box for one number, which arrow keys and a drag on its label nudge within its range. */
export class NumberBox {
  readonly input = el("input", { type: "text", autocomplete: "off", spellcheck: "false" });
  private shown = "";

  /** `commit` gets nothing for an empty box, and the text if it is not a number. */
  constructor(
    private readonly field: DescField,
    private readonly commit: (value: number | string | undefined) => void,
  ) {
    // Not on each letter: "1" on the way to "15" would move a camera that may be on air.
    this.input.addEventListener("change", () => this.send());
    this.input.addEventListener("keydown", (event) => {
      const way = { ArrowUp: 1, ArrowDown: -1 }[event.key];
      if (!way) return;
      event.preventDefault();
      this.nudge(this.value(), way * (event.shiftKey ? 10 : 1));
    });
  }

  /** Leaves alone what someone is typing. */
  show(value: unknown, preset: number | undefined): void {
    this.input.placeholder = preset === undefined ? "unset" : tidy(preset);
    if (this.input === document.activeElement && this.input.value !== this.shown) return;
    this.shown = typeof value === "number" ? tidy(value) : String(value ?? "");
    this.input.value = this.shown;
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

  private value(): number {
    return Number(this.input.value || this.input.placeholder) || 0;
  }

  private nudge(from: number, steps: number): void {
    const { min = -Infinity, max = Infinity } = settingOf(this.field);
    this.input.value = tidy(Math.min(max, Math.max(min, from + steps * stepOf(this.field))));
    if (this.input.value !== this.shown) this.send();
  }

  private send(): void {
    this.shown = this.input.value;
    const text = this.shown.trim();
    const value = Number(text.replace(",", "."));
    if (text === "") this.commit(undefined);
    else this.commit(Number.isFinite(value) ? value : text);
  }
}
