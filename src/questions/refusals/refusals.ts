/** The 422s: each names its limit. alternatives.ts adds what can be asked instead. */

import { NchessError, TooLargeError } from '../../errors.js';
import { PIECE_NAMES, pluralOf } from '../../model/piece.js';
import { defaultK, type Problem, withoutUnique } from '../../model/problem.js';
import { excessesFor } from '../../planner/planner.js';
import { planResidue } from '../../planner/residues.js';
import type { Topic } from '../../sets/solver.js';
import { printDuration } from '../../work/duration.js';
import type { Excess } from '../../work/limit.js';
import { type ProblemQuestion, type Question, requestOf } from '../question.js';
import type { Modular } from '../reading/modulus.js';
import type { PlannedCost } from './cost.js';
import { QUESTION_LIMITS } from './limits.js';
import { publishedQuote } from './published.js';

const ACTIVITIES: Readonly<Record<Topic, string>> = {
  count: 'counting',
  distribution: 'the distribution of',
  indexing: 'samples and far offsets of',
  walk: 'listing',
  solve: 'placing',
  heatmap: 'the heat map of',
};

/** Past these, a figure is drawn from so far outside what was measured that it says nothing. */
const MOST_QUOTED = { seconds: 1000 * 365 * 86_400, bytes: 2 ** 40 };

function printBytes(bytes: number): string {
  return bytes > 2 ** 33 ? `${Math.ceil(bytes / 2 ** 30)} GiB` : `${Math.ceil(bytes / 2 ** 20)} MiB`;
}

const REASONS: Readonly<Record<Excess['of'], (excess: Excess) => string>> = {
  time: ({ needed, allowed, isPrediction }) =>
    isPrediction && needed < MOST_QUOTED.seconds
      ? `It takes too much time: the quickest method would take about ${printDuration(needed)}, and the limit is ${printDuration(allowed)}.`
      : 'It may take too much time: no method here is expected to end within its limit.',
  memory: ({ needed, allowed }) =>
    needed < MOST_QUOTED.bytes
      ? `It takes too much memory: the method that comes closest would need about ${printBytes(needed)}, and its limit is ${printBytes(allowed)}.`
      : `It takes too much memory: the method that comes closest is far past its limit of ${printBytes(allowed)}.`,
  digits: ({ needed, allowed }) =>
    `The reply is too long: a count may have up to ${Math.ceil(needed)} digits, and the limit is ${Math.floor(allowed)}.`,
  pieces: ({ needed, allowed }) =>
    `The reply is too long: a placement would have ${needed} pieces, and the limit is ${allowed}.`,
  squares: () => 'No formula applies, and the board is too large for a search or a sweep.',
};

/**
 * A method that could answer, given the time, comes first; then the limit that was missed most narrowly. A method that
 * cannot even hold the board says little of how far off it is, so its limit comes last.
 */
function reasonAmong(excesses: readonly Excess[]): string {
  const rank = ({ of, isPrediction }: Excess): number => (isPrediction ? 0 : of === 'squares' ? 2 : 1);
  const missedBy = ({ needed, allowed }: Excess): number => needed / allowed;
  const [nearest] = excesses.toSorted((a, b) => rank(a) - rank(b) || missedBy(a) - missedBy(b));
  return nearest ? REASONS[nearest.of](nearest) : 'No method here takes it on.';
}

function activityOf(problem: Problem, topic: Topic): string {
  const { piece, k, fixed, blocked, walls, wrap, unique } = problem;
  const pieces =
    piece === 'mixed' ? 'this army' : PIECE_NAMES.includes(piece) ? pluralOf(piece) : `${piece} pieces`;
  const qualifiers = [
    problem.sides && ` in ${problem.sides} colours`,
    topic !== 'distribution' && k !== defaultK(problem) && ` with k=${k}`,
    fixed.length + blocked.length > 0 && ' with fixed or blocked squares',
    walls && ' among walls',
    wrap && ` on a ${wrap}`,
    problem.symmetry && ` with symmetry=${problem.symmetry}`,
    unique && ' up to symmetry',
  ];
  return `${ACTIVITIES[topic]} ${problem.dominate ? 'dominating ' : ''}${pieces}${qualifiers.filter(Boolean).join(',')}`;
}

/** With `mod` no count is long, and the methods that work modulo it have limits of their own. */
function excessesOn({ mod }: ProblemQuestion<string> & Modular, topic: Topic, problem: Problem): Excess[] {
  const exact = excessesFor(topic, problem);
  if (!mod || (topic !== 'count' && topic !== 'distribution')) return exact;
  return [...exact, ...planResidue(topic, problem, mod).excesses].filter(({ of }) => of !== 'digits');
}

export function pastReach(question: ProblemQuestion<string>, topic: Topic): NchessError {
  const problem = topic === 'solve' ? withoutUnique(question.problem) : question.problem;
  const limit = `This ${problem.rows}×${problem.cols} problem is past the limit for ${activityOf(problem, topic)}.`;
  return new TooLargeError(
    `${limit} ${reasonAmong(excessesOn(question, topic, problem))}`,
    publishedQuote(question),
  );
}

/** Past this length the caller is better served by its own copy of the body. */
const LONGEST_CALL = 2000;

/** With `isLong`, nothing of the question is read but its kind. */
export function needsJob(
  question: Question,
  { seconds, isGuess }: PlannedCost,
  isLong: boolean,
): NchessError {
  const job = isLong ? { kind: question.kind } : requestOf(question);
  const body = JSON.stringify(job);
  const fits = !isLong && body.length <= LONGEST_CALL;
  return new NchessError(
    'needs-job',
    `This takes about ${printDuration(seconds)} on one thread${isGuess ? ', at a guess' : ''}, and the limit for a plain request is ` +
      `${printDuration(QUESTION_LIMITS.requestSeconds)}. Start a job: POST /jobs with ` +
      `${fits ? body : `"kind":"${job.kind}" and the same parameters`}.`,
    { estimatedSeconds: Math.round(seconds), ...(fits && { job, ...publishedQuote(question) }) },
  );
}
