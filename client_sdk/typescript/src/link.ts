import { create, toBinary } from "@bufbuild/protobuf";
import { Backlog } from "./backlog.js";
import { decodeAxes, decodeCode, decodeError, replyOf } from "./decode.js";
import { type Body, encodeName, messageOf } from "./encode.js";
import type { Code, LinkState, LinkStatus, Options, Reply, RequestId } from "./link_types.js";
import { canExpire, isUrgent } from "./message_kinds.js";
import { Replies } from "./replies.js";
import * as pb from "./schema.js";
import { SegmentPlayer } from "./segment_player.js";
import { Transport, type TransportEvents } from "./transport.js";

const PROTOCOL_VERSION = 1;

const WORTH_RETRYING = new Set<Code | undefined>([
  "no_session",
  "too_slow",
  "timed_out",
  "shutting_down",
  "internal",
  "busy",
]);

/** 1 to 2^32 - 1. It tells clients apart, and is no secret. */
export const randomWord = (): bigint => BigInt(1 + Math.floor(Math.random() * (2 ** 32 - 1)));

/** A client's conversation with the server, across any number of connections. */
export class Link {
  readonly replies = new Replies();
  status: LinkStatus = { state: "connecting", reason: "" };
  /** Gets every message from the server, after the link has seen to it. */
  onMessage: (body: pb.ServerMessage["body"]) => void = () => {};
  /** The last tick that a command for cameras or outputs may affect, if it is sent now. */
  lastTick: () => bigint | undefined = () => undefined;

  readonly #hello: pb.Hello;
  readonly #streams: boolean;
  readonly #backlog: Backlog;
  readonly #transport: Transport | SegmentPlayer;
  readonly #flushes = new Set<(delivered: boolean) => void>();
  #serverGaveReason = false;

