/**
 * The one loop of all work: plan, run, and if a method gives up, strike it off and plan again.
 *
 * All that the loop has found out lies in `known`. So the service can stop it before slow work, have other threads do
 * that work, and then go on with the loop on any thread.
 */

import { type Checkpoint, runWork, type Work } from '../../work/work.js';
import type { Computation } from './computation.js';
import { type Known, resultOf, strikeOffOrThrow } from './results.js';

/** A computation with the work that was chosen for it. */
export interface PlannedComputation {
  readonly computation: Computation;
  readonly work: Work<unknown>;
}

interface RunOptions<Plan> {
  readonly checkpoint: Checkpoint;
  /** `false` stops the loop before this plan is run. */
  readonly runsHere?: (plan: Plan) => boolean;
  /** Stands in for running the work, where a caller wants to know only what it would cost. */
  readonly run?: (work: Work<unknown>, checkpoint: Checkpoint) => unknown;
}

/** Gives the last plan. Unless `runsHere` stopped the loop, `known` then has each result that it needs. */
export function planAndRun<Plan extends { readonly missing: readonly PlannedComputation[] }>(
  makePlan: () => Plan,
  known: Known,
  options: RunOptions<Plan>,
): { plan: Plan; hasRun: boolean } {
  for (;;) {
    const plan = makePlan();
    if (options.runsHere?.(plan) === false) return { plan, hasRun: false };
    if (runAll(plan.missing, known, options)) return { plan, hasRun: true };
  }
}

/** `false` means that a method gave up. */
function runAll(
  missing: readonly PlannedComputation[],
  known: Known,
  { checkpoint, run = runWork }: Omit<RunOptions<never>, 'runsHere'>,
): boolean {
  // Progress is the share of the predicted time that is done. `Number.MIN_VALUE` keeps that from being 0 / 0.
  const totalSeconds = missing.reduce((sum, { work }) => sum + work.seconds, Number.MIN_VALUE);
  let doneSeconds = 0;
  for (const { computation, work } of missing) {
    try {
      const value = run(work, (share) =>
        checkpoint(share && (doneSeconds + share * work.seconds) / totalSeconds),
      );
      known.results[computation.topic] = resultOf(computation, work, value);
      doneSeconds += work.seconds;
    } catch (error) {
      known.failures[computation.topic] = strikeOffOrThrow(computation, work.method, error);
      return false;
    }
  }
  return true;
}
