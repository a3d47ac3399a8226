import { byId, setAttribute, show } from "../dom.ts";

const CLOSE_ALL = "closedrawers";

/**
 * A panel that a button opens over the side column, one at a time. Unlike a dialog, it leaves the
 * monitors in view and the keys working. The button's id is the panel's with "-open".
 */
export class Drawer {
  private readonly panel: HTMLElement;
  private readonly opener: HTMLElement;

  constructor(id: string) {
    this.panel = byId(id);
    this.opener = byId(`${id}-open`);
    this.opener.addEventListener("click", () => {
      const opening = !this.isOpen;
      dispatchEvent(new Event(CLOSE_ALL));
      this.setOpen(opening);
      if (opening) this.panel.focus();
    });
    byId(`${id}-close`).addEventListener("click", () => {
      this.setOpen(false);
      this.opener.focus();
    });
    addEventListener(CLOSE_ALL, () => this.setOpen(false));
    addEventListener("keydown", ({ key }) => {
      if (key === "Escape") this.setOpen(false);
    });
  }

  get isOpen(): boolean {
    return !this.panel.hidden;
  }

  setOpen(open: boolean): void {
    show(this.panel, open);
    setAttribute(this.opener, "aria-expanded", open);
  }
}
