// three.js space is the `gltf` axes: metres, +Y up, and an unrotated entity faces +Z.
import { Matrix4, OrthographicCamera, PerspectiveCamera, Quaternion, Vector3 } from "three";
import { add, dot, handedness, metresPerUnit, scale, worldDirections } from "./geometry.js";
import type { Axes, Pose, Quat, Vec3 } from "./types.js";
import { directionsOf, fitToAspect } from "./view.js";

/** The same direction in other axes, times `factor`. */
function convert(v: Vec3, from: Axes, to: Axes, factor: number): Vec3 {
  const old = worldDirections(from);
  const { right, up, forward } = worldDirections(to);
  const level = add(scale(right, dot(v, old.right)), scale(forward, dot(v, old.forward)));
  return scale(add(level, scale(up, dot(v, old.up))), factor);
}

function convertRotation(q: Quat, from: Axes, to: Axes): Quat {
  const { x, y, z } = convert(q, from, to, handedness(from) * handedness(to));
  return { x, y, z, w: q.w };
}

export function pointToThree(point: Vec3, axes: Axes, target = new Vector3()): Vector3 {
  return target.copy(convert(point, axes, "gltf", metresPerUnit(axes)));
}

export function pointFromThree(point: Vec3, axes: Axes): Vec3 {
  return convert(point, "gltf", axes, 1 / metresPerUnit(axes));
}

/** For an entity whose model faces +Z, as those of glTF do. Cameras take `applyPose`. */
export function rotationToThree(rotation: Quat, axes: Axes, target = new Quaternion()): Quaternion {
  const { x, y, z, w } = convertRotation(rotation, axes, "gltf");
  return target.set(x, y, z, w);
}

export function rotationFromThree(rotation: Quat, axes: Axes): Quat {
  return convertRotation(rotation, "gltf", axes);
}

/** For a size along an entity's own axes, such as its `box`. */
export function sizeToThree(size: Vec3, axes: Axes, target = new Vector3()): Vector3 {
  const { x, y, z } = pointToThree(size, axes, target);
  return target.set(Math.abs(x), Math.abs(y), Math.abs(z));
}

/** `pointToThree` as a matrix, for a whole mesh such as the level. It may mirror. */
export function matrixToThree(axes: Axes, target = new Matrix4()): Matrix4 {
  const column = (x: number, y: number, z: number): Vector3 => pointToThree({ x, y, z }, axes);
  return target.makeBasis(column(1, 0, 0), column(0, 1, 0), column(0, 0, 1));
}

/**
 * Puts a pose on a camera that has no parent transform. With `aspect`, the width over height of
 * the viewport, the picture shows all that was framed.
 */
export function applyPose(
  camera: PerspectiveCamera | OrthographicCamera,
  pose: Pose,
  aspect: number = pose.lens.aspect,
): void {
  const { lens, axes } = fitToAspect(pose, aspect);
  const metres = metresPerUnit(axes);
  if (lens.orthographic === "isPerspectiveCamera" in camera) {
    const wanted = lens.orthographic ? "an OrthographicCamera" : "a PerspectiveCamera";
    throw new TypeError(`this pose needs ${wanted}; a FeedCamera has both kinds`);
  }
  if ("isPerspectiveCamera" in camera) {
    camera.fov = lens.fov;
    camera.aspect = aspect;
    camera.focus = lens.focusDistance * metres;
  } else {
    camera.top = lens.orthoSize * metres;
    camera.bottom = -camera.top;
    camera.right = camera.top * aspect;
    camera.left = -camera.right;
  }
  camera.near = lens.nearClip * metres;
  camera.far = lens.farClip * metres;
  camera.updateProjectionMatrix();

  const { right, up, forward } = directionsOf(pose);
  const column = (v: Vec3, sign: number): Vector3 =>
    new Vector3().copy(convert(v, axes, "gltf", sign));
  camera.matrix.makeBasis(column(right, 1), column(up, 1), column(forward, -1));
  camera.quaternion.setFromRotationMatrix(camera.matrix);
  pointToThree(pose.position, axes, camera.position);
  camera.updateMatrix();
  camera.updateMatrixWorld();
}

/** A camera of each kind, since a feed may cut from one kind of lens to the other. */
export class FeedCamera {
  readonly perspective = new PerspectiveCamera();
  readonly orthographic = new OrthographicCamera();

  /** Applies a pose, and returns the camera to render with. */
  update(pose: Pose, aspect?: number): PerspectiveCamera | OrthographicCamera {
    const camera = pose.lens.orthographic ? this.orthographic : this.perspective;
    applyPose(camera, pose, aspect);
    return camera;
  }
}
