import type { DescField, DescMessage, JsonObject, JsonValue } from "@bufbuild/protobuf";
import { CameraConfigSchema } from "@camdirector/client/schema";
import { button, el } from "../dom.ts";
import { type Binding, controlFor, without } from "./controls.ts";
import { listAt, type Path, valueAt } from "./paths.ts";
import { helpOf, rigOf, settingOf, startingTable, WORLD_UNITS } from "./schema.ts";

const FOCUSABLE = "input, select, button, summary";
const SHORT_UNITS: Record<string, string> = { degrees: "°", "degrees/s": "°/s" };

function describe(field: DescField): string {
  const { min, max, preset } = settingOf(field);
  const bounded = min !== undefined && max !== undefined && max - min <= 3600;
  const range = bounded ? ` From ${min} to ${max}.` : "";
  const usual = preset.map((value) => Number(value.toFixed(6))).join(", ");
  return `${helpOf(field)}${range}${usual && min !== undefined ? ` Default: ${usual}.` : ""}`;
}

/** Changes only when the form needs other rows: a table or an item came or went. */
function outline(type: DescMessage, table: JsonValue | undefined): unknown {
  return type.fields.map((field) => {
    const value = valueAt(table, [field.name]);
    if (field.fieldKind === "message") return value && outline(field.message, value);
    const grows = field.message || settingOf(field).list;
    return grows && Array.isArray(value) ? value.length : 0;
  });
}

/** A form for one camera, made from the schema's descriptors alone. */
export class CameraForm implements Binding {
  private value: JsonObject = {};
  private built = "";
  private refreshers: (() => void)[] = [];
  private readonly opened = new Map<string, boolean>();
  private readonly problem = el("p", { class: "problem", role: "alert", id: "problem" });

  constructor(
    private readonly root: HTMLElement,
    readonly set: Binding["set"],
    readonly place: Binding["place"],
  ) {}

  camera(): JsonObject {
    return this.value;
  }

  watch(refresh: () => void): void {
    this.refreshers.push(refresh);
    refresh();
  }

  /** `worldUnit` is that of world positions, such as "cm". */
  show(camera: JsonObject, worldUnit: string): void {
    this.value = camera;
    const wanted = JSON.stringify([camera.name, worldUnit, outline(CameraConfigSchema, camera)]);
    if (wanted !== this.built) this.build(worldUnit);
    else for (const refresh of this.refreshers) refresh();
    this.built = wanted;
  }

  /** Puts a message under the row at `path`, or else under the nearest table round it. */
  blame(path: Path | undefined, message = ""): void {
    for (const input of this.root.querySelectorAll("[aria-invalid]")) {
      input.removeAttribute("aria-invalid");
    }
    this.problem.remove();
    if (!path) return;
    const row = path.map((_, cut) => this.rowAt(path.slice(0, path.length - cut))).find(Boolean);
    this.problem.textContent = message;
    if (!row) this.root.prepend(this.problem);
    else if (row instanceof HTMLDetailsElement) row.firstElementChild?.after(this.problem);
    else row.append(this.problem);
    for (const input of row?.querySelectorAll(":scope.row :is(input, select)") ?? []) {
      input.setAttribute("aria-invalid", "true");
      input.setAttribute("aria-errormessage", this.problem.id);
    }
    const section = this.problem.closest("details");
    if (section) section.open = true;
    this.problem.scrollIntoView({ block: "nearest" });
  }

  private rowAt(path: Path): Element | null {
    return this.root.querySelector(`[data-path="${CSS.escape(path.join("."))}"]`);
  }

  private build(worldUnit: string): void {
    const focusable = () => [...this.root.querySelectorAll<HTMLElement>(FOCUSABLE)];
    const focused = focusable().indexOf(document.activeElement as HTMLElement);
    // Before the rows go: a box that is removed in mid-edit would commit to the next camera.
    this.root.addEventListener("change", swallow, true);
    this.refreshers = [];
    // Not from `toggle` events, since one may still be on its way.
    for (const section of this.root.querySelectorAll("details")) {
      this.opened.set(section.dataset.path ?? "", section.open);
    }
    const rig = rigOf(this.value);
    const rest = CameraConfigSchema.fields.filter((field) => !field.oneof && field.name !== "name");
    const fields = rig ? [rig, ...rest] : rest;
    this.root.replaceChildren(...fields.map((field) => this.field(field, [], worldUnit)));
    this.root.removeEventListener("change", swallow, true);
    focusable()[focused]?.focus();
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
    return el(
      "div",
      { class: "row", "data-path": path.join("."), "data-help": describe(field) },
      label,
      control,
      el("span", { class: "unit" }, unit === WORLD_UNITS ? worldUnit : (SHORT_UNITS[unit] ?? unit)),
      el("span", { id: `${id}-help`, hidden: "" }, describe(field)),
    );
  }

  private section(field: DescField, type: DescMessage, path: Path, worldUnit: string) {
    const key = path.join(".");
    const rows = (at: Path) => type.fields.map((inner) => this.field(inner, at, worldUnit));
    const present = valueAt(this.value, path) !== undefined;
    const summary = el("summary", { "data-help": helpOf(field) }, field.name);
    const section = el("details", { "data-path": key, class: present ? "set" : "unset" }, summary);
    section.open = this.opened.get(key) ?? field.oneof !== undefined;
    const required = Object.keys(startingTable(type, this.place)).length > 0;
    const start = (nth: number) => startingTable(type, this.place, nth);

    if (field.fieldKind === "list") {
      const items = () => listAt(this.value, path);
      items().forEach((_, nth) => {
        const remove = () => this.set(path, without(items(), nth));
        const foot = button(`Remove ${field.name} ${nth + 1}`, remove);
        section.append(el("div", { class: "item" }, ...rows([...path, nth]), foot));
      });
      const add = () => this.set(path, [...items(), start(items().length)]);
      section.append(button(`Add to ${field.name}`, add));
    } else if (!present && required) {
      section.append(button(`Add ${field.name}`, () => this.set(path, start(0))));
    } else {
      section.append(...rows(path));
      const clear = button(`Clear ${field.name}`, () => this.set(path, undefined));
      if (present && !field.oneof) section.append(clear);
    }
    return section;
  }
}

function swallow(event: Event): void {
  event.stopPropagation();
}
