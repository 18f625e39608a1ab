/** The limits that solvers keep, and the record of why one declined. */

import { type Checkpoint, singleUnit, type Work } from './work.js';

/** The typed arrays that one unit may hold. Solvers check this themselves: a thread's heap limit does not. */
export const UNIT_MEMORY_BYTES = 2 ** 30;

/** The largest unranking table; tables stay in the cache. */
export const TABLE_BYTES = 256 * 2 ** 20;

/** Work that cannot be split cannot be resumed either, so it is offered only up to this long. */
export const LONGEST_UNIT_SECONDS = 120;

/** Work up to this prediction is quick: it runs at once on one thread, and is never saved. Any other work is slow. */
export const QUICK_SECONDS = 0.25;

/** The most work, on one thread, that a plain request may start; and that a job may. */
export const REQUEST_SECONDS = 600;
export const LONGEST_JOB_SECONDS = 2 * 86_400;

/** Why a solver that knows a problem makes no offer for it. */
export interface Excess {
  /** Seconds, bytes, digits of a count, pieces of a placement, or squares that would each be held in memory. */
  readonly of: 'time' | 'memory' | 'digits' | 'pieces' | 'squares';
  readonly needed: number;
  readonly allowed: number;
  /** Set where `needed` is the predicted time of work that could answer. Any other time is a bound or a guess. */
  readonly isPrediction?: boolean;
}

/** For work that was offered, and is too long even for a job. */
export function tooSlow({ seconds, openEnded, fallbackSeconds }: Work<unknown>): Excess {
  const isPrediction = !openEnded && fallbackSeconds === undefined;
  return { of: 'time', needed: seconds, allowed: LONGEST_JOB_SECONDS, isPrediction };
}

/** The list that `decisionOf` is filling. It spares every solver a parameter that only a refusal needs. */
let record: Excess[] | undefined;

/** Solvers test their limits through this, so that a refusal can give the real reason. */
export function exceeds(of: Excess['of'], needed: number, allowed: number): boolean {
  if (needed <= allowed) return false;
  record?.push({ of, needed, allowed: of === 'time' ? Math.min(allowed, LONGEST_JOB_SECONDS) : allowed });
  return true;
}

export function recordExcesses(excesses: readonly Excess[]): void {
  record?.push(...excesses);
}

/** One unit of work; `undefined` where it would take too long. */
export function workWithinReach<Result>(
  method: string,
  seconds: number,
  compute: (checkpoint: Checkpoint) => Result,
): Work<Result> | undefined {
  if (seconds === Infinity || exceeds('time', seconds, LONGEST_UNIT_SECONDS)) return undefined;
  return singleUnit({ method, version: '1', seconds }, compute);
}

/** The offers that some planning found, and the limits that kept other solvers from making one. */
export interface Decision<Offer> {
  readonly offers: readonly Offer[];
  readonly excesses: readonly Excess[];
}

/** Planning never waits, so no excess of other work can be recorded in between. */
export function decisionOf<Offer>(planning: () => readonly Offer[]): Decision<Offer> {
  const outer = record;
  const excesses: Excess[] = [];
  record = excesses;
  try {
    return { offers: planning(), excesses };
  } finally {
    record = outer;
  }
}
