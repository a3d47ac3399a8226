import { test } from "node:test";
import { create } from "@bufbuild/protobuf";
import * as pb from "@camdirector/client/schema";
import { Feeds } from "../../client_sdk/typescript/dist/feeds.js";
import { assertNear, point } from "./support.mjs";

test("an entity frame whose pose was lost is left out", () => {
  const feeds = new Feeds();
  const { entities } = feeds.open("a");
  const take = (kind, schema, fields) =>
    feeds.take({ case: kind, value: create(schema, { feed: "a", ...fields }) }, 0);
  take("entityChanges", pb.EntityChangesSchema, { described: [{ id: 1n }] });
  for (const [tick, x] of Object.entries({ 0: 0, 1: 50, 4: 8, 5: 9 })) {
    const entity = { ids: [1n], positions: [x, 0, 0], rotations: [0, 0, 0, 1], stretches: [0] };
    take("entityFrame", pb.EntityFrameSchema, { tick: BigInt(tick), ...entity });
    if (tick !== "1") take("frame", pb.FrameSchema, { tick: BigInt(tick), rotation: { w: 1 } });
  }
  assertNear(entities.at(0, 1, point(0, 0, 0))[0].position.x, 2, 1e-9);
});
