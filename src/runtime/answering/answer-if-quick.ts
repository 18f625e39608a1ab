/**
 * What a thread does with a question: it plans, and answers at once if that is quick. Otherwise it gives back the
 * plan, whose computations the runtime shares out as units.
 *
 * To plan, `planQuestion` asks the question which computations it needs, and `workOf` gets the work for each from the
 * planner. Where that ends in a refusal, `planOrSuggest` adds the alternatives that are within reach.
 */

import { type Plan, resultsFor } from '../../questions/computations/plan.js';
import { planAndRun } from '../../questions/computations/plan-and-run.js';
import type { Known, Results } from '../../questions/computations/results.js';
import { typeOf } from '../../questions/index.js';
import type { Question } from '../../questions/question.js';
import { planOrSuggest, replyOrSuggest } from '../../questions/refusals/alternatives.js';
import { QUICK_SECONDS } from '../../work/limit.js';
import type { Checkpoint } from '../../work/work.js';
import { type Answer, type AnswerOrPlan, toAnswer } from './answer.js';
import { summarisePlan } from './plan-summary.js';

export function writeAnswer(question: Question, results: Results, checkpoint: Checkpoint): Answer {
  const type = typeOf(question);
  const reply = replyOrSuggest(type, question, results, checkpoint);
  return { ...toAnswer(question, reply, type.mediaType), settled: type.isSettled?.(reply) ?? true };
}

/** Thrown to stop work that takes far longer than predicted, so that the runtime can take it over. */
const OVERRUN = Symbol('overrun');
/** Work that was predicted to fit may take this many times as long, since a cold thread is slow. */
const OVERRUN_FACTOR = 4;

/** Runs work that is predicted to take less than `seconds`, so with 0 it only plans. What it finds out is added to `known`. */
export function answerIfQuick(
  question: Question,
  known: Known,
  seconds: number,
  checkpoint: Checkpoint,
): AnswerOrPlan {
  const type = typeOf(question);
  let latest: Plan | undefined;
  let deadline = Infinity;
  let calls = 0;
  const makePlan = (): Plan => {
    latest = planOrSuggest(type, question, known);
    deadline = Math.min(deadline, performance.now() + 1000 * OVERRUN_FACTOR * seconds);
    return latest;
  };
  const withinTime: Checkpoint = () => {
    checkpoint();
    // Some loops call this far more often than the clock is worth reading.
    if ((++calls < 1000 || calls % 16 === 0) && performance.now() > deadline) throw OVERRUN;
  };
  // Only the runtime can look in the store for an optional result.
  const runsHere = (plan: Plan): boolean => plan.seconds < seconds && plan.optional.length === 0;
  try {
    const { plan, hasRun } = planAndRun(makePlan, known, { checkpoint: withinTime, runsHere });
    if (!hasRun) return { plan: summarisePlan(question, plan) };
    return { answer: writeAnswer(question, resultsFor(plan, known), withinTime) };
  } catch (error) {
    if (error !== OVERRUN) throw error;
    return { plan: summarisePlan(question, latest as Plan, 2 * QUICK_SECONDS) };
  }
}
