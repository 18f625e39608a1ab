import { capacity } from '../model/capacity.js';
import type { Placement } from '../model/placement.js';
import { isUnmarked, type Problem } from '../model/problem.js';
import { orbitOf, symmetriesOf } from '../model/symmetry.js';
import { keepsTheRules } from '../model/validity.js';
import { PARAMETERS } from '../schemas/parameters.js';
import { readCheck } from '../schemas/read-check.js';
import type { CheckReply } from '../schemas/replies.js';
import { repeatProblem } from '../schemas/write-problem.js';
import { isClassic } from '../specialists/gate.js';
import type { Checkpoint } from '../work/work.js';
import type { ComputationTopic } from './computations/computation.js';
import { openTable, type Results, readResult } from './computations/results.js';
import { type ProblemQuestion, type QuestionType, route } from './question.js';
import { findFaults } from './reasons/faults.js';
import { solveComputation } from './solve.js';

/** A check waits this long for its index, or for a number of pieces that it could do without. */
const CHECK_SECONDS = 10;

export interface CheckQuestion extends ProblemQuestion<'check'> {
  /** The placement. Two of its pieces may share a square. */
  readonly squares: Placement;
}

export const check = {
  ...route(PARAMETERS.check, (given): CheckQuestion => {
    const { placement, ...styled } = readCheck(given);
    return { kind: 'check', ...styled, squares: placement };
  }),

  computations: ({ problem }) => [
    { topic: 'indexing', problem },
    solveComputation(problem),
    { topic: 'count', problem },
  ],

  needs(question, computations) {
    const { problem, squares } = question;
    const isWorthWaitingFor = (topic: ComputationTopic): boolean =>
      (computations.work(topic)?.seconds ?? Infinity) <= CHECK_SECONDS;
    const mayBeValid = keepsTheRules(problem, squares);
    if (mayBeValid && isWorthWaitingFor('indexing')) return { topics: ['indexing'] };
    const isExtreme = problem.k === 'max' || problem.k === 'min';
    if (!isExtreme || (isClassic(problem) && isUnmarked(problem))) return { topics: [] };
    if (mayBeValid) return { topics: [computations.require('solve')] };
    // The verdict is clear without the number of pieces, so only work that is sure to end soon is worth its while.
    const sure = (['solve', 'count'] as const).find(
      (topic) => isWorthWaitingFor(topic) && !computations.work(topic)?.openEnded,
    );
    return { topics: sure ? [sure] : [] };
  },

  reply: checkReply,
} satisfies QuestionType<CheckQuestion, CheckReply>;

function checkReply(question: CheckQuestion, results: Results, checkpoint: Checkpoint): CheckReply {
  const { problem, squares } = question;
  const set = results.indexing && openTable(problem, results, checkpoint);
  const pieces = set && problem.k !== 'any' ? set.pieces : piecesWanted(problem, results);
  const { nonAttacking, ...faults } = findFaults(question, squares, pieces);
  const valid = faults.reasons.length === 0;
  const shownAs = (): Placement =>
    problem.unique ? orbitOf(symmetriesOf(problem), problem, squares)[0] : squares;
  return {
    ...repeatProblem(question, pieces),
    nonAttacking,
    valid,
    ...faults,
    index: valid && set ? String(set.rank(shownAs())) : null,
  };
}

function piecesWanted(problem: Problem, results: Results): number | null {
  if (typeof problem.k === 'number') return problem.k;
  if (problem.k === 'any') return null;
  if (isClassic(problem) && isUnmarked(problem)) return capacity(problem.piece, problem);
  const topic = results.solve ? 'solve' : 'count';
  return results[topic] ? readResult(results, topic).result.pieces : null;
}
