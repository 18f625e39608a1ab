/** Asks one question on this thread, by the processor's time, and only as far as its work is short. */

import { NchessError, type ProblemDocument } from '../../src/errors.js';
import { isPilotRun } from '../../src/planner/pilot-run.js';
import { type Plan, planQuestion, resultsFor } from '../../src/questions/computations/plan.js';
import { planAndRun } from '../../src/questions/computations/plan-and-run.js';
import { nothingKnown } from '../../src/questions/computations/results.js';
import { readQuestion, typeOf } from '../../src/questions/index.js';
import { planOrSuggest, replyOrSuggest } from '../../src/questions/refusals/alternatives.js';
import { cpuSeconds } from '../measure.js';

/** Work is run if its prediction is this short, and ended once it has taken this long. */
const SHORT_SECONDS = 0.4;
export const LONGEST_SECONDS = 2.5;

export interface Outcome {
  /** `predicted`: too long to run here. `overran`: ended by the hunt. */
  readonly state: 'answered' | 'predicted' | 'overran' | 'refused' | 'invalid';
  /** With the planning. */
  readonly seconds: number;
  readonly planningSeconds: number;
  /** Of the last plan: its methods, its prediction, and the time for which it ran. */
  readonly methods: string;
  readonly prediction: number;
  readonly workSeconds: number;
  readonly reply?: object | string;
  readonly refusal?: ProblemDocument;
}

const OVERRUN = Symbol('overrun');

/** Without `inFull`, no time is spent on the alternatives of a refusal. */
export function outcomeOf(body: object, inFull = false, mostPredicted = SHORT_SECONDS): Outcome {
  const startedAt = cpuSeconds();
  let [methods, prediction, plannedAt, planningSeconds, lookAt] = ['', 0, startedAt, 0, 0];
  const outcome = (state: Outcome['state'], refusal?: ProblemDocument): Outcome => {
    const now = cpuSeconds();
    return {
      state,
      seconds: now - startedAt,
      planningSeconds,
      methods,
      prediction,
      workSeconds: now - plannedAt,
      refusal,
    };
  };
  const checkpoint = (): void => {
    if (performance.now() < lookAt) return;
    lookAt = performance.now() + 20;
    if (cpuSeconds() - plannedAt > LONGEST_SECONDS) throw OVERRUN;
  };
  try {
    const question = readQuestion('job', { ...body });
    const type = typeOf(question);
    const known = nothingKnown();
    const makePlan = (): Plan => {
      const before = cpuSeconds();
      const plan = (inFull ? planOrSuggest : planQuestion)(type, question, known);
      methods = plan.missing.map(({ work }) => work.method).join(', ');
      prediction = plan.seconds;
      plannedAt = cpuSeconds();
      planningSeconds += plannedAt - before;
      return plan;
    };
    const runsHere = (): boolean => prediction <= mostPredicted || isPilotRun(methods);
    const { plan, hasRun } = planAndRun(makePlan, known, { checkpoint, runsHere });
    if (!hasRun) return outcome('predicted');
    const results = resultsFor(plan, known);
    const reply = inFull
      ? replyOrSuggest(type, question, results, checkpoint)
      : type.reply(question, results, checkpoint);
    return { ...outcome('answered'), reply };
  } catch (error) {
    if (error === OVERRUN) return outcome('overran');
    if (!(error instanceof NchessError))
      throw new Error(`Failed on ${JSON.stringify(body)}`, { cause: error });
    return outcome(error.code === 'too-large' ? 'refused' : 'invalid', error.document);
  }
}
