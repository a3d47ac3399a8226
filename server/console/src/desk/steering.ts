import type { Steering as Sticks } from "@camdirector/client";
import { drag } from "../dom.ts";
import type { Desk } from "./desk.ts";

export type Stick = "lookX" | "lookY" | "moveX" | "moveY" | "moveZ" | "zoom";
export type Push = [Stick, number];

const SEND_EVERY = 33; // ms
const WHEEL_PUSH = 150; // ms for which a notch of the wheel holds the zoom stick

/** Sums what keys, the wheel and gamepads push, and sends it to the camera on preview. */
export class Steering {
  /** By whatever holds it, such as a key's code. */
  readonly held = new Map<string, Push>();
  /** Asked before each send. */
  gamepads: () => Push[] = () => [];
  /** The camera that a push began on, which alone it steers. */
  private steered: string | undefined;
  private sticks: Sticks = {};
  private wheelTimer = 0;

  constructor(
    private readonly desk: Desk,
    picture: HTMLCanvasElement,
  ) {
    if (!desk.watch.operator) return;
    picture.parentElement?.classList.add("steerable");
    picture.addEventListener("pointerdown", (press) => this.turnWith(press, picture));
    picture.addEventListener("wheel", (event) => this.zoomWith(event), { passive: false });
    addEventListener("blur", () => this.held.clear()); // its keys' release would never come
    setInterval(() => this.send(), SEND_EVERY);
  }

  /** Sends at once, so that the briefest tap counts. */
  push(holder: string, push: Push): void {
    this.held.set(holder, push);
    this.send();
  }

  private send(): void {
    const sticks: Partial<Record<Stick, number>> = {};
    for (const [stick, push] of [...this.held.values(), ...this.gamepads()]) {
      if (push !== 0) sticks[stick] = Math.max(-1, Math.min(1, (sticks[stick] ?? 0) + push));
    }
    const pushed = Object.keys(sticks).length > 0;
    if (pushed) this.steered ??= this.desk.selected;
    if (this.steered) this.steer(this.steered, sticks);
    this.sticks = sticks;
    if (!pushed) this.steered = undefined;
  }

  private steer(camera: string, input: Sticks): void {
    if (camera && this.desk.live) this.desk.watch.operator?.steer(camera, input);
  }

  private turnWith(press: PointerEvent, picture: HTMLCanvasElement): void {
    if (press.button !== 0) return;
    const camera = this.desk.selected;
    let last = press;
    drag(press, (event) => {
      // The picture moves as far as the pointer does, at any zoom.
      const degreesAPixel = (this.desk.preview?.pose.lens.fov || 60) / picture.clientHeight;
      const turnYaw = (event.clientX - last.clientX) * degreesAPixel;
      const turnPitch = (event.clientY - last.clientY) * degreesAPixel;
      this.steer(camera, { ...this.sticks, turnYaw, turnPitch });
      last = event;
    });
  }

  private zoomWith(event: WheelEvent): void {
    event.preventDefault();
    this.push("wheel", ["zoom", -Math.sign(event.deltaY)]);
    clearTimeout(this.wheelTimer);
    this.wheelTimer = setTimeout(() => this.held.delete("wheel"), WHEEL_PUSH);
  }
}
