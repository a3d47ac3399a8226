type Child = Node | string | undefined | false;
type Attributes = Record<string, string | undefined>;

/** Makes an element. Strings become text, never markup. */
export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) element.setAttribute(name, value);
  }
  element.append(...children.filter((child) => child !== undefined && child !== false));
  return element;
}

export function button(text: string, press: () => void, attributes: Attributes = {}) {
  const element = el("button", { type: "button", ...attributes }, text);
  element.addEventListener("click", press);
  return element;
}

/** An element that the page's HTML is known to have. */
export function byId<Type extends HTMLElement = HTMLElement>(id: string): Type {
  return document.getElementById(id) as Type;
}

// Panels call the next ones many times a second, so they touch the page only for a change.

export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

export function setAttribute(element: Element, name: string, value: string | boolean): void {
  if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
}

export function show(element: HTMLElement, shown: boolean): void {
  if (element.hidden === shown) element.hidden = !shown;
}

/** Each option is a value and its text. The choice is kept if it is still among them. */
export function setOptions(select: HTMLSelectElement, options: [string, string][]): void {
  const present = [...select.options].map((option) => [option.value, option.text]);
  if (JSON.stringify(present) === JSON.stringify(options)) return;
  const chosen = select.value;
  select.replaceChildren(...options.map(([value, text]) => new Option(text, value)));
  if (options.some(([value]) => value === chosen)) select.value = chosen;
}

/** Keeps one row for each item, in order. A row that stays is not moved, so it keeps the focus. */
export class Rows<Item, Row extends { element: HTMLElement }> {
  private rows = new Map<unknown, Row>();

  constructor(
    private readonly parent: HTMLElement,
    private readonly keyOf: (item: Item, index: number) => unknown,
    private readonly make: (item: Item) => Row,
  ) {}

  sync(items: readonly Item[]): [Item, Row][] {
    const keys = items.map(this.keyOf);
    const wanted = new Set(keys);
    for (const [key, row] of this.rows) if (!wanted.has(key)) row.element.remove();
    const pairs = items.map((item, index): [Item, Row] => {
      const row = this.rows.get(keys[index]) ?? this.make(item);
      const there = this.parent.children[index] ?? null;
      if (there !== row.element) this.parent.insertBefore(row.element, there);
      return [item, row];
    });
    this.rows = new Map(pairs.map(([, row], index) => [keys[index], row]));
    return pairs;
  }
}

/** Calls `move` as the pointer that was pressed moves, and `end` when it is let go. */
export function drag(press: PointerEvent, move: (event: PointerEvent) => void, end?: () => void) {
  const element = press.currentTarget as HTMLElement;
  element.setPointerCapture(press.pointerId);
  element.onpointermove = move;
  element.onpointerup = element.onpointercancel = (event) => {
    element.onpointermove = element.onpointerup = element.onpointercancel = null;
    if (event.type === "pointerup") end?.();
  };
}

export function download(data: Blob, name: string): void {
  const href = URL.createObjectURL(data);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
