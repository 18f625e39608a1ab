/** Runs tasks on threads, in the scheduler's order and within limits of time and memory. */

import { setFlagsFromString } from 'node:v8';
import type { Logger } from 'pino';
import { Piscina } from 'piscina';
import { NchessError } from '../../errors.js';
import { QUICK_SECONDS } from '../../work/limit.js';
import { packageFile } from '../package.js';
import { LIMITS } from '../settings/limits.js';
import { newControl, pollBytes, progressOf, setPaused } from './control.js';
import { explain, hasRetired, outOfTime, outOfWorkMemory, shuttingDown } from './failures.js';
import type { KernelName } from './kernels.js';
import { type Account, newAccount, type Schedulable } from './scheduled-task.js';
import { Scheduler } from './scheduler.js';
import type { TaskInput, TaskName, TaskOutput } from './tasks.js';
import type { TaskCall, TaskReturn } from './thread.js';

const TICK_MS = 25;
const IDLE_THREAD_MS = 30_000;
const MOST_SPARE_THREADS = 2;

/** The bundle of ./thread.ts, which runs the tasks of ./tasks.ts by name. Threads run it even when this module is loaded from the source. */
export const THREAD_BUNDLE: URL = packageFile('dist/runtime/thread.cjs');

export interface TaskOptions {
  readonly signal?: AbortSignal;
  /** Its predicted time, where that is not next to nothing. */
  readonly seconds?: number;
  /** Tasks that are given an account are long work, however short each one is. */
  readonly account?: Account;
  /** The memory that a task without an account is expected to need, where that is known to be much. */
  readonly bytes?: number;
  /** Called while the task runs. */
  readonly onProgress?: (progress: number) => void;
}

export interface PoolOptions {
  readonly workers: number;
  /** Threads that are kept ready. */
  readonly warmThreads: number;
  readonly kernel: KernelName;
  readonly log: Logger;
  /** The memory that all tasks share. */
  readonly workBytes?: number;
  readonly taskSeconds?: number;
  readonly heapBytes?: number;
}

interface Task extends Schedulable {
  bytes: number;
  tick(): void;
  fail(error: unknown): void;
}

export class Pool {
  readonly workers: number;
  readonly kernel: KernelName;
  readonly #taskSeconds: number;
  readonly #threads: Piscina<TaskCall, TaskReturn>;
  readonly scheduler: Scheduler;
  readonly #tasks = new Set<Task>();
  /** Runs only while there are tasks. */
  readonly #ticker: NodeJS.Timeout;
  #tickedAt = performance.now();
  /** Whether a task has ended beside another account's, since the pool was last idle. */
  #isShared = false;
  #closed = false;

