// A transparent page that names a feed's subject. It goes on air, so a fault leaves it blank.
import { byId, setText, show } from "../dom.ts";
import { query, roleOr } from "../link/address.ts";
import { findSession } from "../link/sessions.ts";
import { hasPictures } from "../link/states.ts";
import { Watch } from "../link/watch.ts";
import { teamColour } from "../scene/colours.ts";

const feed = query.get("feed") || "program";
const subject = byId("subject");
const role = roleOr("spectator");
const watch = new Watch(await findSession(() => {}, role), role);
watch.want(new Map([[feed, { entities: true }]]));
watch.onUpdates = () => {
  const frame = hasPictures(watch.standing(feed).state) ? watch.frames.get(feed) : undefined;
  const name = frame && !frame.targetLost ? frame.subjectName : "";
  const entity = frame && watch.client.entities(frame).find(({ id }) => id === frame.subject);
  if (entity || name !== subject.textContent) {
    subject.style.setProperty("--team", entity ? teamColour(name, entity.info.tags) : null);
  }
  setText(subject, name);
  show(subject, name !== "");
  show(byId("replay"), frame?.replay !== undefined);
};
