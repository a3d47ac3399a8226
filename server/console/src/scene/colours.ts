const NAMED = new Map([
  ["red", "#ef4444"],
  ["blue", "#3b82f6"],
  ["green", "#22c55e"],
  ["yellow", "#facc15"],
  ["orange", "#fb8c2c"],
  ["purple", "#a66bf7"],
  ["pink", "#f472b6"],
  ["cyan", "#22d3ee"],
  ["teal", "#14b8a6"],
  ["white", "#f1f5f9"],
  ["black", "#3a414d"],
]);
const SIDES = new Map([
  ["home", "#3b82f6"],
  ["away", "#fb8c2c"],
  ["attack", "#ef4444"],
  ["defense", "#3b82f6"],
  ["defence", "#3b82f6"],
  ["ball", "#ffffff"],
]);
const SPARE = [...NAMED.values()].slice(0, -2);

function spareColour(text: string): string {
  let sum = 0;
  for (const letter of text) sum = (sum * 31 + (letter.codePointAt(0) ?? 0)) % 1_000_003;
  return SPARE[sum % SPARE.length] as string;
}

/** A tag that names a colour or a side decides; then one that starts with "team"; then the name. */
export function teamColour(name: string, tags: readonly string[]): string {
  const lower = tags.map((tag) => tag.toLowerCase());
  const words = lower.flatMap((tag) => (/^#[0-9a-f]{6}$/.test(tag) ? [tag] : tag.split(/[^a-z]+/)));
  const first = (table: Map<string, string>) => words.map((word) => table.get(word)).find(Boolean);
  return (
    words.find((word) => word.startsWith("#")) ??
    first(NAMED) ??
    first(SIDES) ??
    spareColour(lower.find((tag) => tag.startsWith("team")) ?? name)
  );
}
