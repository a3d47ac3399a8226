import type { DescField, DescMessage, JsonObject, JsonValue } from "@bufbuild/protobuf";
import { CameraConfigSchema } from "@camdirector/client/schema";
import { button, el, show } from "../dom.ts";
import { type Binding, controlFor, without } from "./controls.ts";
import { listAt, type Path, valueAt } from "./paths.ts";
import type { Problem } from "./problems.ts";
import { helpOf, rigOf, settingOf, WORLD_UNITS } from "./schema.ts";
import { needsValues, startingTable } from "./starting_values.ts";
import { isHalfTyped } from "./text_box.ts";

const FOCUSABLE = "input, select, button, summary";
const SHORT_UNITS: Record<string, string> = { degrees: "°", "degrees/s": "°/s" };

function describe(field: DescField): string {
  const { min, max, preset } = settingOf(field);
  const bounded = min !== undefined && max !== undefined && max - min <= 3600;
  const range = bounded ? ` From ${min} to ${max}.` : "";
  const usual = preset.map((value) => Number(value.toFixed(6))).join(", ");
  return `${helpOf(field)}${range}${usual && min !== undefined ? ` Default: ${usual}.` : ""}`;
}

/** Changes only when the form needs other rows: a rig, an item or a table of places came or went. */
function outline(type: DescMessage, table: JsonValue | undefined): unknown {
  return type.fields.map((field) => {
    const value = valueAt(table, [field.name]);
    if (field.fieldKind === "message") {
      const hasRows = value !== undefined || (!field.oneof && !needsValues(field.message));
      return hasRows && outline(field.message, value);
    }
    const grows = field.message || settingOf(field).list;
    return grows && Array.isArray(value) ? value.length : 0;
  });
}

/** The nearest row, table or box of a vector that an element is in. */
function placeOf(element: Element | null): string | undefined {
  return element?.closest<HTMLElement>("[data-path]")?.dataset.path;
}

/** A form for one camera, made from the schema's descriptors alone. */
export class CameraForm implements Binding {
  private value: JsonObject = {};
  private built = "";
  private blamed: Problem | undefined;
  private refreshers: (() => void)[] = [];
  private readonly opened = new Map<string, boolean>();
  private readonly problem = el("p", { class: "problem", role: "alert", id: "problem" });

  constructor(
    private readonly root: HTMLElement,
    readonly set: Binding["set"],
    readonly view: Binding["view"],
  ) {}

  camera(): JsonObject {
    return this.value;
  }

  watch(refresh: () => void): void {
    this.refreshers.push(refresh);
    refresh();
  }

  /** Whether someone has a text box open, or is pressing on the form. */
  get inUse(): boolean {
    const focused = document.activeElement;
    const inBox = this.root.contains(focused) && focused?.matches("input[type=text]");
    return inBox || this.root.matches(":active");
  }

  /**
   * `worldUnit` is that of world positions, such as "cm". While a box is half typed the form stands
   * still, so that `camera()` is what the typist saw.
   */
  show(camera: JsonObject, worldUnit: string): void {
    const isOther = camera.name !== this.value.name;
    const focused = document.activeElement;
    if (camera === this.value || (!isOther && this.root.contains(focused) && isHalfTyped(focused)))
      return;
    this.value = camera;
    const wanted = JSON.stringify([camera.name, worldUnit, outline(CameraConfigSchema, camera)]);
    if (wanted !== this.built) this.build(worldUnit, isOther ? null : focused);
    else for (const refresh of this.refreshers) refresh();
    this.built = wanted;
  }

  /** Marks the box at the problem's path, and puts its message under the nearest row or table. */
  blame(problem: Problem | undefined): void {
    if (problem === this.blamed) return;
    this.blamed = problem;
    for (const input of this.root.querySelectorAll("[aria-invalid]")) {
      input.removeAttribute("aria-invalid");
    }
    this.problem.remove();
    if (!problem) return;
    const { path, message } = problem;
    const place = path.map((_, cut) => this.at(path.slice(0, path.length - cut))).find(Boolean);
    const row = place?.closest(".row, details");
    this.problem.textContent = message;
    if (!row) this.root.prepend(this.problem);
    else if (row instanceof HTMLDetailsElement) row.firstElementChild?.after(this.problem);
    else row.append(this.problem);
    const inRow = place?.querySelectorAll(":scope.row :is(input, select)") ?? [];
    for (const input of place?.matches("input") ? [place] : inRow) {
      input.setAttribute("aria-invalid", "true");
      input.setAttribute("aria-errormessage", this.problem.id);
    }
    for (const section of this.root.querySelectorAll("details")) {
      if (section.contains(this.problem)) section.open = true;
    }
    this.problem.scrollIntoView({ block: "nearest" });
  }

