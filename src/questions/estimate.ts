import { type NchessError, TooLargeError } from '../errors.js';
import { exactInterval, FEWEST_EFFECTIVE } from '../estimates/interval.js';
import { DEFAULT_PRECISION, type Estimate, estimateLimit } from '../estimates/work.js';
import { badInput } from '../notation/text.js';
import { isPilotRun } from '../planner/pilot-run.js';
import { PARAMETERS } from '../schemas/parameters.js';
import { readParameters } from '../schemas/read-parameters.js';
import type { EstimateReply } from '../schemas/replies.js';
import { randomSeed } from '../schemas/seed.js';
import { repeatProblem } from '../schemas/write-problem.js';
import type { Work } from '../work/work.js';
import { type Results, readResult } from './computations/results.js';
import type { ProblemQuestion, QuestionType } from './question.js';
import { problemQuestion } from './reading/problem-question.js';
import { reasonForNone } from './reasons/no-placement.js';

export interface EstimateQuestion extends ProblemQuestion<'estimate'> {
  readonly seed: string;
  readonly precision: number;
}

/** An exact count is given in place of an estimate if it takes no longer than this, or than the estimate. */
const EXACT_SECONDS = 1;

/** The clock ends a pilot run, so one would let the same seed give a count on one day and an estimate on another. */
function isWorthCounting(count: Work<unknown>, estimating: Work<unknown> | undefined): boolean {
  const { method, seconds, openEnded, fallbackSeconds = Infinity } = count;
  if (isPilotRun(method)) return false;
  if (!estimating) return true;
  // Work whose shortcut fails either gives up or goes on the long way.
  const longest = fallbackSeconds === Infinity ? seconds : fallbackSeconds;
  return longest <= Math.max(EXACT_SECONDS, openEnded ? 0 : estimating.seconds);
}

function pastLimit(question: EstimateQuestion): NchessError {
  const { problem } = question;
  const why =
    estimateLimit(question) ??
    `With k=${problem.k}, the number of pieces has to be found first, and that takes too much time. Give a number for k.`;
  return new TooLargeError(
    `This ${problem.rows}×${problem.cols} problem is past the limit for an estimate. ${why}`,
  );
}

function estimateIn(results: Results): { method: string; result: Estimate } {
  if (!results.count) return readResult(results, 'estimate');
  const { method, result } = readResult(results, 'count');
  return { method, result: { pieces: result.pieces, interval: exactInterval(result.count), exact: true } };
}

function shortfallOf({ interval }: Estimate, precision: number): string | undefined {
  if (!interval)
    return 'No placement was found. There may be none, or they may be too rare to meet at random.';
  if (interval.reached === null)
    return `Fewer than ${FEWEST_EFFECTIVE} runs carry the estimate, so it may be far too low, and low and high are only bounds.`;
  const percent = (share: number): string => `${Number((100 * share).toPrecision(3))}%`;
  return interval.reached > precision
    ? `The limit on work was met at a precision of ${percent(interval.reached)}, short of ${percent(precision)}.`
    : undefined;
}

export const estimate = {
  parameters: PARAMETERS.estimate,

  read(raw): EstimateQuestion {
    if (raw.mod !== undefined)
      badInput('mod', 'An estimate has only the leading digits, and a remainder needs them all. Use count.');
    const given = readParameters(PARAMETERS.estimate, raw);
    return {
      ...problemQuestion('estimate', given),
      seed: given.seed ?? randomSeed(),
      unseeded: given.seed === undefined,
      precision: given.precision ?? DEFAULT_PRECISION,
    };
  },

  computations: ({ problem, seed, precision }) => [
    { topic: 'count', problem },
    { topic: 'estimate', problem, seed, precision },
  ],

  needs(question, computations) {
    const count = computations.work('count');
    if (count && isWorthCounting(count, computations.work('estimate'))) return { topics: ['count'] };
    return { topics: [computations.require('estimate', () => pastLimit(question))] };
  },

  reply(question, results): EstimateReply {
    const { seed, precision } = question;
    const { method, result } = estimateIn(results);
    const { estimate = null, low = null, high = null, reached = null } = result.interval ?? {};
    const reason = shortfallOf(result, precision);
    return {
      ...repeatProblem(question, result.pieces),
      ...{ estimate, low, high, exact: result.exact === true, precision, reached, seed, method },
      ...(reason && { reason }),
      ...(estimate === '0' && reasonForNone(question)),
    };
  },
} satisfies QuestionType<EstimateQuestion, EstimateReply>;
