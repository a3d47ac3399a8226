import type { Reply } from "./link_types.js";
import type * as pb from "./schema.js";
import type { EntityId, Frame, GameEvent, Plan, Targets } from "./types.js";

/** The replay that waits on "preview". A session has one at most, which all its operators share. */
export interface Cue {
  /** It changes whenever the cue does. */
  readonly number: number;
  /** The output that it is meant for. */
  readonly output: string;
  /** Empty if a director films it. */
  readonly camera: string;
  readonly fromUs: number;
  /** Without one, it runs up to the time on air. */
  readonly toUs?: number;
  readonly speed: number;
  /** The entity that it films, or 0 for the camera's own targets. */
  readonly subject: EntityId;
}

/** Whom an output's director may show. Targets with no item set no limit. */
export interface Restriction {
  readonly output: string;
  readonly only: Required<Targets>;
  readonly exclude: Required<Targets>;
}

export interface SessionInfo {
  readonly tickRate: number;
  /** With each slot of a template. */
  readonly cameras: readonly string[];
  /** "program", "preview" and others; feeds, as cameras are. */
  readonly outputs: readonly string[];
  /** The outputs whose director complements "program". The SDK always sets it. */
  readonly insets?: readonly string[];
  /** Seconds that this client runs behind the game. */
  readonly delay: number;
  /** Game seconds a real second, or 0 if the session is unpaced. The SDK always sets it. */
  readonly speed?: number;
  /** For operators: the config on air, with every default filled in, in this client's axes. */
  readonly config?: pb.SessionConfig;
  /** For operators, while there is one. */
  readonly cue?: Cue;
  /** For operators: those that are in force. The SDK always sets it. */
  readonly restrictions?: readonly Restriction[];
}

/** After a long time with no `poll`, each list has only its newest items. No cut is lost. */
export interface Updates {
  readonly frames: Frame[];
  readonly events: GameEvent[];
  readonly plans: Plan[];
  readonly replies: Reply[];
}
