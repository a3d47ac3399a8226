// What a multiview costs: 30 feeds and 100 entities at 60 Hz, with no socket in the way.
import { create, fromBinary, toBinary } from "@bufbuild/protobuf";
import * as pb from "@camdirector/client/schema";
import { Feeds } from "../../client_sdk/typescript/dist/feeds.js";

const TICKS = 2000;
const names = Array.from({ length: 30 }, (_, index) => `camera-${index}`);
const ids = Array.from({ length: 100 }, (_, index) => BigInt(index + 1));
const bytesOf = (kind, value) =>
  toBinary(pb.ServerMessageSchema, create(pb.ServerMessageSchema, { body: { case: kind, value } }));

const feeds = new Feeds();
const take = (bytes) => feeds.take(fromBinary(pb.ServerMessageSchema, bytes).body, 0);
for (const name of names) feeds.open(name);
take(bytesOf("entityChanges", { feed: names[0], described: ids.map((id) => ({ id })) }));

const totalsMs = new Map();
function timed(name, work) {
  const start = performance.now();
  const result = work();
  totalsMs.set(name, (totalsMs.get(name) ?? 0) + performance.now() - start);
  return result;
}

for (let tick = 0; tick < TICKS; ++tick) {
  const timeUs = Math.round((tick * 1e6) / 60);
  const moment = { tick: BigInt(tick), epoch: 1, timeUs: BigInt(timeUs) };
  const position = { x: tick, y: 1, z: 2 };
  const rotation = { x: 0, y: Math.sin(tick / 99), z: 0, w: Math.cos(tick / 99) };
  const frame = {
    ...moment,
    position,
    rotation,
    pivot: position,
    projection: { case: "fov", value: 60 },
    aspect: 1.8,
    nearClip: 0.1,
    farClip: 5000,
    focusDistance: 9,
    state: pb.FrameState.LIVE,
    subject: 1n,
    subjectName: "ann",
    anchor: { entity: 1n, position, positionWeight: 1, aimWeight: 1 },
  };
  const frames = names.map((feed) => bytesOf("frame", { ...frame, feed }));
  const entities = bytesOf("entityFrame", {
    ...moment,
    feed: names[0],
    ids,
    stretches: ids.map(() => 0),
    positions: ids.flatMap(() => Object.values(position)),
    rotations: ids.flatMap(() => Object.values(rotation)),
  });

  timed("take in 30 frames", () => frames.forEach(take));
  timed("take in 100 entities", () => take(entities));
  feeds.drain();
  const [sample] = timed("sample 30 feeds", () =>
    names.map((name) => feeds.sample(name, timeUs - 20_000)),
  );
  timed("interpolate 100 entities", () =>
    feeds.open(names[0]).entities.at(1, sample.exactTick, sample.origin),
  );
}
for (const [name, total] of totalsMs)
  console.log(`${name}: ${(total / TICKS).toFixed(3)} ms a tick`);
