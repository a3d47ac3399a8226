import type { Desk } from "../desk/desk.ts";
import { byId, el, setOptions } from "../dom.ts";

const MOST_LISTED = 256;
const byName = new Intl.Collator("en", { numeric: true });

/** The list of entities to follow, and the search that narrows it. */
export class EntityList {
  private readonly list = byId<HTMLSelectElement>("follow");
  private readonly go = byId<HTMLButtonElement>("follow-go");
  private readonly search = el("input", {
    id: "follow-search",
    type: "text",
    role: "searchbox",
    placeholder: "Search",
    "aria-label": "Search the entities by name, tag or #id",
    autocomplete: "off",
    spellcheck: "false",
  });
  /** The operator's own choice stays listed while it is absent, or Follow would take another. */
  private chosen: [id: string, name: string] | undefined;

  constructor(
    private readonly desk: Desk,
    follow: (id: bigint) => void,
  ) {
    this.list.before(this.search);
    this.go.addEventListener("click", () => follow(BigInt(this.list.value)));
    this.list.addEventListener("change", () => {
      this.chosen = [this.list.value, this.list.selectedOptions[0]?.text ?? ""];
    });
    this.search.addEventListener("input", () => {
      this.chosen = undefined;
      this.fill();
      this.list.selectedIndex = 0;
    });
    this.search.addEventListener("keydown", ({ key }) => {
      if (key === "Enter") this.go.click();
    });
    this.fill();
  }

  update(): void {
    // An open list must not change under the operator as players die and return.
    if (this.list !== document.activeElement || this.list.value === "") this.fill();
  }

  private fill(): void {
    const { chosen } = this;
    const found = this.matches();
    if (chosen && !found.some(([id]) => id === chosen[0])) found.push(chosen);
    const none = this.search.value.trim() === "" ? "No entities" : "No match";
    setOptions(this.list, found.length > 0 ? found : [["", none]]);
    this.go.disabled = found.length === 0;
  }

  /** Each has an id and a name. The closest matches come first, and those by a tag last. */
  private matches(): [string, string][] {
    const { watch, liveFeed } = this.desk;
    const live = watch.frames.get(liveFeed ?? "");
    const wanted = this.search.value.trim().toLowerCase();
    const found = (live ? watch.client.entities(live) : []).flatMap(({ id, info }) => {
      const name = info.name || `#${id}`;
      const rank = [
        name.toLowerCase().startsWith(wanted) || `#${id}` === wanted,
        name.toLowerCase().includes(wanted),
        info.tags.some((tag) => tag.toLowerCase().includes(wanted)),
      ].indexOf(true);
      return rank < 0 ? [] : [{ id: String(id), name, rank }];
    });
    return found
      .sort((a, b) => a.rank - b.rank || byName.compare(a.name, b.name))
      .slice(0, MOST_LISTED)
      .map(({ id, name }) => [id, name]);
  }
}
