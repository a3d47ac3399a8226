// What the SDK's own tests share.
import assert from "node:assert/strict";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { Publisher } from "@camdirector/client";
import { eventually, PATIENCE_MS, startServer } from "./harness.mjs";

export const ALL_AXES = ["unity", "godot", "unreal", "source", "gltf", "blender"];
export const FOLLOW = 'reconnect_grace = 600\ncameras = [{ name = "main", follow = {} }]';

export const timeOf = (step) => Math.round((step * 1e6) / 60);
export const point = (x, y, z) => ({ x, y, z });

export function assertNear(got, wanted, tolerance = 1e-6) {
  const parts = (value) => (typeof value === "number" ? [value] : [value.x, value.y, value.z]);
  const gap = Math.hypot(...parts(got).map((part, i) => part - parts(wanted)[i]));
  assert.ok(gap <= tolerance, `${parts(got)} is not near ${parts(wanted)}`);
}

/** Sends steps `from` to before `to`, with entity 1 at x = step. */
export function drive(game, from, to) {
  for (let step = from; step < to; ++step) {
    game.snapshot(timeOf(step), [{ id: 1, position: point(step, 0, 0) }]);
  }
}

export const flushed = async (client) =>
  assert.ok(await client.flush(PATIENCE_MS), client.status.reason);

export const becomes = (client, state) =>
  eventually(
    () => client.status.state === state,
    () => `${state}: ${JSON.stringify(client.status)}`,
  );

export const reaches = (watcher, feed, step) =>
  eventually(() => watcher.sample(feed, timeOf(step))?.marginUs >= 0);

/** A server, and a way to open clients of it. All end with the test. */
export async function venue(t, options) {
  const clients = [];
  const here = {
    server: await startServer(options),
    open(Kind, more) {
      clients.push(new Kind({ server: here.server.url, session: "s", ...more }));
      return clients.at(-1);
    },
    /** An unpaced session with one entity, which the server has. */
    async game(more) {
      const game = here.open(Publisher, { config: FOLLOW, unpaced: true, ...more });
      game.spawn(1, { name: "car" });
      await flushed(game);
      return game;
    },
  };
  t.after(() => {
    for (const client of clients) client.close();
    return here.server.stop();
  });
  return here;
}

/** Carries TCP to `relay.target`, HOST:PORT, and refuses while that is empty. */
export async function startRelay(t, target) {
  const sockets = new Set();
  const listener = createServer((near) => {
    if (!relay.target) return near.destroy();
    const [host, port] = relay.target.split(":");
    const far = connect({ host, port });
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(from);
      from.on("error", () => to.destroy()).pipe(to);
    }
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");
  const relay = {
    target,
    address: `127.0.0.1:${listener.address().port}`,
    cut() {
      relay.target = "";
      for (const socket of sockets) socket.destroy();
    },
  };
  t.after(() => {
    relay.cut();
    listener.close();
  });
  return relay;
}
