import { type DescField, type JsonObject, type JsonValue, ScalarType } from "@bufbuild/protobuf";
import { button, el } from "../dom.ts";
import { NumberBox } from "./number_box.ts";
import { listAt, type Path, valueAt } from "./paths.ts";
import { helpOf, settingOf, sizeOf, WORLD_UNITS } from "./schema.ts";
import type { View } from "./starting_values.ts";
import { TextBox } from "./text_box.ts";

/** What a form's controls read and write. */
export interface Binding {
  camera(): JsonObject;
  /** `undefined` leaves the key out, which gives it its default. `box` is a vector's that changed. */
  set(path: Path, value: JsonValue | undefined, box?: number): void;
  /** Runs now, and whenever the camera changes. */
  watch(refresh: () => void): void;
  /** What new tables and points start from. */
  view(): View;
}

function choice(form: Binding, path: Path, options: [JsonValue | undefined, string, string?][]) {
  const select = el(
    "select",
    {},
    ...options.map(([, text, title]) => el("option", { title }, text)),
  );
  select.addEventListener("change", () => form.set(path, options[select.selectedIndex]?.[0]));
  form.watch(() => {
    const value = valueAt(form.camera(), path);
    select.selectedIndex = Math.max(
      0,
      options.findIndex((option) => option[0] === value),
    );
  });
  return select;
}

function checkbox(form: Binding, path: Path, preset: boolean) {
  const input = el("input", { type: "checkbox" });
  input.addEventListener("change", () => form.set(path, input.checked));
  form.watch(() => {
    input.checked = Boolean(valueAt(form.camera(), path) ?? preset);
  });
  return input;
}

function text(form: Binding, path: Path) {
  const box = new TextBox((text) => form.set(path, text));
  form.watch(() => box.show(String(valueAt(form.camera(), path) ?? "")));
  return box.input;
}

/**
 * The numbers from `first` on in a list of them. An emptied box takes its own default. With none it
 * stays empty, and is refused, until the vector is whole again or all of it is empty.
 */
function vector(form: Binding, field: DescField, path: Path, first = 0) {
  const { preset, unit, list, required } = settingOf(field);
  const size = sizeOf(field);
  const ways = size === 3 ? ["right", "up", "forward"] : [];
  const names = unit === WORLD_UNITS ? ["x", "y", "z"] : ways;
  const boxes = Array.from({ length: size }, (_, index) => {
    const box = new NumberBox(field, (value) => {
      const numbers = [...listAt(form.camera(), path)];
      while (numbers.length < size) numbers.push(preset[numbers.length] ?? 0);
      numbers[first + index] = value ?? preset[index] ?? "";
      const leftOut = !required && numbers.every((number) => number === "");
      form.set(path, leftOut ? undefined : numbers, first + index);
    });
    box.input.dataset.path = [...path, first + index].join(".");
    const item = list ? ` ${first / size + 1}` : "";
    box.input.title = names[index] ?? String(index + 1);
    box.input.setAttribute("aria-label", `${field.name}${item} ${box.input.title}`);
    form.watch(() => box.show(listAt(form.camera(), path)[first + index], preset[index]));
    return box.input;
  });
  return el("span", { class: "vector" }, ...boxes);
}

export function without<Item>(items: Item[], first: number, count = 1): Item[] {
  return items.filter((_, index) => index < first || index >= first + count);
}

function vectors(form: Binding, field: DescField, path: Path) {
  const numbers = () => listAt(form.camera(), path);
  const size = sizeOf(field);
  const rows = Array.from({ length: numbers().length / size }, (_, nth) => {
    const row = vector(form, field, path, nth * size);
    const remove = () => form.set(path, without(numbers(), nth * size, size));
    row.append(button("×", remove, { "aria-label": `Remove ${field.name} ${nth + 1}` }));
    return row;
  });
  const add = () => form.set(path, [...numbers(), ...form.view().place(rows.length)]);
  return el("span", { class: "stack" }, ...rows, button(`Add to ${field.name}`, add));
}

/** A list of words, each of which may hold any letter, a comma too. */
function words(form: Binding, path: Path) {
  const items = () => listAt<string>(form.camera(), path);
  const chips = el("span", { class: "chips" });
  const box = new TextBox((word) => {
    box.show("");
    form.set(path, [...items(), word]);
  });
  const { input } = box;
  input.placeholder = "add…";
  form.watch(() => {
    const chip = (item: string, index: number) => {
      const remove = () => {
        input.focus();
        form.set(path, without(items(), index));
      };
      return button(item, remove, { "aria-label": `Remove ${item}` });
    };
    chips.replaceChildren(...items().map(chip));
  });
  return el("span", { class: "words" }, chips, input);
}

/** The control for any field that is not a table, or a list of tables. */
export function controlFor(form: Binding, field: DescField, path: Path, label: HTMLElement) {
  const { preset, list } = settingOf(field);
  if (field.fieldKind === "enum") {
    const options = field.enum.values.map((value): [string | undefined, string, string] =>
      value.number === 0
        ? [undefined, "default", helpOf(value)]
        : [value.name, value.localName.toLowerCase(), helpOf(value)],
    );
    return choice(form, path, options);
  }
  if (field.fieldKind === "list") {
    if (field.scalar !== ScalarType.DOUBLE) return words(form, path);
    return list ? vectors(form, field, path) : vector(form, field, path);
  }
  if (field.scalar === ScalarType.STRING) return text(form, path);
  if (field.scalar === ScalarType.BOOL) {
    if (preset.length > 0) return checkbox(form, path, preset[0] !== 0);
    return choice(form, path, [
      [undefined, "default"],
      [true, "true"],
      [false, "false"],
    ]);
  }
  const box = new NumberBox(field, (value) => form.set(path, value));
  box.dragBy(label);
  form.watch(() => box.show(valueAt(form.camera(), path), preset[0]));
  return box.input;
}
