/**
 * Decides which tasks run. Small questions stay quick whatever else is going on:
 *
 * - The quick lane runs beside all long work. A task that runs there for a quarter of a second moves to the long lane.
 * - The long lane runs at most `workers` tasks at a time. Its time is shared equally among accounts, one for
 *   each computation or stream, by pausing a task at its next checkpoint. A new account gets a head start.
 * - A paused task keeps its thread and its memory, so a task starts only when there is room for it. Sizes are
 *   measured, not predicted: when tasks outgrow the room, those with the least work to lose start again later.
 */

import { type Account, type Schedulable, ScheduledTask } from './scheduled-task.js';
import { THREAD_BYTES, WorkMemory } from './work-memory.js';

export const QUICK_THREADS = 2;

const QUICK_STAY_MS = 250;
/** In the quick lane, a task waits behind later ones for this many times its own prediction. */
const QUICK_DELAY_FACTOR = 20;
/** How far an account may run ahead of a waiting one. */
const SLICE_MS = 250;
/** A new account goes first for this long. No account counts as further behind or ahead than this. */
const HEAD_START_MS = 2000;

export class Scheduler {
  readonly memory: WorkMemory;
  readonly #scheduled = new Map<Schedulable, ScheduledTask>();
  #nowMs = 0;
  /** The running time of the account that has had least, among those with a thread. It never decreases. */
  #paceMs = 0;

  constructor(
    private readonly workers: number,
    workBytes = Infinity,
  ) {
    this.memory = new WorkMemory(workBytes);
  }

  get waiting(): number {
    return this.#where(({ state }) => state !== 'running').length;
  }

  /** Those that hold a thread, and will for some time. */
  get longTasks(): number {
    return this.#where((entry) => hasThread(entry) && entry.lastsLong).length;
  }

  get heldBytes(): number {
    return this.#where(hasThread).reduce((sum, { bytes }) => sum + bytes, 0);
  }

  runMs(task: Schedulable): number {
    return this.#scheduled.get(task)?.runMs ?? 0;
  }

  add(task: Schedulable, lane: ScheduledTask['lane']): void {
    this.#keepPace(task.account);
    this.#scheduled.set(
      task,
      new ScheduledTask(task, lane, this.#nowMs + QUICK_DELAY_FACTOR * 1000 * task.seconds),
    );
    this.#dispatch();
  }

  remove(task: Schedulable): void {
    const entry = this.#scheduled.get(task);
    if (!entry) return;
    this.#scheduled.delete(task);
    if (hasThread(entry)) Object.assign(task.account, { taskBytes: task.bytes, taskMs: entry.runMs });
    this.#dispatch();
  }

  /** Charges the time that has passed to the running tasks, and takes note of their sizes. */
  advance(elapsedMs: number): void {
    this.#nowMs += elapsedMs;
    for (const entry of this.#where(({ state, task }) => state === 'running' && task.bytes > 0)) {
      const { account, bytes } = entry.task;
      entry.runMs += elapsedMs;
      account.servedMs += elapsedMs;
      account.taskBytes = Math.max(account.taskBytes, bytes);
      account.taskMs = Math.max(account.taskMs, entry.runMs);
      if (entry.runMs > QUICK_STAY_MS) entry.lane = 'long';
    }
    const long = this.#where(({ lane }) => lane === 'long');
    const served = long.filter(hasThread).map(({ task }) => task.account.servedMs);
    if (served.length > 0) this.#paceMs = Math.max(this.#paceMs, Math.min(...served));
    for (const { task } of long) this.#keepPace(task.account);
    this.#preemptExcess();
    this.#dispatch();
  }

  #where(holds: (entry: ScheduledTask) => boolean): ScheduledTask[] {
    return [...this.#scheduled.values()].filter(holds);
  }

  #keepPace(account: Account): void {
    const lead = Math.min(Math.max(account.servedMs - this.#paceMs, -HEAD_START_MS), HEAD_START_MS);
    account.servedMs = this.#paceMs + lead;
  }

  #preemptExcess(): void {
    const kept: ScheduledTask[] = [];
    for (const entry of this.#where(takesWorkMemory).sort((a, b) => b.runMs - a.runMs)) {
      if (this.memory.fits(entry, kept)) kept.push(entry);
      else {
        Object.assign(entry, { state: 'waiting', lane: 'long', runMs: 0 });
        entry.task.preempt();
      }
    }
  }

  #dispatch(): void {
    const quick = this.#where(({ lane }) => lane === 'quick');
    let vacancies = QUICK_THREADS - quick.filter(hasThread).length;
    for (const entry of vacancies > 0 ? quick.sort((a, b) => a.dueMs - b.dueMs) : []) {
      if (
        hasThread(entry) ||
        (exceedsQuickMemory(entry) && !this.memory.fits(entry, this.#where(takesWorkMemory)))
      )
        continue;
      this.#run(entry);
      if (--vacancies === 0) break;
    }
    while (this.#improveLongLane());
  }

  /** Makes one change that the long lane needs, if there is one. */
  #improveLongLane(): boolean {
    const long = this.#where(({ lane }) => lane === 'long');
    const running = long.filter(({ state }) => state === 'running').sort((a, b) => b.rank - a.rank);
    const paused = long.filter(({ state }) => state === 'paused');
    const hasIdleWorker = running.length + paused.length < this.workers;
    // Among equals a paused task goes first, which frees its thread soonest.
    const [next] = [...paused, ...this.#startable(long, hasIdleWorker)].sort((a, b) => a.rank - b.rank);
    const isFull = running.length >= this.workers;
    if (running.length > this.workers || (isFull && next && running[0].rank - next.rank > SLICE_MS)) {
      running[0].state = 'paused';
      running[0].task.pause();
      if (running.length > this.workers) return true;
    } else if (isFull || !next) return false;
    this.#run(next);
    return true;
  }

  /** The waiting tasks that may have a thread. */
  #startable(long: readonly ScheduledTask[], hasIdleWorker: boolean): ScheduledTask[] {
    const held = this.#where(takesWorkMemory);
    const share = Math.ceil(this.workers / new Set(long.map(({ task }) => task.account)).size);
    const hasShare = ({ task }: ScheduledTask): boolean =>
      held.filter((other) => other.task.account === task.account).length >= share;
    const waiting = long.filter(
      (entry) => !hasThread(entry) && (hasIdleWorker || !this.memory.isHeavy(entry) || !hasShare(entry)),
    );
    // Large tasks take turns. If smaller ones could pass, the largest might never find room.
    const [firstLarge] = waiting
      .filter((entry) => this.memory.isLarge(entry))
      .sort((a, b) => a.task.account.startedAtMs - b.task.account.startedAtMs);
    return waiting.filter(
      (entry) => (entry === firstLarge || !this.memory.isLarge(entry)) && this.memory.fits(entry, held),
    );
  }

  #run(entry: ScheduledTask): void {
    if (entry.state === 'waiting') entry.task.account.startedAtMs = this.#nowMs;
    entry.state = 'running';
    entry.task.run();
  }
}

function hasThread({ state }: ScheduledTask): boolean {
  return state !== 'waiting';
}

function exceedsQuickMemory({ bytes }: ScheduledTask): boolean {
  return bytes > 2 * THREAD_BYTES;
}

/** The quick lane has memory of its own for ordinary tasks, so that they never wait for room. */
function takesWorkMemory(entry: ScheduledTask): boolean {
  return hasThread(entry) && (entry.lane === 'long' || exceedsQuickMemory(entry));
}
