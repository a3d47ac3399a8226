import { WebSocket } from "ws";
import type { OpenSocket } from "./socket.js";

export const openSocket: OpenSocket = (url, ca, events) => {
  const socket = new WebSocket(url, { ca, perMessageDeflate: false });
  socket.on("open", () => events.onOpen());
  socket.on("message", (data) => events.onMessage(data as Buffer));
  socket.on("close", () => events.onFailure("the connection closed", true));
  socket.on("error", ({ code = "", message }: NodeJS.ErrnoException) => {
    if (/CERT|UNABLE_TO_VERIFY/.test(code)) {
      events.onFailure(`its certificate is not trusted: ${message}`, false);
    } else if (code.startsWith("HPE_")) {
      events.onFailure("it does not speak HTTP; use the server's --http port", false);
    } else {
      events.onFailure(message || code, true);
    }
  });
  // A closing handshake on a dead link would keep the process alive for 30 s.
  return { send: (bytes) => socket.send(bytes), close: () => socket.terminate() };
};
