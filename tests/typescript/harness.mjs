// Runs the real binary, on loopback and on ports that the system picks.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const BINARY = resolve(process.env.CAMDIRECTOR_BUILD ?? join(ROOT, "build"), "camdirector");
export const SECRET = "a secret for tests, of 32 bytes or more";
/** Only a failing test waits this long. */
export const PATIENCE_MS = 60_000;

function environment(extra) {
  const kept = Object.entries(process.env).filter(([name]) => !name.startsWith("CAMDIRECTOR_"));
  // So that a sanitiser's report is never mistaken for an expected failure.
  const sanitisers = { ASAN_OPTIONS: "exitcode=99", UBSAN_OPTIONS: "exitcode=99" };
  return { ...Object.fromEntries(kept), ...sanitisers, ...extra };
}

/** Returns the first truthy value of `condition`, which may be async. */
export async function eventually(condition, describe = () => `${condition}`) {
  const deadline = performance.now() + PATIENCE_MS;
  for (;;) {
    const value = await condition();
    if (value) return value;
    if (performance.now() > deadline) throw new Error(`gave up waiting for ${describe()}`);
    await sleep(5);
  }
}

/** A program in the background. `output` and `messages` are its standard output and error. */
export class Process {
  output = "";
  messages = "";
  #closed = false;

  constructor(args, { program = BINARY, env, cwd } = {}) {
    this.child = spawn(program, args, { env: environment(env), cwd });
    this.child.stdout.setEncoding("utf8").on("data", (text) => {
      this.output += text;
    });
    this.child.stderr.setEncoding("utf8").on("data", (text) => {
      this.messages += text;
    });
    const kill = () => this.child.kill("SIGKILL");
    process.on("exit", kill);
    /** Its exit status, or null after a signal. */
    this.status = once(this.child, "close").then(([status]) => {
      this.#closed = true;
      process.off("exit", kill);
      return status;
    });
  }

  /** The match of a pattern in what it prints. */
  async waitFor(pattern) {
    const find = () => pattern.exec(this.messages + this.output);
    await eventually(
      () => find() || this.#closed,
      () => `${pattern} in:\n${this.messages}`,
    );
    if (!find()) throw new Error(`it ended without ${pattern}:\n${this.messages}`);
    return find();
  }

  /** Ends it as a crash would. */
  async kill() {
    this.child.kill("SIGKILL");
    await this.status;
  }

  /** Ends it as Ctrl-C does, and throws unless it leaves cleanly. */
  async stop() {
    if (this.child.killed) return;
    this.child.kill("SIGINT");
    const status = await this.status;
    if (status !== 0) throw new Error(`exit status ${status}:\n${this.messages}`);
  }
}

/**
 * Starts `camdirector serve`, or another `command` that serves. The process gets `tcp` and `http`
 * (HOST:PORT) and `url`. To restart a server in place, pass the old one's `http`.
 */
export async function startServer({
  command = "serve",
  args = [],
  env,
  http = "127.0.0.1:0",
} = {}) {
  const server = new Process([command, "--listen", "127.0.0.1:0", "--http", http, ...args], {
    env,
  });
  [server.url, server.http] = await server.waitFor(/https?:\/\/([\d.]+:\d+)(?=\D)/);
  [, server.tcp] = await server.waitFor(/(?:tcp|tls):\/\/([\d.]+:\d+)(?=\D)/);
  return server;
}

/** For a server started with `env: { CAMDIRECTOR_SECRET: SECRET }`. */
export function makeToken(role, session) {
  const options = { env: environment({ CAMDIRECTOR_SECRET: SECRET }), encoding: "utf8" };
  return execFileSync(BINARY, ["token", "--role", role, "--session", session], options).trim();
}
