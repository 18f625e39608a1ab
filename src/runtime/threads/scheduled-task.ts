/** What the scheduler knows of a task, and of the computation or stream that it belongs to. */

import { type Claim, THREAD_BYTES } from './work-memory.js';

/** This much of a task's prediction is counted in advance, so that short tasks go first and are seldom paused. */
const FORESEEN_MS = 1000;
const LONG_TASK_MS = 2000;

/** The time and memory that one computation or stream has used. Its next task is expected to need what the last did. */
export interface Account {
  servedMs: number;
  startedAtMs: number;
  taskBytes: number;
  taskMs: number;
}

export function newAccount(taskBytes = 0): Account {
  return { servedMs: -Infinity, startedAtMs: -Infinity, taskBytes, taskMs: 0 };
}

export interface Schedulable {
  readonly account: Account;
  readonly seconds: number;
  /** The most that its thread has been seen to hold; 0 until the thread has begun the task. */
  readonly bytes: number;
  /** Starts the task on a thread, or lets it go on. */
  run(): void;
  pause(): void;
  /** Gives the thread up; `run` then starts the task afresh. */
  preempt(): void;
}

export class ScheduledTask implements Claim {
  state: 'waiting' | 'running' | 'paused' = 'waiting';
  runMs = 0;

  constructor(
    readonly task: Schedulable,
    public lane: 'quick' | 'long',
    readonly dueMs: number,
  ) {}

  get bytes(): number {
    return Math.max(this.task.bytes, this.task.account.taskBytes, THREAD_BYTES);
  }

  get lastsLong(): boolean {
    return Math.max(this.runMs, this.task.account.taskMs, 1000 * this.task.seconds) > LONG_TASK_MS;
  }

  /** In the long lane, the lowest goes first. */
  get rank(): number {
    const { account, seconds } = this.task;
    return account.servedMs + Math.max(Math.min(1000 * seconds, FORESEEN_MS) - this.runMs, 0);
  }
}
