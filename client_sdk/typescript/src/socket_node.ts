import { WebSocket } from "ws";
import { lastingCause } from "./network_faults.js";
import type { OpenSocket } from "./socket.js";

export const openSocket: OpenSocket = (url, ca, events) => {
  const socket = new WebSocket(url, { ca, perMessageDeflate: false });
  socket.on("open", () => events.onOpen());
  socket.on("message", (data) => events.onMessage(data as Buffer));
  socket.on("close", () => events.onFailure("the connection closed", true));
  socket.on("error", ({ code = "", message }: NodeJS.ErrnoException) => {
    const cause = lastingCause(code, message);
    events.onFailure(cause ?? (message || code), !cause);
  });
  // A closing handshake on a dead link would keep the process alive for 30 s.
  return { send: (bytes) => socket.send(bytes), close: () => socket.terminate() };
};
