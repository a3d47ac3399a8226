import { fromBinary, toBinary } from "@bufbuild/protobuf";
import { openSocket } from "#socket";
import { messageOf } from "./encode.js";
import type { Options } from "./link_types.js";
import * as pb from "./schema.js";
import { type Socket, streamUrl } from "./socket.js";

const FIRST_RETRY_MS = 50;
const LONGEST_RETRY_MS = 2000;
const BEAT_MS = 1000;
// A ping goes out on each, so this many mean a dead link. Beats are counted and not timed, since
// a hidden tab may get one a minute.
const SILENT_BEATS = 5;
const PING = toBinary(pb.ClientMessageSchema, messageOf({ case: "ping", value: {} }));

export interface TransportEvents {
  /** The first message of a connection. */
  greeting(token: string): Uint8Array;
  onMessage(message: pb.ServerMessage): void;
  onRoundTrip(milliseconds: number): void;
  onDisconnected(reason: string, worthRetrying: boolean): void;
}

interface Attempt {
  readonly socket: Socket;
  /** When each ping that awaits its pong was sent, in ms. */
  readonly pings: number[];
  welcomed: boolean;
  silentBeats: number;
}

const causeOf = (fault: unknown): string => (fault instanceof Error ? fault.message : `${fault}`);

/** Keeps a socket to the server open until `stop`: connects, pings, gives up and backs off. */
export class Transport {
  readonly #options: Options;
  readonly #server: string;
  readonly #events: TransportEvents;
  #attempt?: Attempt;
  #timer?: ReturnType<typeof setTimeout>;
  #retryMs = FIRST_RETRY_MS;

  constructor(options: Options, events: TransportEvents) {
    this.#options = { ...options };
    this.#server = options.server ?? "127.0.0.1:7711";
    this.#events = events;
  }

  connect(): void {
    const { ca } = this.#options;
    let attempt: Attempt;
    try {
      const socket = openSocket(streamUrl(this.#server, ca), ca, {
        onOpen: () => void this.#greet(attempt),
        onMessage: (bytes) => this.#receive(attempt, bytes),
        onFailure: (reason, worthRetrying) => this.#fail(attempt, reason, worthRetrying),
      });
      attempt = { socket, pings: [], welcomed: false, silentBeats: 0 };
    } catch (fault) {
      this.#events.onDisconnected(`${this.#server}: ${causeOf(fault)}`, false);
      return;
    }
    this.#attempt = attempt;
    this.#awaitBeat(attempt);
  }

  send(bytes: Uint8Array, isPing: boolean): void {
    if (isPing) this.#attempt?.pings.push(performance.now());
    this.#attempt?.socket.send(bytes);
  }

  stop(): void {
    clearTimeout(this.#timer);
    this.#attempt?.socket.close();
    this.#attempt = undefined;
  }

  async #greet(attempt: Attempt): Promise<void> {
    try {
      const { token = "" } = this.#options;
      const greeting = this.#events.greeting(typeof token === "function" ? await token() : token);
      if (attempt === this.#attempt) attempt.socket.send(greeting);
    } catch (fault) {
      this.#fail(attempt, `the token callback failed: ${causeOf(fault)}`, true);
    }
  }

  #receive(attempt: Attempt, bytes: Uint8Array): void {
    if (attempt !== this.#attempt) return;
    attempt.silentBeats = 0;
    let message: pb.ServerMessage;
    try {
      message = fromBinary(pb.ServerMessageSchema, bytes);
    } catch {
      this.#fail(attempt, "it does not speak camdirector's protocol", false);
      return;
    }
    if (message.body.case === "pong") {
      const sent = attempt.pings.shift();
      if (sent !== undefined) this.#events.onRoundTrip(performance.now() - sent);
      return;
    }
    if (message.body.case === "welcome") {
      attempt.welcomed = true;
      this.#retryMs = FIRST_RETRY_MS;
      this.send(PING, true);
    }
    this.#events.onMessage(message);
    if (message.body.case === "close") this.#fail(attempt, "the connection closed", true);
  }

  #awaitBeat(attempt: Attempt): void {
    this.#timer = setTimeout(() => {
      if (++attempt.silentBeats > SILENT_BEATS) {
        this.#fail(attempt, "it does not answer", true);
        return;
      }
      if (attempt.welcomed) this.send(PING, true);
      this.#awaitBeat(attempt);
    }, BEAT_MS);
  }

  #fail(attempt: Attempt, reason: string, worthRetrying: boolean): void {
    if (attempt !== this.#attempt) return;
    this.stop();
    if (worthRetrying) {
      // The jitter keeps a crowd from coming back all at once.
      this.#timer = setTimeout(() => this.connect(), (this.#retryMs * (1 + Math.random())) / 2);
      this.#retryMs = Math.min(2 * this.#retryMs, LONGEST_RETRY_MS);
    }
    this.#events.onDisconnected(`${this.#server}: ${reason}`, worthRetrying);
  }
}
