import { toBinary } from "@bufbuild/protobuf";
import { replyOf } from "./decode.js";
import { messageOf } from "./encode.js";
import type { Reply, RequestId } from "./link_types.js";
import { isAnswered, isASetting, type Kind } from "./message_kinds.js";
import { Recall } from "./recall.js";
import * as pb from "./schema.js";

type Body = pb.ClientMessage["body"];

export interface Item {
  /** The sequence number whose ack covers it. */
  readonly confirmedBy: number;
  readonly kind: Kind;
  readonly bytes: Uint8Array;
}

/** A level may be as large as the whole allowance, and is no sign of a link that is down. */
const countedBytes = ({ kind, bytes }: Item): number => (kind === "setLevel" ? 0 : bytes.length);

/**
 * What a client has sent and the server has not yet confirmed, and what to do with it after a
 * reconnect. Methods that give up on commands return an error for each.
 */
export class Backlog {
  readonly #recall = new Recall();
  readonly #unanswered = new Map<RequestId, Body>();
  #items: Item[] = [];
  /** Of the items, on this connection. */
  #sent = 0;
  #bytes = 0;
  #sequence = 0;
  #welcomed = false;
  #droppedSnapshots = false;
  /** Since the last key that was queued. */
  #droppedGameData = false;
  #hasEnded = false;

  /** Past `mostBytes`, snapshots and game data are dropped. Past twice that, it overflows. */
  constructor(
    readonly role: pb.Role,
    readonly mostBytes: number = 64 << 20,
  ) {}

  get empty(): boolean {
    return this.#items.length === 0;
  }

  get overflowed(): boolean {
    return this.#bytes > 2 * this.mostBytes;
  }

  awaitsAnswer(request: RequestId): boolean {
    return this.#unanswered.has(request);
  }

  /** Numbers and queues a message. */
  add(message: pb.ClientMessage): RequestId {
    const { body } = message;
    message.sequence = BigInt(this.#sequence + 1);
    if (body.case === "gameData") body.value.restart = this.#droppedGameData;
    const item = this.#itemOf(message); // first, since it throws on a value of the wrong type
    if (!isASetting(body)) this.#recall.note(body);
    this.#hasEnded ||= body.case === "end";
    if (body.case === "snapshot") {
      const droppedBefore = this.#droppedSnapshots;
      this.#droppedSnapshots = this.#bytes > this.mostBytes;
      if (this.#droppedSnapshots) return this.#sequence;
      // An entity may have come to rest in a snapshot that was dropped.
      if (droppedBefore) for (const poses of this.#recall.poses()) this.#queue(this.#itemOf(poses));
    }
    if (body.case === "gameData") {
      if (this.#bytes > this.mostBytes) this.breakGameData();
      else if (body.value.key) this.#droppedGameData = false;
      if (this.#droppedGameData) return this.#sequence;
    }
    this.#queue(item);
    if (isAnswered(body)) this.#unanswered.set(item.confirmedBy, body);
    return ++this.#sequence;
  }

  /** Drops game data until the next key, and marks that as a restart. */
  breakGameData(): void {
    this.#droppedGameData = true;
  }

  /** Numbers a message that cannot be sent, and returns its error. */
  refuse(reason: string): Reply {
    return replyOf("error", ++this.#sequence, reason);
  }

  takeUnsent(): Item[] {
    const unsent = this.#items.slice(this.#sent);
    this.#sent = this.#items.length;
    return unsent;
  }

  onAck(sequence: number): void {
    const waiting = this.#items.findIndex((item) => item.confirmedBy > sequence);
    const confirmed = this.#items.splice(0, waiting < 0 ? this.#items.length : waiting);
    for (const item of confirmed) this.#bytes -= countedBytes(item);
    this.#sent = Math.max(0, this.#sent - confirmed.length);
  }

  onAnswer(request: RequestId, accepted: boolean): void {
    const command = this.#unanswered.get(request);
    this.#unanswered.delete(request);
    if (command && accepted && isASetting(command)) this.#recall.note(command);
  }

  /** Prepares what must be sent, or sent again, on a new connection. */
  onWelcome({ resumed, acknowledged }: pb.Welcome): Reply[] {
    this.#sent = 0;
    if (!this.#welcomed) {
      this.#welcomed = true;
      return [];
    }
    if (resumed) {
      this.onAck(Number(acknowledged));
      // These may have been answered while the link was down.
      const reason = "the server has the command, but the connection broke before its answer";
      return this.abandon(reason, Number(acknowledged));
    }
    this.#items = [];
    this.#bytes = 0;
    const errors = this.abandon("the connection broke before the answer came");
    for (const message of this.#recall.restore(this.role)) this.#queue(this.#itemOf(message));
    this.add(messageOf({ case: this.#hasEnded ? "end" : "ping", value: {} }));
    return errors;
  }

  /** No answer will come any more to the commands through `last`. */
  abandon(reason: string, last: number = this.#sequence): Reply[] {
    const requests = [...this.#unanswered.keys()].filter((request) => request <= last);
    for (const request of requests) this.onAnswer(request, true);
    const outcomeUnknown = this.#welcomed; // nothing is sent before the first welcome
    return requests.map((request) => ({ ...replyOf("error", request, reason), outcomeUnknown }));
  }

  #itemOf(message: pb.ClientMessage): Item {
    const bytes = toBinary(pb.ClientMessageSchema, message);
    return { confirmedBy: this.#sequence + 1, kind: message.body.case, bytes };
  }

  #queue(item: Item): void {
    this.#items.push(item);
    this.#bytes += countedBytes(item);
  }
}
