import type { Desk } from "../desk/desk.ts";
import { byId, setText, show } from "../dom.ts";
import { Refusal } from "../link/api.ts";
import { sentence } from "../link/states.ts";
import { offerTokenBox } from "./token_box.ts";

const OVERLOADED =
  "The server cannot keep up with this session, so pictures come late. Remove some cameras, or lower tick_rate.";
const TOKEN_REFUSED = "The pictures go on, but this page cannot reconnect, reload or export.";

/** A line across the console, for a fault that lasts while the pictures still come. */
export class AlertBar {
  constructor(private readonly desk: Desk) {
    offerTokenBox("new-token");
  }

  update(): void {
    const { status, fault } = this.desk.poller;
    const tokenRefused = fault instanceof Refusal && fault.status === 401;
    const text = tokenRefused
      ? `${sentence(fault.message)} ${TOKEN_REFUSED}`
      : (status?.overloaded && OVERLOADED) || "";
    setText(byId("alert-text"), text);
    show(byId("alert-token"), tokenRefused);
    show(byId("alert"), this.desk.live && text !== "");
  }
}
