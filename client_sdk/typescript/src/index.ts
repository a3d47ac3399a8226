export type { Connection } from "./connection.js";
export type { CameraSettings, SessionSettings } from "./encode.js";
export { type Directions, metresPerUnit, worldDirections } from "./geometry.js";
export type * from "./link_types.js";
export { type Movement, moveRelativeTo, turnTowards } from "./movement.js";
export {
  type Curve,
  Operator,
  type OperatorOptions,
  type OverruleOptions,
  type Patch,
  type PlayCueOptions,
  type ReplayOptions,
  type TakeOptions,
} from "./operator.js";
export { Publisher, type PublisherOptions } from "./publisher.js";
export {
  type Extras,
  type Locator,
  Spectator,
} from "./spectator.js";
export type * from "./types.js";
export {
  type ClipSpace,
  directionsOf,
  fitToAspect,
  horizontalFov,
  projectionMatrix,
  reanchor,
  viewMatrix,
} from "./view.js";
export type * from "./watcher_types.js";
