// Restores the messages of a pack, as "Packs" in docs/protocol.md describes.
import { create, fromBinary } from "@bufbuild/protobuf";
import { Damaged, gunzip } from "./gunzip.js";
import { PackTable } from "./pack_table.js";
import * as pb from "./schema.js";

const CAMERA_TURN_STEP = 1e-5;
const TURN_STEP = 4e-5;
/** Degrees. */
const FOV_STEP = 1e-4;

const thrice = (step: number): number[] => [step, step, step];

/** The steps of each kind of table's columns. `mm` is a millimetre in the messages' unit. */
function stepsOfTables(mm: number) {
  return {
    frames: [
      ...thrice(1),
      ...thrice(mm / 10),
      ...thrice(CAMERA_TURN_STEP),
      ...[FOV_STEP, mm / 10, mm],
      ...thrice(mm),
      ...thrice(mm),
    ],
    entityFrames: [1, 1],
    body: [...thrice(mm), ...thrice(TURN_STEP)],
    aim: thrice(TURN_STEP),
  };
}

type Steps = ReturnType<typeof stepsOfTables>;

/** A pack's tables, in the order of their first rows. */
class Tables {
  /** In all the rows so far. */
  numberCount = 0;
  readonly #steps: Steps;
  readonly #byKey = new Map<string, PackTable>();

  constructor(millimetre: number) {
    this.#steps = stepsOfTables(millimetre);
  }

  /** Returns the table that has the row. */
  addRow(kind: keyof Steps, feed: string, id = 0n): PackTable {
    const key = `${kind} ${id} ${feed}`;
    const table = this.#byKey.get(key) ?? new PackTable(this.#steps[kind]);
    this.#byKey.set(key, table);
    ++table.rows;
    this.numberCount += table.steps.length;
    return table;
  }

  read(numbers: readonly bigint[]): void {
    let start = 0;
    for (const table of this.#byKey.values()) start = table.read(numbers, start);
  }
}

const takePoint = (table: PackTable): pb.Vec3 =>
  create(pb.Vec3Schema, { x: table.take(), y: table.take(), z: table.take() });

function takeRotation(table: PackTable): [x: number, y: number, z: number, w: number] {
  const [a, b, c] = [table.take(), table.take(), table.take()];
  const scale = 2 / (1 + a * a + b * b + c * c);
  return [scale * a, scale * b, scale * c, scale - 1];
}

/** Puts a message's numbers back, once the tables have been read. */
type Restore = () => void;

function layOutFrame(frame: pb.Frame, tables: Tables): Restore {
  const table = tables.addRow("frames", frame.feed);
  return () => {
    frame.tick = BigInt(table.take());
    frame.timeUs = BigInt(table.take());
    const replayTimeUs = BigInt(table.take());
    if (frame.replay) frame.replay.timeUs = replayTimeUs;
    frame.position = takePoint(table);
    const [x, y, z, w] = takeRotation(table);
    frame.rotation = create(pb.QuatSchema, { x, y, z, w });
    const lens = { fov: table.take(), orthoSize: table.take() };
    if (frame.projection.case) frame.projection.value = lens[frame.projection.case];
    frame.focusDistance = table.take();
    frame.pivot = takePoint(table);
    const anchorPosition = takePoint(table);
    if (frame.anchor) frame.anchor.position = anchorPosition;
  };
}

function layOutEntityFrame(frame: pb.EntityFrame, tables: Tables): Restore {
  const times = tables.addRow("entityFrames", frame.feed);
  const bodies = frame.ids.map((id) => tables.addRow("body", frame.feed, id));
  const aims = frame.aimed.map((id) => tables.addRow("aim", frame.feed, id));
  return () => {
    frame.tick = BigInt(times.take());
    frame.timeUs = BigInt(times.take());
    frame.positions = [];
    frame.rotations = [];
    for (const body of bodies) {
      frame.positions.push(body.take(), body.take(), body.take());
      frame.rotations.push(...takeRotation(body));
    }
    frame.aims = aims.flatMap(takeRotation);
  };
}

/** `before` is the entity frame before it with the same feed. */
function restoreIds(frame: pb.EntityFrame, same?: boolean, before?: pb.EntityFrame): void {
  if (same === undefined) throw new Damaged("same_entities is too short");
  if (same) {
    if (!before) throw new Damaged("its first entity frame lists no entities");
    [frame.ids, frame.stretches, frame.aimed] = [before.ids, before.stretches, before.aimed];
  }
  if (frame.stretches.length !== frame.ids.length) {
    throw new Damaged("an entity frame has not one stretch for each id");
  }
}

function restoreMessages({ messages, sameEntities, numbers, millimetre }: pb.Pack): void {
  const tables = new Tables(millimetre);
  const restores: Restore[] = [];
  const lastOfFeed = new Map<string, pb.EntityFrame>();
  let entityFrames = 0;
  for (const { body } of messages) {
    if (body.case === "frame") restores.push(layOutFrame(body.value, tables));
    if (body.case === "entityFrame") {
      restoreIds(body.value, sameEntities[entityFrames++], lastOfFeed.get(body.value.feed));
      lastOfFeed.set(body.value.feed, body.value);
      restores.push(layOutEntityFrame(body.value, tables));
    }
    // Stopping here bounds what a short pack can unfold to.
    if (tables.numberCount > numbers.length) break;
  }
  if (tables.numberCount !== numbers.length) {
    throw new Damaged("its numbers do not fit its messages");
  }
  tables.read(numbers);
  for (const restore of restores) restore();
}

/** The pack, with its messages whole. Throws `Damaged`. */
export async function unpack(zipped: Uint8Array): Promise<pb.Pack> {
  const bytes = await gunzip(zipped);
  let pack: pb.Pack;
  try {
    pack = fromBinary(pb.PackSchema, bytes);
  } catch {
    throw new Damaged("it is not a Pack in Protobuf");
  }
  if (!(pack.millimetre > 0 && pack.millimetre <= 1)) {
    throw new Damaged("its millimetre is not above 0 and at most 1");
  }
  restoreMessages(pack);
  return pack;
}
