import { byId } from "../dom.ts";

/** Opens the page again with the token that is pasted into a box. Its button's id adds "-use". */
export function offerTokenBox(id: string): void {
  const input = byId<HTMLInputElement>(id);
  const use = () => {
    location.hash = new URLSearchParams({ token: input.value.trim() }).toString();
  };
  byId(`${id}-use`).addEventListener("click", use);
  input.addEventListener("keydown", (event) => {
    if (event.key === "Enter") use();
  });
}
