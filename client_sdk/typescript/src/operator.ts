import type { DescMessage, MessageInitShape } from "@bufbuild/protobuf";
import {
  type CameraSettings,
  encodeCamera,
  encodeId,
  encodeName,
  encodeOptionalTime,
  encodeTargets,
  encodeTime,
} from "./encode.js";
import type { Options, RequestId } from "./link_types.js";
import * as pb from "./schema.js";
import { Spectator } from "./spectator.js";
import type { EntityIdLike, Targets } from "./types.js";

export type Curve = "ease_in_out" | "linear" | "ease_in" | "ease_out";

export interface OperatorOptions extends Options {
  /**
   * Seconds of real time, counted from the newest frame that this client has. A command that reaches
   * the server later is refused with the code "too_late". It needs a subscribed feed that has had a
   * frame, in a paced session. Default: commands do not expire.
   */
  readonly commandLifetime?: number;
}

export interface OverruleOptions {
  /** Default: "program". */
  readonly output?: string;
  /** No director takes the output back when the operators have gone. */
  readonly lasting?: boolean;
}

export interface TakeOptions extends OverruleOptions {
  /** Seconds of blend; 0 cuts. Default: the config's rules. */
  readonly duration?: number;
  readonly curve?: Curve;
}

export type ReplayOptions = {
  /** Default: "program". */
  readonly output?: string;
  /** A configured camera or a slot. Default: the output's, or its director's own. */
  readonly camera?: string;
  /** Default: the time on air. */
  readonly toUs?: number;
  /** 0.1 to 2, or 0 for a still of the start. Default: 1. */
  readonly speed?: number;
  /** An entity for the camera to film, in place of its own targets. */
  readonly subject?: EntityIdLike;
  /** In place of `subject`: the name of an entity that is in the range. */
  readonly subjectName?: string;
} & (
  | { /** Seconds before the time on air. */ readonly back: number; readonly fromUs?: undefined }
  | { /** In the epoch on air. */ readonly fromUs: number; readonly back?: undefined }
);

export interface PlayCueOptions {
  /** Default: the one that the cue names. */
  readonly output?: string;
  /** `info.cue.number` as last seen. If the cue has since changed, the code is "conflict". */
  readonly number?: number;
  /** 0.1 to 2. Default: the cue's. */
  readonly speed?: number;
}

export interface Patch<Table extends DescMessage> {
  readonly values: MessageInitShape<Table>;
  /**
   * Paths such as "lens.fov", as in a config file. One that `values` lacks goes back to its default.
   * Default: each setting that `values` has.
   */
  readonly keys?: string[];
  /** The settings as last seen. The patch is refused if someone has since changed one of its keys. */
  readonly before?: MessageInitShape<Table>;
}

function encodeReplay(options: ReplayOptions): MessageInitShape<typeof pb.ReplaySchema> {
  const { output, camera, speed, subject = 0, subjectName } = options;
  const start: pb.Replay["start"] =
    options.back === undefined
      ? { case: "fromUs", value: encodeTime(options.fromUs) }
      : { case: "back", value: options.back };
  const toUs = encodeOptionalTime(options.toUs);
  return { output, camera, start, toUs, speed, subject: encodeId(subject), subjectName };
}

/**
 * Runs the show: watches without the public delay, and switches, steers and edits the session's
 * cameras. A command given while the link is down fails, so that it cannot surprise anyone later.
 */
export class Operator extends Spectator {
  constructor(options: OperatorOptions) {
    const { commandLifetime } = options;
    if (commandLifetime !== undefined && !(commandLifetime > 0 && commandLifetime <= 3600)) {
      throw new RangeError(`commandLifetime is ${commandLifetime}; use over 0 and up to 3600 s`);
    }
    super(options, "operator");
    if (commandLifetime !== undefined) this.expireCommandsAfter(commandLifetime);
  }

  /** Puts a camera on an output until `release`. With no name, it airs what `preview` has. */
  take(camera = "", { output, duration, curve, lasting }: TakeOptions = {}): RequestId {
    const value = { camera, output, duration, curve: encodeName(pb.CurveSchema, curve) };
    return this.link.send({ case: "take", value }, { lasting });
  }

  /** Keeps an output on its present shot until `release`. */
  hold({ output, lasting }: OverruleOptions = {}): RequestId {
    return this.link.send({ case: "hold", value: { output } }, { lasting });
  }

  /** Narrows whom an output's director shows, until `release`. Empty targets set no limit. */
  restrict(only: Targets, exclude: Targets = {}, options: OverruleOptions = {}): RequestId {
    const { output, lasting } = options;
    const value = { output, only: encodeTargets(only), exclude: encodeTargets(exclude) };
    return this.link.send({ case: "restrict", value }, { lasting });
  }

  /** Gives an output back to its director, sequence or priorities, and ends its replay. */
  release(output = "program"): RequestId {
    return this.link.send({ case: "release", value: { output } });
  }

  /** Turns an output's director on or off, or by default over. On also releases the output. */
  setDirector(enabled?: boolean, output = "program"): RequestId {
    return this.link.send({ case: "setDirector", value: { output, enabled } });
  }

  /** Plays a range of the recent past on an output, which then returns to the live picture. */
  replay(options: ReplayOptions): RequestId {
    return this.link.send({ case: "replay", value: encodeReplay(options) });
  }

  /**
   * Makes a replay the session's cue, in place of any other, and shows its start on "preview" as a
   * still. With no camera, the output's director films it if it can, and otherwise preview's camera.
   */
  cue(options: ReplayOptions): RequestId {
    return this.link.send({ case: "cue", value: encodeReplay(options) });
  }

  /** On "preview" this checks the cue, and ends on the still. On another output it uses it up. */
  playCue({ output, number, speed }: PlayCueOptions = {}): RequestId {
    return this.link.send({ case: "playCue", value: { output, number, speed } });
  }

  /** On "preview" it drops the cue too. */
  stopReplay(output = "program"): RequestId {
    return this.link.send({ case: "stopReplay", value: { output } });
  }

  /**
   * Adds a camera, or replaces the one with its name. With `insertAt` it must be new, and goes at
   * that place in the config's list.
   */
  putCamera(camera: CameraSettings, insertAt?: number): RequestId {
    return this.link.send({ case: "putCamera", value: { form: encodeCamera(camera), insertAt } });
  }

  /** Changes some settings of a camera, and leaves the rest as they are. */
  patchCamera(camera: string, patch: Patch<typeof pb.CameraConfigSchema>): RequestId {
    return this.link.send({ case: "patchCamera", value: { camera, ...patch } });
  }

  /** Changes some settings of an output's director, and leaves the rest as they are. */
  patchDirector(patch: Patch<typeof pb.DirectorSchema>, output = "program"): RequestId {
    return this.link.send({ case: "patchDirector", value: { output, ...patch } });
  }

  removeCamera(camera: string): RequestId {
    return this.link.send({ case: "removeCamera", value: { camera } });
  }
}
