/** Predicts a sweep for each promising variable order of a model, so that the quickest can be offered. */

import type { Model } from '../../model/model.js';
import { exceeds, UNIT_MEMORY_BYTES } from '../../work/limit.js';
import { type CandidateOrder, candidatesOf } from './candidates.js';
import type { SweepGoal } from './goal.js';
import { bytesPerState, STATE_BYTES } from './memory.js';
import { predictedSize, type SweepSize, secondsToCount } from './size.js';
import { type VariableOrder, variableOrder } from './variable-order.js';

export interface SweepPlan {
  readonly name: string;
  readonly ordering: VariableOrder;
  readonly goal: SweepGoal;
  readonly size: SweepSize;
}

/** An order that is this much wider than the narrowest is not predicted. */
const WIDER = 1.35;
/** No further order is predicted once one is this quick, or this far out of reach. */
const QUICK_SECONDS = 0.01;
const HOPELESS_STATES = 2 ** 36;

/** `candidates` must have the narrowest first. */
export function predictedPlans(
  model: Model,
  goal: SweepGoal,
  candidates: readonly CandidateOrder[] = candidatesOf(model),
): SweepPlan[] {
  const plans: SweepPlan[] = [];
  for (const { name, order, widths } of candidates) {
    const narrowest = candidates[0].widths;
    const isHopeless = plans.some(({ size }) => size.peakStates > HOPELESS_STATES);
    // A wider order may still be better if it holds fewer quotas open, as rows do with `perRow`.
    const hasFewerCounters = widths.counterBits < narrowest.counterBits;
    if ((isHopeless || widths.widest > WIDER * narrowest.widest) && !hasFewerCounters) continue;
    const ordering = variableOrder(model, order);
    const size = predictedSize(ordering, goal, widths);
    plans.push({ name, ordering, goal, size });
    if (secondsToCount(size) < QUICK_SECONDS) break;
  }
  return plans;
}

/** Whether `bytes` fit in a `limit`, which is a share of a unit's memory. */
export function fitsShare(bytes: number, limit: number): boolean {
  return !exceeds('memory', (bytes / limit) * UNIT_MEMORY_BYTES, UNIT_MEMORY_BYTES);
}

export function statesFit({ peakStates, words }: SweepSize): boolean {
  return fitsShare(peakStates * bytesPerState(words), STATE_BYTES);
}
