// Numbers as people type them, with a point or a comma before the decimals.

const DECIMAL = /^[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?$/i;
/** Such as "1,000", which is a thousand in some countries and one in others. */
const AMBIGUOUS = /^[-+]?[1-9]\d{0,2},\d{3}$/;

export function numberText(value: number): string {
  return String(Number(value.toFixed(6)));
}

/** Nothing for a text that is not clearly one number. */
export function parseNumber(text: string): number | undefined {
  const value = Number(text.replace(",", "."));
  return DECIMAL.test(text) && !AMBIGUOUS.test(text) && Number.isFinite(value) ? value : undefined;
}

/** Why `parseNumber` took no number from a text, to follow the name of its setting. */
export function whyNoNumber(text: string): string {
  if (!AMBIGUOUS.test(text)) return "must be a number";
  return `is unclear; write ${text.replace(",", "")} or ${text.replace(",", ".")}`;
}
