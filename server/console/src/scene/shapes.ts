import {
  BoxGeometry,
  type BufferGeometry,
  ConeGeometry,
  CylinderGeometry,
  Float32BufferAttribute,
  SphereGeometry,
  type Vector3,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { CAR_SIZE, FIGURE_SIZE, type Shape } from "./looks.ts";

/** Red, green, blue, and how much of the team's colour multiplies them. */
type Finish = [number, number, number, number];
const TEAM: Finish = [1, 1, 1, 1];
const TEAM_DARK: Finish = [0.55, 0.55, 0.55, 1];
const DARK: Finish = [0.1, 0.11, 0.14, 0];
const PALE: Finish = [0.93, 0.94, 0.96, 0];

/** A limb swings from the height `joint`, forward if `side` is 1 and back if it is -1. */
function part(geometry: BufferGeometry, at: number[], finish: Finish, side = 0, joint = 0) {
  const [x = 0, y = 0, z = 0] = at;
  const positions = geometry.translate(x, y, z).getAttribute("position");
  const corners = Array.from({ length: positions.count }, (_, index) => positions.getY(index));
  const finishes = corners.flatMap(() => finish);
  const swings = corners.map((height) => side * Math.max(0, joint - height));
  return geometry
    .setAttribute("finish", new Float32BufferAttribute(finishes, 4))
    .setAttribute("swing", new Float32BufferAttribute(swings, 1));
}

const box = (x: number, y: number, z: number) => new BoxGeometry(x, y, z);
const ball = (radius: number) => new SphereGeometry(radius, 12, 8);
const wheel = (radius: number, width: number) =>
  new CylinderGeometry(radius, radius, width, 12).rotateZ(Math.PI / 2);
const trunk = (top: number, bottom: number, height: number) =>
  new CylinderGeometry(top, bottom, height, 8).scale(1, 1, 0.65);

function toUnitSize(parts: BufferGeometry[], size: Vector3): BufferGeometry {
  const whole = mergeGeometries(parts);
  const normals = whole.getAttribute("normal").clone(); // instances undo the scale below
  return whole.scale(1 / size.x, 1 / size.y, 1 / size.z).setAttribute("normal", normals);
}

function figure(): BufferGeometry {
  const limbs = [-1, 1].flatMap((side) => [
    part(box(0.16, 0.86, 0.18), [0.11 * side, 0.43], TEAM_DARK, side, 0.86),
    part(box(0.11, 0.58, 0.13), [0.3 * side, 1.13], TEAM, -side, 1.42),
  ]);
  const body = [
    part(trunk(0.27, 0.2, 0.62), [0, 1.15], TEAM),
    part(ball(0.145), [0, 1.61], PALE),
    part(box(0.2, 0.075, 0.1), [0, 1.63, 0.1], DARK),
  ];
  return toUnitSize([...limbs, ...body], FIGURE_SIZE);
}

function car(): BufferGeometry {
  const sides = [-1, 1].flatMap((side) => [
    part(wheel(0.27, 0.3), [0.6 * side, 0.27, -0.72], DARK),
    part(wheel(0.22, 0.22), [0.58 * side, 0.22, 0.68], DARK),
    part(wheel(0.12, 0.32), [0.6 * side, 0.27, -0.72], PALE),
    part(wheel(0.1, 0.24), [0.58 * side, 0.22, 0.68], PALE),
    part(box(0.26, 0.22, 0.78), [0.52 * side, 0.24, 0], TEAM),
    part(box(0.05, 0.36, 0.14), [0.3 * side, 0.58, -1.03], DARK),
  ]);
  const body = [
    part(box(0.78, 0.26, 1.9), [0, 0.27, -0.12], TEAM),
    part(box(0.48, 0.16, 0.85).rotateX(0.24), [0, 0.4, 0.72], TEAM),
    part(box(0.14, 0.165, 0.855).rotateX(0.24), [0, 0.403, 0.72], PALE),
    part(box(1.25, 0.07, 0.26), [0, 0.16, 1.07], TEAM_DARK),
    part(box(1.2, 0.05, 0.32).rotateX(0.15), [0, 0.78, -1.04], TEAM),
    part(box(0.5, 0.24, 0.36), [0, 0.5, -0.66], DARK),
    part(trunk(0.25, 0.22, 0.42), [0, 0.6, -0.25], TEAM_DARK),
    part(ball(0.19), [0, 0.96, -0.22], PALE),
    part(box(0.26, 0.1, 0.12), [0, 0.98, -0.08], DARK),
  ];
  return toUnitSize([...sides, ...body], CAR_SIZE);
}

/** Each is one unit wide, tall and long, and faces +Z. */
export const SHAPES: Record<Shape, () => BufferGeometry> = {
  figure,
  car,
  ball: () => part(ball(0.5), [], TEAM),
  box: () => part(box(1, 1, 1), [], TEAM),
  pod: () =>
    mergeGeometries([
      part(ball(0.5), [], TEAM),
      part(new ConeGeometry(0.2, 0.3, 8).rotateX(Math.PI / 2), [0, 0, 0.55], PALE),
    ]),
};
