// Streams a car that drives in a circle. Usage: node publisher.mjs [HOST:PORT [SECONDS]]
import { setTimeout as sleep } from "node:timers/promises";
import { Publisher } from "@camdirector/client";

const [server = "127.0.0.1:7711", seconds = "30"] = process.argv.slice(2);
const config = `
[[cameras]]
name = "behind"
targets = { tags = ["car"] }
chase = { distance = 6 }
`;

const game = new Publisher({ server, session: "example", name: "my-game", config });
game.spawn(1, { name: "red", tags: ["car", "red"] });

// Your game loop.
const startMs = performance.now();
for (let timeMs = 0; timeMs <= seconds * 1000; timeMs += 50) {
  await sleep(Math.max(0, startMs + timeMs - performance.now()));
  const angle = timeMs / 2000;
  const position = { x: 20 * Math.sin(angle), y: 0, z: 20 * Math.cos(angle) };
  game.snapshot(timeMs * 1000, [{ id: 1, position }]);
  for (const reply of game.poll()) {
    if (reply.kind !== "done") console.error(reply.message);
  }
}

game.end();
if (!(await game.flush())) {
  console.error(game.status.reason);
  process.exitCode = 1;
}
game.close();
