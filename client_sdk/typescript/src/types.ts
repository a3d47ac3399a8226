// Times that end in `Us` are game time in microseconds, on the publisher's clock.

/** The game's own number for an entity: not 0, unique in the session, reusable after despawn. */
export type EntityId = bigint;

/** An id as a caller may give it. Ids that come back are always bigints. */
export type EntityIdLike = bigint | number;

/** An engine's directions and unit of length. The server converts to and from them. */
export type Axes = "unity" | "godot" | "unreal" | "source" | "gltf" | "blender";

export interface Vec3 {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

/** From local to world. */
export interface Quat extends Vec3 {
  readonly w: number;
}

export interface EntityInfo {
  readonly name: string;
  readonly tags: readonly string[];
  /** World units that a group keeps in frame round the entity. */
  readonly radius: number;
  /** Pull on a group; 0 leaves the entity out. Default: 1. */
  readonly weight: number;
  /** Its size along its own axes, if it is a wall that moves. */
  readonly box?: Vec3;
  /** World units. Without one, cameras assume a height. */
  readonly height?: number;
  /**
   * Where its origin lies in `height`, from 0 at the feet to 1 at the top. Default: 0. The server
   * refuses any other value without a height.
   */
  readonly originShare?: number;
  /** World units from its feet to its eyes. Without one, cameras assume a height. */
  readonly eyeHeight?: number;
}

export interface Transform {
  readonly id: EntityIdLike;
  readonly position: Vec3;
  /** Without one, the entity faces the way it moves. */
  readonly rotation?: Quat;
  /** It jumped here, and did not travel. */
  readonly teleported?: boolean;
  /** The rotation of its view, from local to world, if that is not its body's. */
  readonly aim?: Quat;
}

/** What a triangle of the level stops: smoke stops only "sight", and glass only the "camera". */
export type Blocks = "both" | "sight" | "camera";

/** A box along the axes, by two opposite corners. */
export interface Volume {
  readonly corner: Vec3;
  readonly opposite: Vec3;
}

/** What a level has beside solid walls. */
export interface LevelDetails {
  /** One for each triangle, or none if all block both. */
  readonly blocks?: readonly Blocks[];
  /** If there are any, cameras stay inside one of them. At most 64. */
  readonly keepIn?: readonly Volume[];
  /** Cameras stay out of these. At most 64. */
  readonly keepOut?: readonly Volume[];
}

export interface Entity {
  readonly id: EntityId;
  /** The same object until the game describes the entity anew. */
  readonly info: EntityInfo;
  readonly position: Vec3;
  readonly rotation: Quat;
}

/** Something that happened in the game, as a publisher gives it. */
export interface GameEventInit {
  /** Default: the time of the last snapshot. */
  readonly timeUs?: number;
  /** The game's own word, such as "kill". */
  readonly kind: string;
  /** Who did it, or 0. */
  readonly subject?: EntityIdLike;
  /** To whom, or 0. */
  readonly object?: EntityIdLike;
  /** 0 to 1. Default: 0.5. */
  readonly importance?: number;
  readonly position?: Vec3;
}

export interface GameEvent extends GameEventInit {
  /** The subscription that brought it. */
  readonly feed: string;
  readonly timeUs: number;
  readonly subject: EntityId;
  readonly object: EntityId;
  readonly importance: number;
}

/** Whom a camera films: every entity that matches any item, or every entity if there is none. */
export interface Targets {
  readonly tags?: readonly string[];
  readonly names?: readonly string[];
  readonly ids?: readonly EntityIdLike[];
}

/** Sticks are -1 to 1 and lapse after 250 ms, so send them at 10 Hz or more. */
export interface Steering {
  /** Positive turns right. */
  readonly lookX?: number;
  /** Positive looks up. */
  readonly lookY?: number;
  /** Positive moves right. */
  readonly moveX?: number;
  /** Positive moves up. */
  readonly moveY?: number;
  /** Positive moves forward. */
  readonly moveZ?: number;
  /** Positive moves in. */
  readonly zoom?: number;
  /** Degrees, applied once, for a mouse; positive turns right. */
  readonly turnYaw?: number;
  /** Degrees, applied once; positive looks down. */
  readonly turnPitch?: number;
  /** Degrees: turn to this heading, the short way. */
  readonly yaw?: number;
  /** Degrees: tilt to this pitch. */
  readonly pitch?: number;
}

export interface Lens {
  readonly orthographic: boolean;
  /** Degrees, vertical; unless orthographic. */
  readonly fov: number;
  /** Half the frame's height in world units; if orthographic. */
  readonly orthoSize: number;
  /** Width over height. */
  readonly aspect: number;
  /** World units. */
  readonly nearClip: number;
  /** World units. */
  readonly farClip: number;
  /** World units along the view. */
  readonly focusDistance: number;
}

/** Ready to put on a camera of the engine that `axes` names. */
export interface Pose {
  readonly position: Vec3;
  readonly rotation: Quat;
  readonly lens: Lens;
  readonly axes: Axes;
}

/** The entity that a camera follows, and how much the pose depends on it. */
export interface Anchor {
  readonly entity: EntityId;
  /** As the server had it. */
  readonly position: Vec3;
  /** 0 to 1. */
  readonly positionWeight: number;
  /** 0 to 1. */
  readonly aimWeight: number;
}

export interface Blending {
  /** The camera being left. */
  readonly from: string;
  /** 0 to 1, of the new camera. */
  readonly share: number;
}

export interface Replaying {
  /** The time shown. */
  readonly timeUs: number;
  readonly fromUs: number;
  readonly toUs: number;
  /** 1 is that of the game; 0 is a still. */
  readonly speed: number;
}

export type FrameState = "live" | "paused" | "stale";

/** Who chooses a switched output's shots. */
export type Control = "rules" | "director" | "taken" | "held";

export interface Frame {
  readonly feed: string;
  readonly tick: number;
  readonly epoch: number;
  /** As the publisher gave it, such as the map's name, or empty. The SDK always sets it. */
  readonly epochLabel?: string;
  /** The time on air. It is the time shown, except in a replay. */
  readonly timeUs: number;
  readonly pose: Pose;
  readonly shot: number;
  /** Another shot than in the frame or sample before, skipped frames or not. */
  readonly cut: boolean;
  readonly state: FrameState;
  readonly targetLost: boolean;
  /** A limit keeps a target out of the safe area. */
  readonly outOfFrame: boolean;
  /** The entity filmed, or 0. */
  readonly subject: EntityId;
  readonly subjectName: string;
  /** On a switched output, the camera shown; empty for a free place. */
  readonly camera: string;
  /** While an output is on its way to that camera. */
  readonly blending?: Blending;
  /** On a switched output. */
  readonly control?: Control;
  /** While an output shows the past. */
  readonly replay?: Replaying;
  /** The point that the camera turns about. */
  readonly pivot: Vec3;
  readonly anchor?: Anchor;
  /** The sum of the game's origin shifts. Positions include it, but the level's do not. */
  readonly origin: Vec3;
  /** On an inset: it shows something that its main output misses. The SDK always sets it. */
  readonly worthShowing?: boolean;
  /** The entity not to draw, since the camera is in its eyes, or 0. The SDK always sets it. */
  readonly hidden?: EntityId;
}

/** Some of the game's own bytes, as a publisher sent them. */
export interface GameData {
  readonly epoch: number;
  readonly timeUs: number;
  /** It has a buffer of its own, which the SDK never writes to again. */
  readonly data: Uint8Array;
  /** A client can start from it. */
  readonly key: boolean;
  /** A key that does not follow on: forget all earlier state first. */
  readonly restart: boolean;
}

export interface Sampled extends Frame {
  readonly method: "interpolated" | "extrapolated" | "held";
  /** From the sample to the newest frame; negative past it. */
  readonly marginUs: number;
  /** The tick with its fraction. */
  readonly exactTick: number;
  /** The time to draw: that of the replay, or else the time on air. The SDK always sets it. */
  readonly shownTimeUs?: number;
  /**
   * With `Extras.gameData`: all up to `shownTimeUs` that no earlier sample has had, in order. The
   * SDK always sets it.
   */
  readonly gameData?: readonly GameData[];
  /** The one after those, to interpolate towards. A later sample has it again, when it is due. */
  readonly nextGameData?: GameData;
}

/** The triangles that block sight, each from both sides. */
export interface Level {
  /** What `corners` are measured from. Add a frame's `origin` too. */
  readonly place: Vec3;
  /** x, y, z of three corners for each triangle. */
  readonly corners: Float32Array;
}

export interface PlannedShot {
  readonly startUs: number;
  /** Empty for a free place. */
  readonly camera: string;
  readonly subject: EntityId;
  /** For people. */
  readonly reason: string;
}

/** What an output's director means to show. One comes at each cut, and as it changes. */
export interface Plan {
  readonly feed: string;
  /** The first is its present one. */
  readonly shots: readonly PlannedShot[];
  /** To come. */
  readonly events: readonly GameEvent[];
  /** An operator has taken a camera, or holds the shot. */
  readonly overruled: boolean;
}