  constructor({ workers, warmThreads, kernel, log, workBytes, taskSeconds, heapBytes }: PoolOptions) {
    this.workers = workers;
    this.kernel = kernel;
    this.#taskSeconds = taskSeconds ?? LIMITS.taskSeconds;
    this.scheduler = new Scheduler(workers, workBytes);
    const heapLimit = heapBytes ?? Math.min(LIMITS.threadHeapBytes, this.scheduler.memory.heavyBytes);
    // Such flags, as from NODE_OPTIONS, would override the limits of every new thread. This thread keeps its own.
    setFlagsFromString('--max-old-space-size=0 --max-semi-space-size=0 --max-heap-size=0');
    this.#threads = new Piscina({
      filename: THREAD_BUNDLE.href,
      minThreads: warmThreads,
      // The scheduler bounds the threads, by their memory.
      maxThreads: Number.MAX_SAFE_INTEGER,
      idleTimeout: IDLE_THREAD_MS,
      // An idle thread that blocks in Atomics.wait never collects its garbage.
      atomics: 'disabled',
      resourceLimits: {
        maxOldGenerationSizeMb: Math.floor(heapLimit / 2 ** 20),
        maxYoungGenerationSizeMb: 24,
        stackSizeMb: 16,
      },
      recordTiming: false,
      execArgv: [],
    });
    this.#threads.on('error', (error: unknown) => log.error({ err: error }, 'an idle thread failed'));
    this.#ticker = setTimeout(() => {
      this.#tick();
      if (warmThreads > 0 && this.#isShared) this.#keepThreadsReady(warmThreads);
      if (this.#tasks.size > 0) this.#ticker.refresh();
    }, TICK_MS).unref();
  }

  run<Name extends TaskName>(
    name: Name,
    input: TaskInput<Name>,
    options: TaskOptions = {},
  ): Promise<TaskOutput<Name>> {
    const { signal = new AbortController().signal, seconds = 0, account } = options;
    if (signal.aborted) return Promise.reject(signal.reason);
    if (this.#closed) return Promise.reject(shuttingDown());
    let control = newControl();
    const limitSeconds = Math.max(this.#taskSeconds, 4 * seconds);
    let onThread: AbortController | undefined;

    return new Promise((resolve, reject) => {
      const measure = (): void => {
        task.bytes = Math.max(task.bytes, pollBytes(control));
      };
      const leave = (): void => {
        signal.removeEventListener('abort', onAbort);
        this.#tasks.delete(task);
        this.#isShared = this.#tasks.size > 0 && (this.#isShared || this.#hasOtherThan(task.account));
        measure();
        this.#tick();
        this.scheduler.remove(task);
      };
      const start = (): AbortController => {
        const started = new AbortController();
        this.#threads.run({ name, input, control, kernel: this.kernel }, { signal: started.signal }).then(
          (returned) => {
            if ('document' in returned) reject(NchessError.from(returned.document));
            else resolve(returned.output as TaskOutput<Name>);
            leave();
          },
          (error: unknown) => {
            if (started.signal.aborted) return;
            if (hasRetired(error)) onThread = start();
            else task.fail(explain(error));
          },
        );
        return started;
      };
      const task: Task = {
        account: account ?? newAccount(options.bytes),
        seconds,
        bytes: 0,
        run: () => {
          setPaused(control, false);
          if (!signal.aborted && !this.#closed) onThread ??= start();
        },
        pause: () => setPaused(control, true),
        preempt: () => {
          onThread?.abort();
          onThread = undefined;
          control = newControl();
          task.bytes = 0;
        },
        tick: () => {
          if (!onThread) return;
          options.onProgress?.(progressOf(control));
          measure();
          if (task.bytes > this.scheduler.memory.heavyBytes)
            task.fail(outOfWorkMemory(this.scheduler.memory));
          else if (this.scheduler.runMs(task) > 1000 * limitSeconds) task.fail(outOfTime(limitSeconds));
        },
        fail: (error) => {
          task.preempt();
          reject(error);
          leave();
        },
      };
      const onAbort = (): void => task.fail(signal.reason);
      signal.addEventListener('abort', onAbort);
      this.#tick();
      if (this.#tasks.size === 0) this.#ticker.refresh();
      this.#tasks.add(task);
      this.scheduler.add(task, account || seconds > QUICK_SECONDS ? 'long' : 'quick');
    });
  }

  async close(): Promise<void> {
    this.#closed = true;
    clearTimeout(this.#ticker);
    for (const task of this.#tasks) task.fail(shuttingDown());
    await this.#threads.destroy();
  }

  /**
   * Long tasks keep their threads, so others are started ahead for whatever may pause them. Each takes some 25 MiB and
   * a tenth of a second, which work that has the pool to itself is spared.
   */
  #keepThreadsReady(warmThreads: number): void {
    const { longTasks } = this.scheduler;
    const spare = warmThreads + Math.min(longTasks, this.workers, MOST_SPARE_THREADS);
    const missing = longTasks + spare - this.#threads.threads.length;
    if (missing <= 0) return;
    // Piscina starts a thread only for a task that finds none idle.
    for (let calls = this.#threads.idleThreads + missing; calls > 0; calls--) {
      this.#threads.run(null as never, { name: 'wake' }).catch(() => {});
    }
  }

  #hasOtherThan(account: Account): boolean {
    return [...this.#tasks].some((task) => task.account !== account);
  }

  #tick(): void {
    const elapsedMs = performance.now() - this.#tickedAt;
    if (elapsedMs < 1) return;
    this.#tickedAt += elapsedMs;
    for (const task of this.#tasks) task.tick();
    this.scheduler.advance(elapsedMs);
  }
}
