import type { OpenSocket } from "./socket.js";

export const openSocket: OpenSocket = (url, _ca, events) => {
  const socket = new WebSocket(url);
  socket.binaryType = "arraybuffer";
  socket.onopen = () => events.onOpen();
  socket.onmessage = ({ data }: MessageEvent<ArrayBuffer>) =>
    events.onMessage(new Uint8Array(data));
  // A browser keeps the cause from a page.
  socket.onclose = () => events.onFailure("the connection closed, or could not be made", true);
  return socket;
};
