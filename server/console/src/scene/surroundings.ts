import { footHeight } from "./actor.ts";
import { isShutOut, type View } from "./view.ts";

const NEAR = 30; // m from the pivot, within which entities say where the ground is
const FLAT_FOR = 3000; // ms for which one visit to the lowest height keeps the ground there
const RISE_HALF_LIFE = 120; // ms
const SHUT_OUT_FOR = 600; // ms before a change between the solid level and its cutaway

/** What one monitor guesses about the surroundings, kept steady from picture to picture. */
export class Surroundings {
  /** World height of the stand-in ground, m. */
  ground = 0;
  /** There is no level and no flat field, so the ground is right only under the subject. */
  hilly = false;
  cutaway = false;
  private shot: string | undefined;
  private time = 0;
  private lowest = Infinity;
  private lowestAt = 0;
  private agreedAt = 0;

  update(view: View, now: number): void {
    const cut = view.shot !== this.shot;
    const shutOut = isShutOut(view);
    if (cut || now - this.agreedAt > SHUT_OUT_FOR) this.cutaway = shutOut;
    if (shutOut === this.cutaway) this.agreedAt = now;
    this.hilly = false;
    if (view.level) this.ground = view.level.place.y + view.level.bounds.min.y;
    else this.followFeet(view, now, cut);
    this.shot = view.shot;
    this.time = now;
  }

  /** With no level, the ground stays put on a flat field and follows the play over hills. */
  private followFeet(view: View, now: number, cut: boolean): void {
    const standing = view.actors.filter((actor) => !actor.look.centred);
    const all = standing.length > 0 ? standing : view.actors;
    const subject = standing.filter((actor) => actor.id === view.subject);
    const near =
      subject.length > 0
        ? subject
        : all.filter((actor) => actor.position.distanceTo(view.pivot) < NEAR);
    const feet = Math.min(...(near.length > 0 ? near : all).map(footHeight));
    if (feet === Infinity) return;
    this.lowest = Math.min(this.lowest, feet);
    if (feet < this.lowest + 0.1) this.lowestAt = now;
    const flat = now - this.lowestAt < FLAT_FOR && feet < this.lowest + 2.5;
    this.hilly = !flat;
    const goal = flat ? this.lowest : feet;
    const left = cut ? 0 : 2 ** ((this.time - now) / RISE_HALF_LIFE);
    this.ground = Math.min(goal, goal + (this.ground - goal) * left);
  }
}
