import { TooLargeError } from '../errors.js';
import { pairAt } from '../notation/squares.js';
import { range } from '../numbers/arithmetic.js';
import { drawHeat } from '../output/pictures/heat.js';
import { PARAMETERS } from '../schemas/parameters.js';
import type { HeatmapReply } from '../schemas/replies.js';
import { repeatProblem } from '../schemas/write-problem.js';
import { countingComputations } from './computations/counting.js';
import { readCounting } from './computations/results.js';
import { type ProblemQuestion, type QuestionType, route } from './question.js';
import { type Modular, modParameter, reduced } from './reading/modulus.js';
import { plainProblemQuestion } from './reading/problem-question.js';
import { QUESTION_LIMITS } from './refusals/limits.js';
import { pastReach } from './refusals/refusals.js';

type HeatmapQuestion = ProblemQuestion<'heatmap'> & Modular & { readonly shape?: 'picture' };

const WHY_NOT_UNIQUE = 'The members of a class fill different squares, so classes have no heat map.';

/** On a larger board the exact tallies may be too long to keep, though their residues fit in a reply. */
const FEW_SQUARES = 2 ** 14;

export const heatmap = {
  ...route(PARAMETERS.count.extend(modParameter), (given) => ({
    ...plainProblemQuestion('heatmap', given, WHY_NOT_UNIQUE),
    mod: given.mod,
  })),

  computations: countingComputations,

  needs(question, computations) {
    const { rows, cols } = question.problem;
    if (rows * cols > QUESTION_LIMITS.heatmapSquares) {
      const detail = `A heat map has a number for each square, and the limit for its reply is ${QUESTION_LIMITS.heatmapSquares} squares.`;
      throw new TooLargeError(detail);
    }
    if (!question.mod || rows * cols <= FEW_SQUARES || computations.isKnown('heatmap'))
      return { topics: [computations.require('heatmap')] };
    return {
      topics: [computations.require('residue', () => pastReach(question, 'heatmap'))],
      optional: computations.work('heatmap') ? ['heatmap'] : [],
    };
  },

  reply(question, results): HeatmapReply | string {
    const { problem, style, mod, shape } = question;
    const { method, result } = readCounting(results, 'heatmap');
    const { pieces, count, counts } = result;
    if (shape === 'picture') return drawHeat(problem, BigInt(count), counts.map(BigInt), style);
    const squaresWith = (tally: string): [number, number][] =>
      range(count === '0' ? 0 : counts.length)
        .filter((square) => counts[square] === tally)
        .map((square) => pairAt(problem, square, style));
    return {
      ...repeatProblem(question, pieces),
      ...(mod && { mod }),
      count: reduced(count, question),
      counts: range(problem.rows).map((row) =>
        counts.slice(row * problem.cols, (row + 1) * problem.cols).map((tally) => reduced(tally, question)),
      ),
      forced: squaresWith(count),
      impossible: squaresWith('0'),
      method,
    };
  },
} satisfies QuestionType<HeatmapQuestion>;

export const heatmapPicture = route(PARAMETERS.count, (given) => ({
  ...plainProblemQuestion('heatmap', given, WHY_NOT_UNIQUE),
  shape: 'picture',
}));
