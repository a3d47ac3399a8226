// Feeds with `maxRate` and `batch`, from a simulated server on a simulated clock.
import assert from "node:assert/strict";
import { test } from "node:test";
import { create } from "@bufbuild/protobuf";
import * as pb from "@camdirector/client/schema";
import { Feeds } from "../../client_sdk/typescript/dist/feeds.js";
import { assertNear, point } from "./support.mjs";

const DRAW_RATE = 72; // Hz
const JITTER = 0.008; // s
const CUT_EVERY = 211; // ticks
const NAMES = ["a", "b", "c"];

/** A camera and an entity, each at x = tick. */
class Show {
  feeds = new Feeds();
  #paces = [];
  #unsent = [];
  #sent = [];
  #answering = false;
  #answeredAt;
  #requests = 0;
  #arrival = 0;
  #drawn = [];
  #pausedAt = Number.POSITIVE_INFINITY;

  constructor(rate, seed) {
    this.rate = rate;
    this.seed = seed;
    this.phase = Math.floor(this.random() * 48);
    this.tick = 1000 + Math.floor(this.random() * 240);
    this.now = this.tick / rate;
    this.#send("welcome", pb.WelcomeSchema, {});
    this.#send("sessionInfo", pb.SessionInfoSchema, { tickRate: rate, speed: 1, cameras: NAMES });
  }

  random() {
    this.seed = (Math.imul(this.seed, 1664525) + 1013904223) >>> 0;
    return this.seed / 2 ** 32;
  }

