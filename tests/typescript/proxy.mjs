// A TCP proxy on loopback whose link can stall, as a congested one does: bytes wait, and none is lost.
import { once } from "node:events";
import { connect, createServer } from "node:net";

/** Stands before `server` until the test ends. Clients use its `url`. */
export async function startProxy(t, server) {
  const sockets = new Set();
  const stalled = new Set();
  let waiting = [];
  const carry = (way, from, to) => {
    const pass = (act) => (stalled.has(way) ? waiting.push(act) : act());
    sockets.add(from);
    from.on("data", (bytes) => pass(() => to.write(bytes)));
    from.on("close", () => pass(() => to.end()));
    from.on("error", () => {}); // a close follows
  };
  const listener = createServer((near) => {
    const far = connect(Number(new URL(server.url).port), "127.0.0.1");
    carry("up", near, far);
    carry("down", far, near);
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");
  const cut = () => {
    waiting = [];
    for (const socket of sockets) socket.destroy();
    sockets.clear();
  };
  t.after(() => {
    cut();
    listener.close();
  });
  return {
    url: `http://127.0.0.1:${listener.address().port}`,
    /** Holds what goes "up" to the server, or "down" from it, or by default both. */
    stall(...ways) {
      for (const way of ways.length > 0 ? ways : ["up", "down"]) stalled.add(way);
    },
    /** Delivers all that was held. */
    resume() {
      stalled.clear();
      for (const act of waiting.splice(0)) act();
    },
    /** Breaks every connection, and loses what was held. */
    cut,
  };
}
