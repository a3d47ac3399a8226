import type { Reply } from "./link_types.js";
import type * as pb from "./schema.js";
import type { Frame, GameEvent, Plan } from "./types.js";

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
  /** For operators: the config on air, with every default filled in, in this client's axes. */
  readonly config?: pb.SessionConfig;
}

/** After a long time with no `poll`, each list has only its newest items. No cut is lost. */
export interface Updates {
  readonly frames: Frame[];
  readonly events: GameEvent[];
  readonly plans: Plan[];
  readonly replies: Reply[];
}
