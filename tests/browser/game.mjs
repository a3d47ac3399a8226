// A game and a watcher that speak the protocol's JSON, so that they share no code with the pages.
import assert from "node:assert/strict";
import { once } from "node:events";
import WebSocket from "ws";
import { eventually } from "../typescript/harness.mjs";

const SNAPSHOT_EVERY = 50; // ms

async function connect(server, hello, onMessage) {
  const socket = new WebSocket(`ws://${server.http}/v1/stream`);
  socket.on("message", (text) => onMessage(JSON.parse(text)));
  await once(socket, "open");
  socket.on("error", () => {}); // some tests kill the server
  const send = (message) => socket.send(JSON.stringify(message));
  send({ hello: { version: 1, ...hello } });
  return { send, close: () => socket.terminate() };
}

function snapshotOf(entities, seconds) {
  const turned = entities.some(({ rotation }) => rotation);
  return {
    time_us: Math.round(seconds * 1e6),
    ids: entities.map(({ id }) => id),
    positions: entities.flatMap(({ at }) => at(seconds)),
    rotations: turned ? entities.flatMap(({ rotation }) => rotation ?? [0, 0, 0, 1]) : [],
    aimed: entities.filter(({ aim }) => aim).map(({ id }) => id),
    aims: entities.flatMap(({ aim }) => aim ?? []),
  };
}

/**
 * Each of `entities` is a spawn, and `at(seconds)` gives its position. Ids count from 1.
 * If any has a `rotation`, the others are unrotated. Any may have an `aim`.
 */
export async function startGame(server, { session, config, entities, token, level }) {
  const errors = [];
  const hello = { role: "ROLE_PUBLISHER", session, token, config: { toml: config } };
  let welcomed = false;
  const link = await connect(server, hello, (message) => {
    welcomed ||= "welcome" in message;
    if (message.error ?? message.close) errors.push(message.error ?? message.close);
  });
  await eventually(() => welcomed || errors.length > 0);
  assert.deepEqual(errors, []);
  let present = entities.map((entity, index) => ({ id: index + 1, ...entity }));
  for (const { at, rotation, aim, ...spawn } of present) link.send({ spawn });
  if (level) link.send({ set_level: level });

  let [seconds, last, paused] = [0, performance.now(), false];
  const timer = setInterval(() => {
    const now = performance.now();
    // A starved test process must not look like a game that jumped to a new epoch.
    if (!paused) seconds += Math.min(1, (now - last) / 1000);
    last = now;
    if (paused) return link.send({ ping: {} });
    link.send({ snapshot: snapshotOf(present, seconds) });
  }, SNAPSHOT_EVERY);
  const stop = () => clearInterval(timer);
  return {
    send: link.send,
    seconds: () => seconds,
    despawn(id) {
      present = present.filter((entity) => entity.id !== id);
      link.send({ despawn: { id } });
    },
    pause(wanted = true) {
      paused = wanted;
      link.send(wanted ? { pause: {} } : { resume: {} });
    },
    end() {
      stop();
      link.send({ end: {} });
    },
    close() {
      stop();
      link.close();
    },
  };
}

/** `frames` has the newest frame of each feed, as the server sent it. */
export async function startWatcher(server, session, feeds) {
  const frames = {};
  const link = await connect(server, { role: "ROLE_CREW", session }, ({ frame }) => {
    if (frame) frames[frame.feed] = frame;
  });
  for (const feed of feeds) link.send({ subscribe: { feed } });
  await eventually(() => feeds.every((feed) => frames[feed]));
  return { frames, close: link.close };
}
