import {
  type BufferGeometry,
  Camera,
  Color,
  DynamicDrawUsage,
  Frustum,
  InstancedBufferAttribute,
  InstancedMesh,
  type Material,
  Matrix4,
  Mesh,
  PlaneGeometry,
  Quaternion,
  Scene,
  Sphere,
  Vector3,
  type WebGLRenderer,
} from "three";
import { type Actor, footHeight, pointOn } from "./actor.ts";
import { DOWN, UP } from "./level.ts";
import type { Shape } from "./looks.ts";
import {
  actorMaterial,
  backdropMaterial,
  PATTERN_PERIOD,
  shadowMaterial,
  uniforms,
} from "./materials.ts";
import { SHAPES } from "./shapes.ts";
import type { Surroundings } from "./surroundings.ts";
import { actorsToDraw, type View } from "./view.ts";

const MOST_ACTORS = 4096; // of one shape in one picture; the server's default limit
const MOST_SHADOWS = 256; // each costs a ray

/** Many copies of one shape, in one draw call. */
class Crowd extends InstancedMesh {
  private readonly strides = new InstancedBufferAttribute(new Float32Array(MOST_ACTORS), 1);

  constructor(geometry: BufferGeometry, material: Material) {
    super(geometry, material, MOST_ACTORS);
    this.frustumCulled = false;
    this.instanceMatrix.setUsage(DynamicDrawUsage);
    this.setColorAt(0, new Color());
    geometry.setAttribute("stride", this.strides);
  }

  put(place: Vector3, rotation: Quaternion, size: Vector3, colour: Color, stride = 0): void {
    if (this.count === MOST_ACTORS) return;
    this.setMatrixAt(this.count, new Matrix4().compose(place, rotation, size));
    this.setColorAt(this.count, colour);
    this.strides.setX(this.count++, stride);
  }

  upload(): void {
    this.visible = this.count > 0;
    for (const attribute of [this.instanceMatrix, this.instanceColor, this.strides]) {
      if (!attribute || !this.visible) continue;
      attribute.addUpdateRange(0, this.count * attribute.itemSize);
      attribute.needsUpdate = true;
    }
  }
}

/** The one three.js scene, which is dressed afresh for each picture. */
export class Stage {
  private readonly scenery = new Scene();
  private readonly cast = new Scene();
  private readonly eye = new Camera();
  private readonly crowds = new Map<Shape, Crowd>();
  private readonly shadows = new Crowd(new PlaneGeometry().rotateX(-Math.PI / 2), shadowMaterial);
  private readonly backdrop = new Mesh(new PlaneGeometry(2, 2), backdropMaterial);

  constructor() {
    for (const [shape, build] of Object.entries(SHAPES)) {
      this.crowds.set(shape as Shape, new Crowd(build(), actorMaterial));
    }
    this.cast.add(this.shadows, ...this.crowds.values());
    this.backdrop.frustumCulled = false;
    this.backdrop.renderOrder = 1; // after the level, so that hidden pixels are not shaded
  }

  render(renderer: WebGLRenderer, view: View, surroundings: Surroundings, outlined: boolean): void {
    this.aim(view, surroundings);
    this.dress(view, surroundings);
    this.scenery.clear().add(this.backdrop);
    if (view.level) {
      const { cutaway, solid, outlines, place } = view.level;
      for (const part of [
        surroundings.cutaway ? cutaway : solid,
        ...(outlined ? [outlines] : []),
      ]) {
        part.position.subVectors(place, view.camera.position);
        this.scenery.add(part);
      }
    }
    renderer.render(this.scenery, this.eye);
    if (surroundings.cutaway) renderer.clearDepth();
    renderer.render(this.cast, this.eye);
  }

  private aim({ camera, pivot }: View, { ground, cutaway }: Surroundings): void {
    const { x, y, z } = camera.position;
    this.eye.quaternion.copy(camera.quaternion);
    this.eye.projectionMatrix.copy(camera.projectionMatrix);
    this.eye.updateMatrixWorld();
    uniforms.screenToWorld.value
      .copy(this.eye.matrixWorld)
      .multiply(camera.projectionMatrixInverse);
    uniforms.patternOrigin.value.set(x % PATTERN_PERIOD, y % PATTERN_PERIOD, z % PATTERN_PERIOD);
    uniforms.groundHeight.value = ground - y;
    uniforms.hazeDistance.value = 320 + 3 * camera.position.distanceTo(pivot);
    uniforms.cutaway.value = Number(cutaway);
  }

  private dress(view: View, { ground, hilly }: Surroundings): void {
    const crowds = [this.shadows, ...this.crowds.values()];
    for (const crowd of crowds) crowd.count = 0;
    const frustum = new Frustum().setFromProjectionMatrix(
      this.eye.projectionMatrix.clone().multiply(this.eye.matrixWorldInverse),
    );
    for (const actor of actorsToDraw(view)) {
      const { shape, size, centred, paint } = actor.look;
      const place = pointOn(actor, centred ? 0.5 : 0).sub(view.camera.position);
      if (!frustum.intersectsSphere(new Sphere(place, size.length() + 2))) continue;
      this.crowds.get(shape)?.put(place, actor.rotation, size, paint, actor.stride);
      if (shape === "box" || this.shadows.count === MOST_SHADOWS) continue;
      const feet = footHeight(actor);
      this.shade(view, actor, hilly && !centred ? feet : Math.min(ground, feet));
    }
    for (const crowd of crowds) crowd.upload();
  }

  /** A soft patch on the surface below, which spreads and fades with height. */
  private shade(view: View, actor: Actor, ground: number): void {
    const { size, scale } = actor.look;
    const middle = pointOn(actor, 0.5);
    const floor = view.level?.hit(middle, DOWN);
    const place = middle.clone().setY(floor ? middle.y - floor.distance : ground);
    const height = Math.max(0, footHeight(actor) - place.y) / scale;
    const slope = floor?.face?.normal.clone() ?? UP.clone();
    if (slope.y < 0) slope.negate();
    const forward = new Vector3(0, 0, 1).applyQuaternion(actor.rotation);
    const heading = new Quaternion().setFromAxisAngle(UP, Math.atan2(forward.x, forward.z));
    this.shadows.put(
      place.addScaledVector(slope, 0.03 * scale).sub(view.camera.position),
      new Quaternion().setFromUnitVectors(UP, slope).multiply(heading),
      size
        .clone()
        .multiplyScalar(1.25)
        .addScalar(scale * (0.35 + Math.min(1, 0.1 * height))),
      new Color().setScalar(0.55 / (1 + 0.25 * height)),
    );
  }
}
