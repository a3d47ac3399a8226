// The TypeScript SDK's adapter. ../README.md specifies what it reads and writes.
import { createInterface } from "node:readline";
import { Operator, Publisher, Spectator } from "@camdirector/client";

const clients = new Map();
const tokens = new Map();

const vector = (list) => list && { x: list[0], y: list[1], z: list[2], w: list[3] };
const point = ({ x, y, z }) => [x, y, z];
const placed = ({ position, rotation }) => ({
  position: point(position),
  rotation: [...point(rotation), rotation.w],
});

function frameOf(frame) {
  const { feed, tick, epoch, cut, state, camera, subject, control, pose } = frame;
  return {
    feed,
    tick,
    epoch,
    cut,
    state,
    camera,
    subject,
    control,
    ...placed(pose),
    fov: pose.lens.fov,
    aspect: pose.lens.aspect,
    hidden: frame.hidden,
    worth_showing: frame.worthShowing,
    epoch_label: frame.epochLabel,
    time_us: frame.timeUs,
    replay_time_us: frame.replay?.timeUs,
  };
}

const gameDataOf = ({ epoch, timeUs, data, key, restart }) => ({
  epoch,
  time_us: timeUs,
  data: Buffer.from(data).toString("hex"),
  key,
  restart,
});

function open(_, { client, role, token = "", ...rest }) {
  tokens.set(client, token);
  const options = { ...rest, token: () => tokens.get(client), peer: role === "peer" };
  if (role === "publisher" || role === "peer") clients.set(client, new Publisher(options));
  else if (role === "operator") clients.set(client, new Operator(options));
  else clients.set(client, new Spectator(options, role));
}

function poll(client) {
  const { state, reason, code, roundTripMs } = client.status;
  const status = { state, reason, code, round_trip_ms: roundTripMs };
  if (client instanceof Publisher) return { ...status, replies: client.poll() };
  const { replies, frames, events } = client.poll();
  const { level } = client;
  return {
    ...status,
    replies,
    frames: frames.map(frameOf),
    events: events.map(({ timeUs, kind, subject }) => ({ time_us: timeUs, kind, subject })),
    cameras: client.info?.cameras,
    insets: client.info?.insets,
    level: level && Array.from(level.corners, (part, i) => part + point(level.place)[i % 3]),
  };
}

function sample(client, { feed, time_us, anchor }) {
  const locate =
    anchor && ((id) => (id === BigInt(anchor.id) ? vector(anchor.position) : undefined));
  const shot =
    time_us === undefined ? client.sampleNow(feed, locate) : client.sample(feed, time_us, locate);
  return (
    shot && {
      ...frameOf(shot),
      method: shot.method,
      margin_us: shot.marginUs,
      exact_tick: shot.exactTick,
      shown_time_us: shot.shownTimeUs,
      game_data: shot.gameData.map(gameDataOf),
      next_game_data: shot.nextGameData && gameDataOf(shot.nextGameData),
      entities: client.entities(shot).map((e) => ({
        id: e.id,
        name: e.info.name,
        height: e.info.height,
        origin_share: e.info.originShare,
        eye_height: e.info.eyeHeight,
        ...placed(e),
      })),
    }
  );
}

const transformOf = ({ id, position, rotation, teleported, aim }) => ({
  id: BigInt(id),
  position: vector(position),
  rotation: vector(rotation),
  teleported,
  aim: vector(aim),
});

const volumeOf = ([corner, opposite]) => ({ corner: vector(corner), opposite: vector(opposite) });

const detailsOf = (details) =>
  details && {
    blocks: details.blocks,
    keepIn: details.keep_in?.map(volumeOf),
    keepOut: details.keep_out?.map(volumeOf),
  };

// Each takes the client and the request.
const calls = {
  open,
  poll,
  sample,
  set_token: (_, r) => void tokens.set(r.client, r.token),
  close: (c, r) => {
    c.close();
    clients.delete(r.client);
  },
  flush: async (c, r) => ({ delivered: await c.flush(r.timeout_ms) }),
  spawn: (c, r) =>
    c.spawn(BigInt(r.id), {
      name: r.name,
      tags: r.tags,
      height: r.height,
      originShare: r.origin_share,
      eyeHeight: r.eye_height,
    }),
  despawn: (c, r) => c.despawn(BigInt(r.id)),
  snapshot: (c, r) => c.snapshot(r.time_us, r.transforms.map(transformOf)),
  event: (c, r) => c.send({ timeUs: r.time_us, kind: r.kind, subject: BigInt(r.subject) }),
  game_data: (c, r) => c.sendGameData(r.time_us, Buffer.from(r.data, "hex"), r.key),
  shift_origin: (c, r) => c.shiftOrigin(r.time_us, vector(r.offset)),
  pause: (c) => c.pause(),
  resume: (c) => c.resume(),
  start_epoch: (c, r) => c.startEpoch(r.epoch_label),
  end: (c) => c.end(),
  set_config: (c, r) => c.setConfig(r.toml),
  set_config_at: (c, r) => c.setConfigAt(r.time_us, r.toml),
  set_level: (c, r) => c.setLevel(r.vertices, r.triangles, detailsOf(r.details)),
  subscribe: (c, r) => c.subscribe(r.feed, { ...r, maxRate: r.max_rate, gameData: r.game_data }),
  pause_playback: (c, r) => c.pausePlayback(r.paused),
  play_from: (c, r) => c.playFrom(r.seconds_ago),
  open_camera: (c, r) => c.openCamera(r.name, r.toml, r.copy_of),
  retarget: (c, r) => c.retarget(r.camera, { names: r.names }),
  steer: (c, r) =>
    c.steer(r.camera, { turnYaw: r.turn_yaw, turnPitch: r.turn_pitch, moveY: r.move_y }),
  take: (c, r) => c.take(r.camera, r),
  hold: (c) => c.hold(),
  release: (c) => c.release(),
  stop_replay: (c) => c.stopReplay(),
  set_director: (c, r) => c.setDirector(r.enabled),
  replay: (c, r) => c.replay({ fromUs: r.from_us, toUs: r.to_us, speed: r.speed }),
  put_camera: (c, r) => c.putCamera(r.toml),
};

const idsAsText = (_, value) => (typeof value === "bigint" ? `${value}` : value);

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  const result = await calls[request.op](clients.get(request.client), request);
  const answer = typeof result === "number" ? { request: result } : (result ?? {});
  console.log(JSON.stringify(answer, idsAsText));
}
for (const client of clients.values()) client.close();
