// Takes an export and the rows of its pose table, in Unity's axes. Khronos's validator must pass
// the file, and three.js must find the camera where the table has it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import validator from "gltf-validator";
import { AnimationMixer, LoopOnce, Quaternion, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

const [text, table] = process.argv.slice(2).map((path) => readFileSync(path, "utf8"));
const poses = JSON.parse(table);

const { issues } = await validator.validateString(text);
assert.equal(issues.numErrors + issues.numWarnings, 0, JSON.stringify(issues.messages));

globalThis.ProgressEvent = class extends Event {}; // which three.js expects of a browser
const { scene, cameras, animations } = await new GLTFLoader().parseAsync(text, "");
const mixer = new AnimationMixer(scene);
const action = mixer.clipAction(animations[0]).setLoop(LoopOnce);
action.clampWhenFinished = true;
action.play();

const [camera] = cameras;
const mirrored = (v) => new Vector3(-v.x, v.y, v.z);
const placeOf = (pose) => mirrored({ x: +pose.x, y: +pose.y, z: +pose.z });
const step = poses[1].time - poses[0].time;
const rate = Math.round(1 / step);
poses.forEach((pose, index) => {
  mixer.setTime(Math.fround(index / rate));
  assert.ok(camera.position.distanceTo(placeOf(pose)) < 1e-3, `position at ${pose.time}`);
  const turn = new Quaternion(+pose.qx, +pose.qy, +pose.qz, +pose.qw);
  for (const axis of [new Vector3(0, 0, 1), new Vector3(0, 1, 0)]) {
    const theirs = new Vector3(0, axis.y, -axis.z).applyQuaternion(camera.quaternion);
    assert.ok(theirs.distanceTo(mirrored(axis.applyQuaternion(turn))) < 1e-4, `at ${pose.time}`);
  }
  if (poses[index + 1]?.cut !== "1") return;
  mixer.setTime((index + 0.5) / rate);
  assert.ok(camera.position.distanceTo(placeOf(pose)) < 1e-3, `a cut slides at ${pose.time}`);
});
assert.ok(Math.abs((camera.fov ?? camera.top) - (poses[0].fov || poses[0].ortho_size)) < 1e-3);

// A follow or chase camera has its subject's stand-in straight ahead, give or take its tilt.
const last = poses.at(-1);
const standIns = scene.children.filter((node) => node.userData.id);
assert.ok(standIns.length > 0);
if (last.subject) {
  const subject = standIns.find((node) => node.userData.name === last.subject);
  scene.updateMatrixWorld();
  const seen = camera.worldToLocal(subject.position.clone());
  assert.ok(seen.z < 0 && Math.abs(seen.x) < 0.5, `the subject is at ${seen.toArray()}`);
}