  subscribe(...paces) {
    this.#paces = paces;
    this.#answering = true;
    paces.forEach((pace, index) => {
      this.feeds.open(NAMES[index]).asked.set(++this.#requests, pace);
      this.#send("done", pb.DoneSchema, { sequence: BigInt(this.#requests) });
      this.#send("entityChanges", pb.EntityChangesSchema, {
        feed: NAMES[index],
        described: [{ id: 1n }],
      });
    });
  }

  refuse(pace) {
    this.feeds.open(NAMES[0]).asked.set(++this.#requests, pace);
    const sequence = BigInt(this.#requests);
    this.#send("error", pb.ErrorSchema, { sequence, code: pb.Code.INVALID });
  }

  pause() {
    this.#pausedAt = this.tick - 1;
    return this.#timeUs(this.tick);
  }

  /** After `settled` seconds, every sample is also interpolated and moves on evenly. */
  play(seconds, settled) {
    for (let draw = 0; draw < seconds * DRAW_RATE; ++draw) {
      this.now += 1 / DRAW_RATE;
      while (this.tick / this.rate <= this.now) this.#step();
      while (this.#sent[0]?.arrival <= this.now) {
        const { body, arrival } = this.#sent.shift();
        this.feeds.take(body, arrival * 1000);
      }
      for (const index of this.#paces.keys()) this.#draw(index, draw >= settled * DRAW_RATE);
    }
  }

  /** No more than the longest wait for a frame, the margins and the jitter. */
  assertClose() {
    const wait = Math.max(...this.#paces.map((pace) => this.#strideOf(pace))) + this.#batch;
    const lag = this.now * this.rate - this.#drawn[0];
    assert.ok(lag < 1.05 * wait + 2.5 + JITTER * this.rate, `${lag} ticks behind, for ${wait}`);
  }

  #draw(index, settled) {
    const sample = this.feeds.sample(NAMES[index], undefined, this.now * 1000);
    if (!sample) return;
    const { exactTick, method, marginUs, pose } = sample;
    const step = exactTick - (this.#drawn[index] ?? exactTick);
    this.#drawn[index] = exactTick;
    assert.ok(marginUs >= 0 && step >= 0, `margin ${marginUs}, step ${step}`);
    if (!settled) return;
    assertNear((step * DRAW_RATE) / this.rate, 1, 0.0501);
    assertNear(pose.position.x, exactTick, 1e-5);
    // As with every frame, a shot's last tick is carried on towards the cut.
    if (Math.ceil(exactTick) % CUT_EVERY !== 0) assert.equal(method, "interpolated");
    const [entity] = this.feeds.byName.get(NAMES[index]).entities.at(1, exactTick, sample.origin);
    assertNear(entity.position.x, exactTick, 1e-5);
  }

  #strideOf = ({ maxRate }) => (maxRate ? Math.ceil(this.rate / maxRate) : 1);

  #timeUs = (tick) => Math.round((Math.min(tick, this.#pausedAt) * 1e6) / this.rate);

  get #batch() {
    const ticks = Math.round(Math.min(...this.#paces.map(({ batch }) => batch)) * this.rate);
    return Math.min(Math.max(ticks, 1), 48);
  }

  #send(kind, schema, fields) {
    this.#unsent.push({ case: kind, value: create(schema, fields) });
  }

  #sendFrame(feed, tick) {
    const moment = { feed, tick: BigInt(tick), epoch: 1, timeUs: BigInt(this.#timeUs(tick)) };
    const entity = { ids: [1n], positions: [tick, 0, 0], rotations: [0, 0, 0, 1], stretches: [0] };
    this.#send("entityFrame", pb.EntityFrameSchema, { ...moment, ...entity });
    this.#send("frame", pb.FrameSchema, {
      ...moment,
      position: point(tick, 0, 0),
      rotation: { w: 1 },
      shot: Math.floor(tick / CUT_EVERY),
      state: tick > this.#pausedAt ? pb.FrameState.PAUSED : pb.FrameState.LIVE,
    });
  }

  #step() {
    const { tick } = this;
    const changes = tick % CUT_EVERY === 0 || tick === this.#pausedAt + 1;
    this.#paces.forEach((pace, index) => {
      const stride = this.#strideOf(pace);
      const sentLast = (tick - 1) % stride === 0 || this.#answeredAt === tick - 1;
      if (changes && !sentLast && !this.#answering) this.#sendFrame(NAMES[index], tick - 1);
      if (changes || this.#answering || tick % stride === 0) this.#sendFrame(NAMES[index], tick);
    });
    if (this.#answering) this.#answeredAt = tick;
    if (this.#answering || (tick + this.phase) % this.#batch === 0) {
      this.#arrival = Math.max(this.#arrival, tick / this.rate + JITTER * this.random());
      for (const body of this.#unsent.splice(0)) this.#sent.push({ body, arrival: this.#arrival });
    }
    this.#answering = false;
    ++this.tick;
  }
}

const pace = (maxRate, batch) => ({ maxRate, batch });

test("samples are interpolated and even at any rate and batch", () => {
  let seed = 0;
  for (const rate of [30, 60, 240]) {
    for (const maxRate of [0, 1, 2, 9, 10]) {
      for (const batch of maxRate ? [0, 0.1, 0.48, 0.5] : [0.1, 0.5]) {
        const show = new Show(rate, ++seed);
        show.subscribe(pace(maxRate, batch));
        show.play(maxRate === 1 ? 65 : 12, 1.8);
        show.assertClose();
      }
    }
  }
});

test("feeds with different options play in step, across cuts", () => {
  for (const rate of [60, 240]) {
    const show = new Show(rate, rate);
    show.subscribe(pace(0, 0.5), pace(1, 0.2), pace(7, 0.3));
    show.play(20, 1.5);
    show.assertClose();
  }
});

test("a change of options holds rather than starves, and a batch is counted once", () => {
  const show = new Show(60, 5);
  for (const next of [pace(30, 0), pace(1, 0.5), pace(0, 0.5), pace(2, 0.5), pace(10, 0.1)]) {
    show.subscribe(next);
    show.play(170, 2.2);
    show.assertClose();
  }
});

test("a cut that waits longer for its write than any regular frame causes no hold", () => {
  for (let phase = 0; phase < 30; phase += 3) {
    const show = new Show(60, phase);
    show.phase = phase;
    show.subscribe(pace(2, 0.5));
    show.play(300, 1.8);
    show.assertClose();
  }
});

test("options that the server refuses change nothing", () => {
  const show = new Show(60, 1);
  show.subscribe(pace(2, 0.2));
  show.play(2, 1);
  show.refuse(pace(0, -1));
  show.play(3, 0);
});

test("a slow feed does not take another's paused game back in time", () => {
  const show = new Show(60, 1);
  show.subscribe(pace(0, 0), pace(1, 0));
  show.play(3, 2);
  const timeUs = show.pause();
  show.play(0.2, 0);
  assert.equal(show.feeds.sample("a", timeUs, show.now * 1000).timeUs, timeUs);
});
