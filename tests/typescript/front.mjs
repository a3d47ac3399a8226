// An HTTP proxy on loopback that stands where a cache would: it notes requests, and can spoil files.
import { once } from "node:events";
import { createServer } from "node:http";

const PASSED_ON = ["content-type", "cache-control", "content-security-policy"];

export const isSegmentFile = (path) => path.includes("/v1/segments/");

/**
 * Serves `server` under `prefix` until the test ends. `requests` has each `{ path, headers }`. Set
 * `alter(path, body)` to return another `{ status, body }` for an answer with status 200.
 */
export async function startFront(t, server, prefix = "") {
  const listener = createServer(async ({ url, headers }, response) => {
    const path = url.slice(prefix.length);
    front.requests.push({ path, headers });
    try {
      if (!url.startsWith(`${prefix}/`)) return response.writeHead(404).end();
      const { authorization } = headers;
      const answer = await fetch(server.url + path, {
        headers: authorization && { authorization },
      });
      const whole = { status: answer.status, body: Buffer.from(await answer.arrayBuffer()) };
      const altered = whole.status === 200 && (await front.alter(path, whole.body));
      const { status, body } = { ...whole, ...altered };
      const kept = [...answer.headers].filter(([name]) => PASSED_ON.includes(name));
      response.writeHead(status, Object.fromEntries(kept)).end(body);
    } catch {
      response.writeHead(502).end();
    }
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");
  t.after(() => {
    listener.close();
    listener.closeAllConnections();
  });
  const front = {
    url: `http://127.0.0.1:${listener.address().port}${prefix}`,
    requests: [],
    alter: () => undefined,
  };
  return front;
}
