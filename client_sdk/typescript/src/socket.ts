/** One WebSocket. package.json's `#socket` names the module that opens it on each platform. */
export interface Socket {
  send(bytes: Uint8Array): void;
  close(): void;
}

export interface SocketEvents {
  onOpen(): void;
  onMessage(bytes: Uint8Array): void;
  onFailure(reason: string, worthRetrying: boolean): void;
}

export type OpenSocket = (url: string, ca: string | undefined, events: SocketEvents) => Socket;

/** The stream's URL. Throws if the address cannot be used. */
export function streamUrl(server: string, ca: string | undefined): string {
  const address = server.includes("://") ? server.replace(/^http/, "ws") : `ws://${server}`;
  if (!/^wss?:/.test(address)) {
    throw new Error("the address must be HOST:PORT, or a ws, wss, http or https URL");
  }
  const url = new URL(address);
  // Or a forgotten prefix would send the token in the clear.
  if (ca !== undefined && url.protocol !== "wss:") {
    throw new Error("certificates to trust are given, but the address has no wss://");
  }
  url.pathname = url.pathname.replace(/(\/v1\/stream)?\/?$/, "/v1/stream");
  url.hash = "";
  return url.href;
}