  private at(path: Path): Element | null {
    return this.root.querySelector(`[data-path="${CSS.escape(path.join("."))}"]`);
  }

  /** The focus goes to the control that takes the place of `focused`, and to no other setting. */
  private build(worldUnit: string, focused: Element | null): void {
    const place = placeOf(focused);
    const neighbours = () =>
      [...this.root.querySelectorAll<HTMLElement>(FOCUSABLE)].filter(
        (control) => placeOf(control) === place,
      );
    const nth = neighbours().indexOf(focused as HTMLElement);
    this.refreshers = [];
    this.blamed = undefined;
    // Not from `toggle` events, since one may still be on its way.
    for (const section of this.root.querySelectorAll("details")) {
      this.opened.set(section.dataset.path ?? "", section.open);
    }
    const rig = rigOf(this.value);
    const rest = CameraConfigSchema.fields.filter((field) => !field.oneof && field.name !== "name");
    const fields = rig ? [rig, ...rest] : rest;
    this.root.replaceChildren(...fields.map((field) => this.field(field, [], worldUnit)));
    neighbours()[nth]?.focus();
  }

  private field(field: DescField, parent: Path, worldUnit: string): HTMLElement {
    const path = [...parent, field.name];
    if (field.message) return this.section(field, field.message, path, worldUnit);
    const id = `setting-${path.join("-")}`;
    const label = el("label", { for: id, title: describe(field) }, field.name);
    const control = controlFor(this, field, path, label);
    const inputs = [control, ...control.querySelectorAll("input")].filter((one) =>
      one.matches("input, select"),
    );
    inputs[0]?.setAttribute("id", id);
    for (const input of inputs) input.setAttribute("aria-describedby", `${id}-help`);
    const { unit } = settingOf(field);
    const wide = control.matches(".vector, .stack");
    return el(
      "div",
      {
        class: wide ? "row wide" : "row",
        "data-path": path.join("."),
        "data-help": describe(field),
      },
      label,
      control,
      el("span", { class: "unit" }, unit === WORLD_UNITS ? worldUnit : (SHORT_UNITS[unit] ?? unit)),
      el("span", { id: `${id}-help`, hidden: "" }, describe(field)),
    );
  }

  private section(field: DescField, type: DescMessage, path: Path, worldUnit: string) {
    const key = path.join(".");
    const rows = (at: Path) => type.fields.map((inner) => this.field(inner, at, worldUnit));
    const isPresent = () => valueAt(this.value, path) !== undefined;
    const summary = el("summary", { "data-help": helpOf(field) }, field.name);
    const section = el("details", { "data-path": key }, summary);
    this.watch(() => section.setAttribute("class", isPresent() ? "set" : "unset"));
    section.open = this.opened.get(key) ?? field.oneof !== undefined;
    const start = (nth: number) => startingTable(type, this.view(), nth);

    if (field.fieldKind === "list") {
      const items = () => listAt(this.value, path);
      items().forEach((_, nth) => {
        const remove = () => this.set(path, without(items(), nth));
        const foot = button(`Remove ${field.name} ${nth + 1}`, remove);
        section.append(el("div", { class: "item" }, ...rows([...path, nth]), foot));
      });
      const add = () => this.set(path, [...items(), start(items().length)]);
      section.append(button(`Add to ${field.name}`, add));
    } else if (!isPresent() && needsValues(type)) {
      section.append(button(`Add ${field.name}`, () => this.set(path, start(0))));
    } else {
      section.append(...rows(path));
      const clear = button(`Clear ${field.name}`, () => this.set(path, undefined));
      this.watch(() => show(clear, isPresent()));
      if (!field.oneof) section.append(clear);
    }
    return section;
  }
}
