// The console: finds a session, and puts the panels together.
import { Desk } from "../desk/desk.ts";
import { Direction } from "../desk/direction.ts";
import { Edits } from "../desk/edits.ts";
import { gamepadReader } from "../desk/gamepads.ts";
import { listenToKeys } from "../desk/keys.ts";
import { Replays } from "../desk/replays.ts";
import { guardAgainstSlips } from "../desk/slips.ts";
import { Steering } from "../desk/steering.ts";
import { Switcher } from "../desk/switcher.ts";
import { byId, setText, show } from "../dom.ts";
import { roleOr } from "../link/address.ts";
import { findSession } from "../link/sessions.ts";
import { Watch } from "../link/watch.ts";
import { openPainter } from "../monitors/open_painter.ts";
import { AlertBar } from "../panels/alert_bar.ts";
import { DirectorPanel } from "../panels/director_panel.ts";
import { EventList } from "../panels/event_list.ts";
import { Gallery } from "../panels/gallery.ts";
import { offerHelp } from "../panels/help.ts";
import { MapPanel } from "../panels/map_panel.ts";
import { Multiview } from "../panels/multiview.ts";
import { offerNewCameras } from "../panels/new_camera.ts";
import { Notice } from "../panels/notice.ts";
import { PlanPanel } from "../panels/plan_panel.ts";
import { ReplayPanel } from "../panels/replay_panel.ts";
import { SettingsPanel } from "../panels/settings_panel.ts";
import { showState, TopBar } from "../panels/top_bar.ts";
import { WarningsPanel } from "../panels/warnings_panel.ts";
import type { Painter } from "../scene/painter.ts";

function run(watch: Watch, painter: Painter, notice: Notice): void {
  const desk = new Desk(watch);
  const edits = new Edits(desk);
  const replays = new Replays(desk);
  const direction = new Direction(desk);
  const switcher = new Switcher(desk, replays, direction);
  const multiview = new Multiview(desk, switcher);
  const gallery = new Gallery(desk, multiview, painter);
  const topBar = new TopBar(desk);
  const alertBar = new AlertBar(desk);
  const warnings = new WarningsPanel(desk);
  const panels = [
    edits,
    switcher,
    multiview,
    gallery,
    new ReplayPanel(desk, replays),
    new EventList(desk, replays),
    new PlanPanel(desk),
    new DirectorPanel(desk, direction),
    new MapPanel(desk, edits, switcher),
    new SettingsPanel(desk, edits),
  ];
  const steering = new Steering(desk, gallery.preview.canvas);
  steering.gamepads = gamepadReader(switcher);
  listenToKeys(desk, switcher, replays, steering);
  offerNewCameras(desk, edits, switcher);

  const main = byId("desk");
  const controls = document.querySelectorAll<HTMLFieldSetElement>("fieldset.operator");
  let live = false;
  let ticks = 0;
  let updatedAt = -Infinity;
  watch.onUpdates = (updates) => {
    const standing = watch.standing(desk.output);
    live = desk.live;
    ticks += updates.frames.filter((frame) => frame.feed === desk.output).length;
    painter.roundTrip = watch.client.status.roundTripMs ?? 0;
    desk.take(updates);
    replays.take();
    desk.stream(multiview.camerasInView);
    notice.show(standing);
    if (live) show(main, true);
    main.classList.toggle("down", !live);
    notice.element.classList.toggle("bar", !main.hidden);
    for (const group of controls) group.disabled = !live || !watch.operator;
    topBar.update(standing.state, ticks, gallery.pictures);
    setText(byId("epoch"), desk.program?.epochLabel ?? "");
    alertBar.update();
    warnings.update();
  };

  const draw = (now: number) => {
    requestAnimationFrame(draw);
    if (!live || !painter.rested) return;
    if (now - updatedAt >= (painter.lean ? 200 : 50)) {
      for (const panel of panels) panel.update();
      updatedAt = now;
    }
    gallery.draw(now);
  };
  requestAnimationFrame(draw);
}

offerHelp();
guardAgainstSlips();
const notice = new Notice();
const painter = openPainter(notice);
if (painter) {
  const session = await findSession((standing, choices) => {
    notice.show(standing, choices);
    showState(standing.state);
  });
  document.title = `${session} · camdirector`;
  run(new Watch(session, roleOr("operator")), painter, notice);
} else {
  showState("failed");
}