  /** `hello` has the role and what goes with it. */
  constructor(options: Options, hello: pb.Hello) {
    this.#hello = create(pb.HelloSchema, {
      ...hello,
      version: PROTOCOL_VERSION,
      session: options.session ?? "",
      axes: encodeName(pb.AxesSchema, options.axes),
      instance: (randomWord() << 32n) | randomWord(),
    });
    this.#greeting(""); // throws now, and not at each connect, on a value of the wrong type
    this.#streams = hello.role === pb.Role.PUBLISHER || hello.role === pb.Role.PEER;
    this.#backlog = new Backlog(hello.role);
    const events: TransportEvents = {
      greeting: (token) => this.#greeting(token),
      onMessage: (body) => this.#receive(body),
      onRoundTrip: (roundTripMs) => this.#update({ roundTripMs }),
      onDisconnected: (reason, worthRetrying) => this.#onDisconnected(reason, worthRetrying),
    };
    this.#transport = options.segments
      ? new SegmentPlayer(options, hello.role, events)
      : new Transport(options, events);
    this.#transport.connect();
  }

  /** None on a stream. */
  get player(): SegmentPlayer | undefined {
    return this.#transport instanceof SegmentPlayer ? this.#transport : undefined;
  }

  /** Returns 0 for a message that is dropped with no reply. */
  send(body: Body, envelope?: { atTimeUs?: bigint; lasting?: boolean }): RequestId {
    const { state, reason } = this.status;
    if (body.case === "steer" && state !== "connected") return 0;
    if (this.#isFinal || (state === "reconnecting" && !this.#streams && isUrgent(body.case))) {
      if (body.case === "snapshot" || body.case === "gameData") return 0;
      if (body.case === "setLevel" && body.value.more) return 0;
      return this.refuse(`not connected: ${reason}`);
    }
    const lastTick = canExpire(body.case) ? this.lastTick() : undefined;
    const message = create(pb.ClientMessageSchema, { ...envelope, lastTick, body });
    const request = this.#backlog.add(message);
    if (this.#backlog.overflowed) {
      this.finish("failed", "too much was sent while the server could not be reached");
    }
    this.#sendUnsent();
    return request;
  }

  breakGameData(): void {
    this.#backlog.breakGameData();
  }

  /** Answers a request with an error, and sends nothing. */
  refuse(reason: string): RequestId {
    const error = this.#backlog.refuse(reason);
    this.replies.deliver(error);
    return error.request;
  }

  async answer(request: RequestId): Promise<Reply> {
    const awaited = this.#backlog.awaitsAnswer(request);
    return awaited ? this.replies.next(request) : this.replies.past(request);
  }

  flush(timeoutMs: number): Promise<boolean> {
    return new Promise((resolve) => {
      const settle = (delivered: boolean): void => {
        clearTimeout(timer);
        this.#flushes.delete(settle);
        resolve(delivered);
      };
      // A timer takes a longer wait for none at all.
      const timer = setTimeout(() => settle(false), Math.min(timeoutMs, 2 ** 31 - 1));
      this.#flushes.add(settle);
      this.#settleFlushes();
    });
  }

  finish(state: LinkState, reason: string, code?: Code): void {
    if (this.#isFinal) return;
    this.#transport.stop();
    this.#update({ state, reason, code, roundTripMs: undefined });
    for (const error of this.#backlog.abandon(`no answer came: ${reason}`)) {
      this.replies.deliver(error);
    }
    this.#settleFlushes();
  }

  get #isFinal(): boolean {
    const { state } = this.status;
    return state === "ended" || state === "failed" || state === "closed";
  }

  #update(change: Partial<LinkStatus>): void {
    this.status = { ...this.status, ...change };
  }

  #greeting(token: string): Uint8Array {
    this.#hello.attempt += 1;
    const hello = messageOf({ case: "hello", value: { ...this.#hello, token } });
    return toBinary(pb.ClientMessageSchema, hello);
  }

  #sendUnsent(): void {
    if (this.status.state !== "connected") return;
    for (const { bytes, kind } of this.#backlog.takeUnsent()) {
      this.#transport.send(bytes, kind === "ping");
    }
  }

  #settleFlushes(): void {
    const { state } = this.status;
    const delivered = this.#backlog.empty && (state === "connected" || state === "ended");
    if (delivered || this.#isFinal) for (const settle of this.#flushes) settle(delivered);
  }

  #receive(body: pb.ServerMessage["body"]): void {
    switch (body.case) {
      case "welcome":
        this.status = { state: "connected", reason: "", axes: decodeAxes(body.value.axes) };
        // A restarted server's default must not change how this client's positions are read.
        if (this.#streams) this.#hello.axes = body.value.axes;
        for (const error of this.#backlog.onWelcome(body.value)) this.replies.deliver(error);
        this.#sendUnsent();
        this.#settleFlushes();
        break;
      case "ack":
        this.#backlog.onAck(Number(body.value.sequence));
        this.#settleFlushes();
        break;
      case "sessionInfo":
        this.#update({ axes: decodeAxes(body.value.axes) });
        break;
      case "done": {
        const { sequence, tick } = body.value;
        // One with no number is of restored state.
        if (sequence) this.#onReply({ ...replyOf("done", Number(sequence)), tick: Number(tick) });
        break;
      }
      case "error":
        this.#onReply(decodeError(body.value));
        break;
      case "warning":
        this.#onReply(replyOf("warning", 0, body.value.message));
        break;
      case "close":
        this.#onClose(body.value.message, decodeCode(body.value.code));
        break;
    }
    this.onMessage(body);
  }

  #onReply(reply: Reply): void {
    if (reply.kind !== "warning") this.#backlog.onAnswer(reply.request, reply.kind === "done");
    this.replies.deliver(reply);
  }

  #onClose(reason: string, code: Code | undefined): void {
    this.#serverGaveReason = true;
    if (WORTH_RETRYING.has(code)) this.#update({ reason, code });
    else this.finish(code === "session_ended" ? "ended" : "failed", reason, code);
  }

  #onDisconnected(reason: string, worthRetrying: boolean): void {
    if (!this.#serverGaveReason) this.#update({ reason, code: undefined });
    this.#serverGaveReason = false;
    if (this.status.state === "connected") {
      this.#update({ state: "reconnecting", roundTripMs: undefined });
    }
    if (!worthRetrying) this.finish("failed", reason);
  }
}
