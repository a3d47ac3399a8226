import { ConfigCopy, type Copy } from "../desk/config_copy.ts";
import type { Desk } from "../desk/desk.ts";
import { button, byId, download, el, setAttribute, show } from "../dom.ts";
import { pause } from "../link/api.ts";
import { toast } from "./toasts.ts";

const LOOK_EVERY = 100; // ms
const REST = 400; // ms after each copy, since a camera in flight would need one all the time
const RETRY_AFTER = 3000; // ms

/** Saves the config as TOML, also once the session has ended, and warns of unsaved changes. */
export class ExportButton {
  private readonly copy: ConfigCopy;
  private readonly button = byId<HTMLButtonElement>("export");
  private readonly stranded = el(
    "p",
    { id: "unsaved", class: "caution", role: "status", hidden: "" },
    "Unsaved changes: the session is out of reach, but Export still saves them.",
  );
  private readonly leftOver = el(
    "p",
    { id: "left-over", class: "caution", role: "status", hidden: "" },
    "The last match ended with unsaved changes.",
    button("Export them", () => this.settleLeftOver(true)),
    button("Discard", () => this.settleLeftOver(false)),
  );

  constructor(private readonly desk: Desk) {
    this.copy = new ConfigCopy(desk);
    if (!desk.watch.operator) return;
    byId("camera-actions").before(this.stranded, this.leftOver);
    this.button.addEventListener("click", () => void this.export());
    addEventListener("beforeunload", (event) => {
      if (this.isStranded || this.copy.leftOver) event.preventDefault();
    });
    // On timers of its own, since panels are not updated while the page has no pictures.
    setInterval(() => this.update(), LOOK_EVERY);
    void this.keepCopying();
  }

  /** There are changes that only this page may still have. */
  private get isStranded(): boolean {
    return this.copy.unsaved && !this.copy.isLive && this.copy.latest !== undefined;
  }

  private update(): void {
    const { copy, button } = this;
    copy.look();
    button.disabled = !copy.isLive && !copy.latest;
    button.classList.toggle("unsaved", copy.unsaved);
    const title = `Save the whole config as TOML${copy.unsaved ? ". It has unsaved changes" : ""}`;
    setAttribute(button, "title", title);
    // On a phone the panel is far down the page.
    if (this.isStranded && this.stranded.hidden && this.desk.watch.standing("").state === "ended")
      toast("The cameras have unsaved changes. Export saves them", true);
    show(this.stranded, this.isStranded);
    show(this.leftOver, copy.leftOver !== undefined);
  }

  private async keepCopying(): Promise<void> {
    for (;;) {
      while (!this.copy.needsRenewing) await pause(LOOK_EVERY);
      await this.copy.renew().then(
        () => pause(REST),
        () => pause(RETRY_AFTER), // Export asks again, and says what is wrong
      );
    }
  }

  private async export(): Promise<void> {
    const { copy } = this;
    let fault: string | undefined = copy.isLive ? undefined : "the session is out of reach";
    if (!fault) {
      await copy.renew().catch((error: Error) => {
        fault = error.message;
      });
    }
    if (!copy.latest) return toast(`Cannot export: ${fault ?? "the session has ended"}`, true);
    this.save(copy.latest);
    if (fault && copy.isBehind) toast(`The file may lack the newest changes: ${fault}`, true);
    copy.markSaved();
  }

  private settleLeftOver(wanted: boolean): void {
    if (wanted && this.copy.leftOver) this.save(this.copy.leftOver);
    this.copy.leftOver = undefined;
  }

  private save({ toml }: Copy): void {
    download(new Blob([toml], { type: "application/toml" }), `${this.desk.watch.session}.toml`);
  }
}
