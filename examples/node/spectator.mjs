// Prints the program camera of the example publisher. Usage: node spectator.mjs [HOST:PORT]
import { setTimeout as sleep } from "node:timers/promises";
import { fitToAspect, Spectator } from "@camdirector/client";

const [server = "127.0.0.1:7711"] = process.argv.slice(2);
const spectator = new Spectator({ server, session: "example" });

function giveUp() {
  console.error(spectator.status.reason);
  process.exit(1);
}

spectator.subscribe("program");
if (!(await spectator.flush())) giveUp();
console.error("waiting for the game");

// Your render loop.
while (spectator.status.state !== "ended") {
  await sleep(100);
  for (const reply of spectator.poll().replies) {
    if (reply.kind !== "done") console.error(reply.message);
  }
  if (spectator.status.state === "failed") giveUp();
  // A client that has the game's clock calls sample("program", renderTimeUs) instead.
  const shot = spectator.sampleNow("program");
  if (shot) {
    const { position, lens } = fitToAspect(shot.pose, 4 / 3);
    const place = [position.x, position.y, position.z].map((part) => part.toFixed(2)).join(" ");
    console.log(`filming ${shot.subjectName} from ${place}, fov ${lens.fov.toFixed(1)}`);
  }
}
