import { fromBinary, toBinary } from "@bufbuild/protobuf";
import { openSocket } from "#socket";
import { messageOf } from "./encode.js";
import type { Options } from "./link_types.js";
import { causeOf } from "./network_faults.js";
import * as pb from "./schema.js";
import { type Socket, streamUrl } from "./socket.js";
import { unpack } from "./unpack.js";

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
  onMessage(body: pb.ServerMessage["body"]): void;
  onRoundTrip(milliseconds: number): void;
  onDisconnected(reason: string, worthRetrying: boolean): void;
}

interface Attempt {
  readonly socket: Socket;
  /** When each ping that awaits its pong was sent, in ms. */
  readonly pings: number[];
  welcomed: boolean;
  silentBeats: number;
  /** What has happened on the socket since a pack came that is still being unzipped, in order. */
  readonly waiting: (() => void)[];
  isUnpacking: boolean;
}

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
        onMessage: (bytes) => this.#inTurn(attempt, () => this.#receive(attempt, bytes)),
        onFailure: (reason, worthRetrying) =>
          this.#inTurn(attempt, () => this.#fail(attempt, reason, worthRetrying)),
      });
      attempt = {
        socket,
        pings: [],
        welcomed: false,
        silentBeats: 0,
        waiting: [],
        isUnpacking: false,
      };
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

  #inTurn(attempt: Attempt, step: () => void): void {
    if (attempt.isUnpacking) attempt.waiting.push(step);
    else step();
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
    if (message.body.case === "packed") void this.#takePack(attempt, message.body.value);
    else this.#take(attempt, message.body);
  }

  async #takePack(attempt: Attempt, bytes: Uint8Array): Promise<void> {
    attempt.isUnpacking = true;
    const pack = await unpack(bytes).catch((fault) => {
      this.#fail(attempt, `it sent a damaged pack: ${causeOf(fault)}`, true);
    });
    attempt.isUnpacking = false;
    for (const { body } of pack?.messages ?? []) this.#take(attempt, body);
    while (!attempt.isUnpacking && attempt.waiting.length > 0) attempt.waiting.shift()?.();
  }

  #take(attempt: Attempt, body: pb.ServerMessage["body"]): void {
    if (attempt !== this.#attempt) return;
    if (body.case === "pong") {
      const sent = attempt.pings.shift();
      if (sent !== undefined) this.#events.onRoundTrip(performance.now() - sent);
      return;
    }
    if (body.case === "welcome") {
      attempt.welcomed = true;
      this.#retryMs = FIRST_RETRY_MS;
      this.send(PING, true);
    }
    this.#events.onMessage(body);
    if (body.case === "close") this.#fail(attempt, "the connection closed", true);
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
