/** A plan holds functions, so it cannot leave its thread. The event loop gets this summary of it, which is plain data. */

import type { Computation } from '../../questions/computations/computation.js';
import { type Plan, plannedComputation } from '../../questions/computations/plan.js';
import type { PlannedComputation } from '../../questions/computations/plan-and-run.js';
import type { Question } from '../../questions/question.js';
import { shareOf, type Work } from '../../work/work.js';
import { pack } from '../packed-lists.js';
import { answerKey, workKey } from '../store/keys.js';

export interface ComputationSummary extends Pick<Work<unknown>, 'method' | 'seconds' | 'openEnded'> {
  readonly computation: Computation;
  /** Where the store keeps its units and its result. */
  readonly key: string;
  /** Each unit's share of the whole. */
  readonly shares: Float64Array;
}

export interface PlanSummary {
  /** Of the answer that these computations lead to. */
  readonly key: string;
  readonly computations: readonly ComputationSummary[];
  /** The answer would use these if the store had them, but does not wait for them. */
  readonly optional: readonly ComputationSummary[];
  readonly writeSeconds: number;
  /** Whether any of its times is only a guess. */
  readonly isGuess: boolean;
}

/** The work on one thread, whether any of it is done or not. */
export function totalSeconds({ computations, writeSeconds }: PlanSummary): number {
  return computations.reduce((sum, { seconds }) => sum + seconds, writeSeconds);
}

export function summariseComputation(
  { computation, work }: PlannedComputation,
  leastSeconds = 0,
): ComputationSummary {
  return {
    computation: pack(computation),
    key: workKey(computation, work),
    method: work.method,
    seconds: Math.max(work.seconds, leastSeconds),
    openEnded: work.openEnded,
    shares: Float64Array.from({ length: work.units }, (_, unit) => shareOf(work, unit)),
  };
}

/** `leastSeconds` corrects the times of unfinished work that has shown them to be too low. */
export function summarisePlan(question: Question, plan: Plan, leastSeconds = 0): PlanSummary {
  const { topics, optional, computations, writeSeconds } = plan;
  const chosen = topics.map((topic) =>
    summariseComputation(
      plannedComputation(computations, topic),
      computations.isKnown(topic) ? 0 : leastSeconds,
    ),
  );
  const keys = chosen.map(({ key }) => key);
  return {
    key: answerKey(question, keys),
    computations: chosen,
    optional: optional.map((topic) => summariseComputation(plannedComputation(computations, topic))),
    writeSeconds,
    isGuess: plan.isGuess || chosen.some(({ openEnded }) => openEnded),
  };
}
