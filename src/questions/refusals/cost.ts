/** Whether a question would be taken on, and what it would cost. It is planned, and nothing is run. */

import { NchessError, TooLargeError } from '../../errors.js';
import { piecesAtMost } from '../../model/capacity.js';
import { choiceCount } from '../../model/model.js';
import { piecesInAll } from '../../model/placement.js';
import { noCheckpoint, type Work } from '../../work/work.js';
import { planQuestion } from '../computations/plan.js';
import { planAndRun } from '../computations/plan-and-run.js';
import type { Known } from '../computations/results.js';
import { hasItems, type WithItems } from '../pages/item.js';
import type { Plannable, ProblemQuestion } from '../question.js';
import { assertItemsFit } from './size.js';

export interface PlannedCost {
  readonly seconds: number;
  readonly isGuess: boolean;
}

export function isRefusal(error: unknown): error is NchessError {
  return error instanceof NchessError && error.code === 'too-large';
}

/** Assumes the most pieces and the longest indexes that there can be. */
function assertLongestReplyFits({
  kind,
  problem,
  fields,
  limit = 1,
}: ProblemQuestion<string> & WithItems & { limit?: number }): void {
  const pieces = piecesInAll(problem, typeof problem.k === 'number' ? problem.k : piecesAtMost(problem));
  const digits = Math.min(0.31 * choiceCount(problem), pieces * Math.log10(choiceCount(problem)));
  assertItemsFit(problem, pieces, fields, limit, kind === 'solve' ? 1 : digits + 1);
}

/** Stands in for running work, and takes no time: a method that may give up does so. */
function assumeTheWorst({ fallbackSeconds }: Work<unknown>): void {
  if (fallbackSeconds === Infinity) throw new TooLargeError('It may give up.');
}

/** `undefined` unless the question is answered without counting on a method that may give up, or is among the `failures`. */
export function plannedCost<Asked extends ProblemQuestion<string>>(
  type: Plannable<Asked>,
  question: Asked,
  failures: Known['failures'] = {},
): PlannedCost | undefined {
  const known = { results: {}, failures: { ...failures } };
  const works: Work<unknown>[] = [];
  const run = (work: Work<unknown>): void => {
    assumeTheWorst(work);
    works.push(work);
  };
  try {
    if (hasItems(question)) assertLongestReplyFits(question);
    const { plan } = planAndRun(() => planQuestion(type, question, known), known, {
      checkpoint: noCheckpoint,
      run,
    });
    return {
      seconds: works.reduce((sum, { seconds }) => sum + seconds, plan.writeSeconds),
      isGuess: plan.isGuess || works.some(({ openEnded }) => openEnded),
    };
  } catch (error) {
    if (isRefusal(error)) return undefined;
    throw error;
  }
}
