/** Does the work of one computation: on one thread if it is short, and else as units that are saved and shared out. */

import { NchessError } from '../../errors.js';
import { QUICK_SECONDS } from '../../work/limit.js';
import type { Metrics } from '../metrics.js';
import type { Archive } from '../store/archive.js';
import type { Pool } from '../threads/pool.js';
import { newAccount } from '../threads/scheduled-task.js';
import type { SharedResult } from '../threads/shared-memory.js';
import type { ComputationSummary } from './plan-summary.js';
import type { Progress } from './progress.js';

/** Hands units to workers on other machines. */
export interface Dispatcher {
  /** Resolves once no unit is missing. */
  complete(run: UnitRun): Promise<void>;
  close(): Promise<void>;
}

export interface Resources {
  readonly pool: Pool;
  readonly archive: Archive;
  readonly metrics: Metrics;
  readonly dispatcher?: Dispatcher;
}

/** Shorter work would spend more time in the queue than it saves. */
const DISPATCH_SECONDS = 1;
/** The bookkeeping of one key and value in the store. */
const UNIT_OVERHEAD_BYTES = 100;

/** Whether the store may have the computation's result. A table outlives the process only as its units. */
export function isSaved({ computation, seconds, openEnded }: ComputationSummary): boolean {
  return computation.topic !== 'indexing' && (seconds > QUICK_SECONDS || openEnded === true);
}

export async function runComputation(
  summary: ComputationSummary,
  progress: Progress,
  resources: Resources,
  signal: AbortSignal,
): Promise<SharedResult> {
  const { pool, archive, metrics } = resources;
  const { computation, key, seconds, shares } = summary;
  const startedAt = performance.now();
  metrics.computations.inc();
  // A table is not text, so one that comes from a single unit can be neither saved nor sent.
  const isSplit = seconds > QUICK_SECONDS && (shares.length > 1 || computation.topic !== 'indexing');
  const onProgress = (share: number): void => progress.running(0, share / shares[0]);
  const done = isSplit
    ? await archive.protectingUnits(key, () => new UnitRun(summary, progress, resources, signal).finish())
    : await pool.run('whole', { computation, key }, { signal, seconds, onProgress });
  if (!isSplit) metrics.unitsDone.inc(shares.length);
  const elapsed = (performance.now() - startedAt) / 1000;
  if ((isSplit || elapsed > QUICK_SECONDS) && isSaved(summary))
    await archive.keepResult(key, done.result as string, Math.max(seconds, elapsed));
  return done;
}

/** The units of one computation. Each has one slot, so it counts once however often it is delivered. */
export class UnitRun {
  readonly parts: string[];
  /** In ascending order. */
  readonly missing: Set<number>;
  readonly #account = newAccount();
  /** The size of the finished units, and the work that they took. */
  readonly #finished = { bytes: 0, seconds: 0 };

  constructor(
    readonly summary: ComputationSummary,
    private readonly progress: Progress,
    private readonly resources: Resources,
    readonly signal: AbortSignal,
  ) {
    this.parts = new Array(summary.shares.length);
    this.missing = new Set(this.parts.keys());
  }

  async finish(): Promise<SharedResult> {
    const { pool, archive, dispatcher } = this.resources;
    const { parts, signal } = this;
    const { computation, key, seconds } = this.summary;
    for (const [unit, part] of await archive.units(key)) {
      if (this.#fill(Number(unit), part)) this.progress.restored(Number(unit));
    }
    await (dispatcher && seconds > DISPATCH_SECONDS ? dispatcher.complete(this) : this.runHere());
    if (parts.length === 1) return { result: parts[0], bytes: parts[0].length };
    try {
      return await pool.run('combine', { computation, key, parts }, { signal });
    } catch (error) {
      // Units that fail their solver's own check would fail it again on every retry.
      if (!signal.aborted && !(error instanceof NchessError)) await archive.dropUnits(key);
      throw error;
    }
  }

  started(unit: number, progress: number): void {
    if (this.missing.has(unit)) this.progress.running(unit, progress);
  }

  accept(unit: number, part: string): void {
    if (!this.#fill(unit, part)) return;
    this.progress.finished(unit);
    this.resources.metrics.unitsDone.inc();
    void this.resources.archive.keepUnit(this.summary.key, unit, part, { ...this.#finished });
  }

  /** Does missing units on this machine's threads, until none is left or `goOn` says no. */
  async runHere(goOn: () => boolean = () => true): Promise<void> {
    const { pool } = this.resources;
    const { computation, key, seconds, shares } = this.summary;
    const { signal } = this;
    const units = this.missing.values();
    const takeUnits = async (): Promise<void> => {
      for (let next = units.next(); !next.done; next = units.next()) {
        const unit = next.value;
        const onProgress = (progress: number): void => this.started(unit, progress);
        const options = { signal, seconds: seconds * shares[unit], account: this.#account, onProgress };
        this.accept(unit, await pool.run('unit', { computation, key, unit }, options));
        if (!goOn()) return;
      }
    };
    // One more than can run, so that this work always has a task in line when a thread comes free.
    await Promise.all(Array.from({ length: pool.workers + 1 }, takeUnits));
  }

  #fill(unit: number, part: string): boolean {
    if (!this.missing.delete(unit)) return false;
    this.parts[unit] = part;
    this.#finished.bytes += part.length + UNIT_OVERHEAD_BYTES;
    this.#finished.seconds += this.summary.seconds * this.summary.shares[unit];
    return true;
  }
}
