// One scene, as the server gives it in each axes, must make one picture.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as sdk from "@camdirector/client";
import * as bridge from "@camdirector/client/three";
import { Matrix4, PerspectiveCamera, Quaternion, Vector3 } from "three";
import { ALL_AXES, assertNear, flushed, point, reaches, venue } from "./support.mjs";

// In Unity's axes, both look along +X from (5, 1, 0).
const CONFIG = `
[[cameras]]
name = "deep"
fly = { position = [5, 1, 0], yaw = 90 }
lens = { fov = 90, aspect = 2 }
[[cameras]]
name = "flat"
targets.names = ["near"]
group = { yaw = 90, pitch = 0, height = 1, distance = 1, min_size = 10 }
lens = { orthographic = true, aspect = 2 }
[[cameras]]
name = "above"
fly = { position = [5, 1, 0], yaw = 90, pitch = 40 }`;

const TILTED = new Quaternion(0.1, 0.7, -0.3, 0.6).normalize();

function project(pose, { x, y, z }, space) {
  const unit = 1 / sdk.metresPerUnit(pose.axes);
  return new Vector3(x, y, z)
    .applyMatrix4(new Matrix4().fromArray(sdk.viewMatrix(pose, space)))
    .applyMatrix4(new Matrix4().fromArray(sdk.projectionMatrix(pose.lens, unit, 10 * unit, space)));
}

async function scenes(t) {
  const here = await venue(t);
  const fans = ALL_AXES.map((axes) => here.open(sdk.Spectator, { axes }));
  const feeds = ["deep", "flat", "above"];
  for (const fan of fans) {
    for (const feed of feeds) fan.subscribe(feed, { entities: feed === "deep" });
    await flushed(fan);
  }
  const game = await here.game({ config: CONFIG });
  game.spawn(2, { name: "near" });
  game.spawn(3, { box: point(1, 2, 3) });
  game.snapshot(0, [
    { id: 1, position: point(15, 6, -10), rotation: TILTED },
    { id: 2, position: point(6, 1, 0) },
    { id: 3, position: point(0, -90, 0) },
  ]);
  return Promise.all(
    fans.map(async (fan) => {
      for (const feed of feeds) await reaches(fan, feed, 0);
      const [deep, flat, above] = feeds.map((feed) => fan.sample(feed, 0));
      const [far, near, wall] = fan.entities(flat, "deep");
      return { axes: fan.status.axes, deep, flat, above, far, near, wall };
    }),
  );
}

test("in every axes", async (t) => {
  const all = await scenes(t);
  assert.deepEqual(
    all.map(({ axes }) => axes),
    ALL_AXES,
  );
  const gltf = all[ALL_AXES.indexOf("gltf")];
  const each = (name, check) => t.test(name, () => all.forEach(check));

  await each("the matrices of every clip space agree", ({ deep, flat, far, near }) => {
    for (const { pose } of [deep, flat]) {
      for (const [space, up, depth] of [
        ["opengl", 1, -1],
        ["direct3d", 1, 0],
        ["vulkan", -1, 0],
      ]) {
        assertNear(project(pose, far.position, space), point(0.5, 0.5 * up, 1));
        assertNear(project(pose, near.position, space), point(0, 0, depth));
      }
    }
  });

  await each("three.js shows all that was framed, wide or tall", ({ axes, deep, flat, far }) => {
    const cameras = new bridge.FeedCamera();
    for (const { pose } of [deep, flat]) {
      for (const [aspect, x, y] of [
        [undefined, 0.5, 0.5],
        [4, 0.25, 0.5],
        [0.5, 0.5, 0.125],
      ]) {
        const camera = cameras.update(pose, aspect);
        const seen = bridge.pointToThree(far.position, axes).project(camera);
        assertNear(seen.setZ(0), point(x, y, 0));
        assertNear(camera.far, gltf.deep.pose.lens.farClip);
      }
    }
    assert.throws(() => bridge.applyPose(new PerspectiveCamera(), flat.pose), /Orthographic/);
  });

  await each("three.js space is the server's gltf, there and back", ({ axes, far, wall }) => {
    const angle = (a, b) =>
      new Quaternion()
        .copy(a)
        .normalize()
        .angleTo(new Quaternion(b.x, b.y, b.z, b.w).normalize());
    const moved = new Vector3().copy(far.position).applyMatrix4(bridge.matrixToThree(axes));
    assertNear(moved, gltf.far.position);
    assertNear(bridge.pointFromThree(gltf.far.position, axes), far.position);
    assertNear(bridge.sizeToThree(wall.info.box, axes), point(1, 2, 3));
    const turned = bridge.rotationToThree(far.rotation, axes);
    assertNear(angle(turned, gltf.far.rotation), 0);
    const { x, y, z, w } = bridge.rotationFromThree(turned, axes);
    assertNear(angle(new Quaternion(x, y, z, w), far.rotation), 0);
  });

  await each("reanchoring a fixed camera keeps the horizon level", ({ axes, deep, far, near }) => {
    const anchor = { entity: 2n, position: near.position, positionWeight: 0, aimWeight: 1 };
    const { pose } = sdk.reanchor({ ...deep, anchor }, far.position);
    assertNear(project(pose, far.position).setZ(0), point(0, 0, 0));
    const { right } = sdk.directionsOf(pose);
    assertNear(new Vector3().copy(right).dot(sdk.worldDirections(axes).up), 0);
  });

  await each("a stick is read relative to the camera's yaw", ({ axes, above: { pose } }) => {
    const { right, forward } = sdk.worldDirections(axes);
    assertNear(sdk.moveRelativeTo(pose, 0, 0.5).direction, right);
    assertNear(sdk.moveRelativeTo(pose, -1, 0).direction, forward);
    assertNear(sdk.moveRelativeTo(pose, 0, 0).direction, point(0, 0, 0));
    assert.equal(sdk.moveRelativeTo(pose, 0.3, 0.4).magnitude, 0.5);
    assert.equal(sdk.moveRelativeTo(pose, 1, 1).magnitude, 1);
  });

  await each("a facing turns at a limited rate, and stops on target", ({ axes }) => {
    const { right, forward } = sdk.worldDirections(axes);
    const rightAfter = (direction, seconds) => {
      const { x, y, z, w } = sdk.turnTowards({ x: 0, y: 0, z: 0, w: 1 }, direction, axes, seconds);
      return new Vector3()
        .copy(forward)
        .applyQuaternion(new Quaternion(x, y, z, w))
        .dot(right);
    };
    assertNear(rightAfter(right, 1 / 12), 0.5);
    assertNear(rightAfter(right, 0.4), 1);
    assertNear(rightAfter(point(0, 0, 0), 1), 0);
  });
});

test("the horizontal field of view follows from the aspect", () => {
  assertNear(sdk.horizontalFov({ fov: 58.7155, aspect: 16 / 9 }), 90, 1e-4);
});
