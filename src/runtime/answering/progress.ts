import { QUICK_SECONDS } from '../../work/limit.js';
import { speedOf } from '../threads/kernels.js';
import type { Pool } from '../threads/pool.js';
import type { ComputationSummary, PlanSummary } from './plan-summary.js';

export interface Forecast {
  /** From 0 to 1. */
  readonly progress: number;
  readonly etaSeconds: number | null;
  readonly started: boolean;
}

const WINDOW_MS = 60_000;
const SAMPLE_MS = 500;

/** How far one computation is, and how long the rest will take at the pace of the last minute. */
export class Progress {
  /** The predicted seconds of work that all threads together do in one second. */
  readonly #pace: number;
  readonly #inFlight = new Map<number, number>();
  #samples: { readonly at: number; readonly done: number }[] = [];
  #finished = 0;

  constructor(
    private readonly summary: ComputationSummary,
    { workers, kernel }: Pick<Pool, 'workers' | 'kernel'>,
  ) {
    this.#pace = Math.min(workers, summary.shares.length) * speedOf(summary.method, kernel);
  }

  /** Units from an earlier run count as done, but not toward the pace. */
  restored(unit: number): void {
    this.#finished += this.summary.shares[unit];
  }

  running(unit: number, progress: number): void {
    this.#begin();
    this.#inFlight.set(unit, progress * this.summary.shares[unit]);
  }

  finished(unit: number): void {
    this.#begin();
    this.#inFlight.delete(unit);
    this.#finished += this.summary.shares[unit];
  }

  forecast(): Forecast {
    const now = performance.now();
    const done = Math.min(
      [...this.#inFlight.values()].reduce((sum, share) => sum + share, this.#finished),
      1,
    );
    const samples = this.#samples;
    if (samples.length === 0) return { progress: done, etaSeconds: this.#modelled(done), started: false };
    if (now - samples[samples.length - 1].at > SAMPLE_MS) samples.push({ at: now, done });
    while (samples.length > 2 && now - samples[1].at > WINDOW_MS && samples[1].done < done) samples.shift();
    const elapsed = (now - samples[0].at) / 1000;
    const gained = done - samples[0].done;
    const etaSeconds =
      elapsed >= 1 && gained > 0 ? ((1 - done) * elapsed) / gained : this.#modelled(done, elapsed);
    return { progress: done, etaSeconds, started: true };
  }

  #begin(): void {
    if (this.#samples.length === 0) this.#samples = [{ at: performance.now(), done: this.#finished }];
  }

  #modelled(done: number, elapsed = 0): number | null {
    const left = ((1 - done) * this.summary.seconds) / this.#pace - (done === 0 ? elapsed : 0);
    return this.summary.openEnded || left < 0 ? null : left;
  }
}

/** Of parts that follow each other, each weighted by its predicted time. */
export function combineForecasts(parts: readonly (Forecast & { readonly seconds: number })[]): Forecast {
  const sum = (read: (part: (typeof parts)[number]) => number): number =>
    parts.reduce((total, part) => total + read(part), 0);
  const etaSeconds = sum((part) => part.etaSeconds ?? Number.NaN);
  return {
    progress: Math.min(sum((part) => part.seconds * part.progress) / sum((part) => part.seconds), 1),
    etaSeconds: Number.isNaN(etaSeconds) ? null : etaSeconds,
    started: parts.some((part) => part.started),
  };
}

/** Whether most of the work lies in units that are saved one by one. */
export function isResumable({ computations, writeSeconds }: PlanSummary): boolean {
  const signed = computations.map(({ seconds, shares }) =>
    shares.length > 1 && seconds > QUICK_SECONDS ? seconds : -seconds,
  );
  return signed.reduce((sum, seconds) => sum + seconds, 0) > writeSeconds;
}
