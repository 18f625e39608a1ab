/** Real servers, workers, commands and Redis on loopback, for the tests and the benchmark. */

import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

export type Environment = Record<string, string | number>;

export interface Daemon {
  readonly child: ChildProcess;
  /** The end of what it has printed. */
  output(): string;
  /** Resolves to the exit code, which is `null` after SIGKILL. */
  stop(signal?: NodeJS.Signals): Promise<number | null>;
}

export interface Server extends Daemon {
  readonly url: string;
}

export const MAIN = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));
const KEPT_OUTPUT = 200_000;

const children = new Set<ChildProcess>();
const folders: string[] = [];

/** Ends every process that was started here, and removes every folder. */
export function cleanUp(): void {
  for (const child of children) child.kill('SIGKILL');
  for (const folder of folders.splice(0)) rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}
process.on('exit', cleanUp);

export function temporaryFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'nchess-'));
  folders.push(folder);
  return folder;
}

/** Only what is given: the developer's own REDIS_URL or DATA_DIR must never reach a test. */
function isolated(given: Environment): NodeJS.ProcessEnv {
  const values = { PATH: process.env.PATH, DATA_DIR: given.DATA_DIR ?? temporaryFolder(), ...given };
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, String(value)]));
}

export function launch(command: readonly string[], environment: Environment = {}): Daemon {
  const child = spawn(command[0], command.slice(1), { env: isolated(environment) });
  children.add(child);
  const closed = once(child, 'close').finally(() => children.delete(child));
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text: string) => {
      output = (output.length > 2 * KEPT_OUTPUT ? output.slice(-KEPT_OUTPUT) : output) + text;
    });
  }
  return {
    child,
    output: () => output,
    async stop(signal = 'SIGTERM') {
      child.kill(signal);
      return (await closed)[0];
    },
  };
}

/** Polls until `read` gives something truthy. A long wait polls less often, since each request takes time from the work. */
export async function until<Value>(read: () => Value | Promise<Value>): Promise<NonNullable<Value>> {
  for (let pause = 20; ; pause = Math.min(1.1 * pause, 100)) {
    const value = await read();
    if (value) return value;
    await sleep(pause);
  }
}

export function hasEnded({ child }: Daemon): boolean {
  return child.exitCode !== null || child.signalCode !== null;
}

export function printed(daemon: Daemon, pattern: RegExp): Promise<RegExpExecArray> {
  return until(() => {
    const match = pattern.exec(daemon.output());
    if (!match && hasEnded(daemon))
      throw new Error(`The process ended without ${pattern}:\n${daemon.output()}`);
    return match;
  });
}

export async function asServer(daemon: Daemon): Promise<Server> {
  return { ...daemon, url: (await printed(daemon, /listening at (http:\/\/127\.0\.0\.1:\d+)/))[1] };
}

/** `prefix` is a command that runs the server, such as a shell that first sets a limit. */
export function startServer(environment: Environment = {}, prefix: readonly string[] = []): Promise<Server> {
  return asServer(launch([...prefix, process.execPath, MAIN, 'serve'], { PORT: 0, ...environment }));
}

export async function startWorker(environment: Environment): Promise<Daemon> {
  const daemon = launch([process.execPath, MAIN, 'worker'], environment);
  await printed(daemon, /worker ready/);
  return daemon;
}

export async function runCommand(
  flags: readonly string[],
  input: string | Uint8Array = '',
  environment: Environment = {},
): Promise<{ code: number; stdout: string; stderr: string }> {
  const { child } = launch([process.execPath, MAIN, ...flags], environment);
  const texts = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const) {
    child[name]?.on('data', (text: string) => {
      texts[name] += text;
    });
  }
  child.stdin?.on('error', () => {}).end(input);
  return { code: (await once(child, 'close'))[0], ...texts };
}

export const hasRedis: boolean = spawnSync('redis-server', ['--version']).status === 0;

export interface RedisServer extends Daemon {
  readonly port: number;
  readonly url: string;
  /** Starts it again, on the same port and with the same append-only file. */
  again(): Promise<RedisServer>;
}

/** `given` are settings of redis.conf. */
export async function startRedis(given: Environment = {}): Promise<RedisServer> {
  const port = Number(given.port ?? (await freePort()));
  const dir = given.dir ?? temporaryFolder();
  const flags = { bind: '127.0.0.1', port, dir, appendonly: 'yes', save: '', ...given };
  const words = Object.entries(flags).flatMap(([name, value]) => [`--${name}`, String(value)]);
  const daemon = launch(['redis-server', ...words]);
  await printed(daemon, /Ready to accept connections/);
  return { ...daemon, port, url: `redis://127.0.0.1:${port}`, again: () => startRedis(flags) };
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}
