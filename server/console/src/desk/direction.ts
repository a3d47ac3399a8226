import { create } from "@bufbuild/protobuf";
import type { Restriction, Targets } from "@camdirector/client";
import { type Director, DirectorSchema, TargetsSchema } from "@camdirector/client/schema";
import type { Desk } from "./desk.ts";
import { Unconfirmed } from "./unconfirmed.ts";

const NOBODY = { tags: [], names: [], ids: [] };

export function itemsOf({ tags = [], names = [], ids = [] }: Targets = {}): string[] {
  return [...names, ...tags.map((tag) => `tag ${tag}`), ...ids.map((id) => `#${id}`)];
}

function toggled(names: readonly string[], name: string): string[] {
  return names.includes(name) ? names.filter((other) => other !== name) : [...names, name];
}

/** What an operator tells the output's director: its pace, and whom to favour or leave out. */
export class Direction {
  private readonly director = new Unconfirmed(() => this.desk.outputConfig?.director);
  private readonly limits = new Unconfirmed<Omit<Restriction, "output">>(() => {
    const all = this.desk.watch.client.info?.restrictions;
    const found = all?.find(({ output }) => output === this.desk.output);
    return found ?? { only: NOBODY, exclude: NOBODY };
  });

  constructor(private readonly desk: Desk) {}

  /** None if the output has no director, or this role may not see it. */
  get settings(): Director | undefined {
    return this.director.value;
  }

  get restriction(): Omit<Restriction, "output"> {
    return this.limits.value;
  }

  /** The shortest and the longest shot, in seconds. */
  setPace(minShot: number, maxShot: number): void {
    this.patch(["min_shot", "max_shot"], { minShot, maxShot });
  }

  toggleFavoured(name: string): void {
    const before = this.settings?.focus ?? create(TargetsSchema);
    const focus = { ...before, names: toggled(before.names, name) };
    // Targets with no item would match everyone.
    this.patch(["focus"], { focus: itemsOf(focus).length > 0 ? focus : undefined });
  }

  toggleLeftOut(name: string): void {
    const { only, exclude } = this.restriction;
    this.restrict(only, { ...exclude, names: toggled(exclude.names, name) });
  }

  /** Call it after a release, which on the server also ends the restriction. */
  keepLeftOut(): void {
    const { exclude } = this.restriction;
    if (itemsOf(exclude).length > 0) this.restrict(NOBODY, exclude);
  }

  private restrict(only: Restriction["only"], exclude: Restriction["exclude"]): void {
    // Lasting, so that it outlives a console that is closed, as the other two controls do.
    const options = { output: this.desk.output, lasting: true };
    const settled = this.desk.command((operator) => operator.restrict(only, exclude, options));
    this.limits.expect({ only, exclude }, settled);
  }

  private patch(keys: string[], change: Partial<Director>): void {
    const before = this.settings;
    if (!before) return;
    const values = create(DirectorSchema, { ...before, ...change });
    const settled = this.desk.command((operator) =>
      operator.patchDirector({ keys, values, before }, this.desk.output),
    );
    this.director.expect(values, settled);
  }
}
