import { NchessError } from '../errors.js';
import { choiceCount } from '../model/model.js';
import { leapsOf } from '../model/piece.js';
import { kindsOf } from '../model/placement.js';
import type { Problem } from '../model/problem.js';
import { constraintsOf, describeModel } from '../output/models/constraints.js';
import { printDimacs } from '../output/models/dimacs.js';
import { printMiniZinc } from '../output/models/minizinc.js';
import { PARAMETERS } from '../schemas/parameters.js';
import { oneOf, optional } from '../schemas/values.js';
import { secondsFor } from '../work/costs.js';
import { readResult } from './computations/results.js';
import { type ProblemQuestion, type QuestionType, route } from './question.js';
import { plainProblemQuestion } from './reading/problem-question.js';
import { QUESTION_LIMITS } from './refusals/limits.js';
import { solveComputation } from './solve.js';

const FORMATS = ['dimacs', 'minizinc'] as const;

type ModelQuestion = ProblemQuestion<'model'> & { readonly format: (typeof FORMATS)[number] };

const parameters = PARAMETERS.count.extend({ format: optional(oneOf(FORMATS), 'Default: `dimacs`.') });

const WHY_NOT_UNIQUE = 'The text has one model for each placement, and none for a class.';

/** The most and the fewest cannot be stated as constraints, so they are found first. */
const needsSolving = ({ k }: Problem): boolean => k === 'max' || k === 'min';

/** About how many attacks there are between choices, each way. */
function attacksIn(problem: Problem): number {
  const { rows, cols, wrap } = problem;
  const share = wrap ? 1 : 0.5;
  const room = (length: number, step: number): number =>
    step === 0 ? Infinity : (share * length) / Math.abs(step);
  const steps = kindsOf(problem)
    .flatMap(leapsOf)
    .map(({ down, right, range }) => Math.min(range, room(rows, down), room(cols, right)));
  return choiceCount(problem) * steps.reduce((sum, each) => sum + each, 1);
}

function tooLarge(limit: string): NchessError {
  return new NchessError('too-large', `The model is too large for a reply: the limit is ${limit}.`);
}

export const model = {
  ...route(parameters, (given) => ({
    ...plainProblemQuestion('model', given, WHY_NOT_UNIQUE),
    format: given.format ?? 'dimacs',
  })),

  computations: ({ problem }) => (needsSolving(problem) ? [solveComputation(problem)] : []),

  needs({ problem }, computations) {
    const { modelChoices, modelAttacks } = QUESTION_LIMITS;
    if (choiceCount(problem) > modelChoices)
      throw tooLarge(`${modelChoices} squares, counted once for each kind`);
    const attacks = attacksIn(problem);
    if (attacks > modelAttacks) throw tooLarge(`${modelAttacks} attacks between squares`);
    return {
      topics: needsSolving(problem) ? [computations.require('solve')] : [],
      writeSeconds: secondsFor({ modelConflict: 2 * attacks, setUp: 10 * choiceCount(problem) }),
    };
  },

  reply({ problem, format }, results, checkpoint): string {
    const wanted = needsSolving(problem) ? readResult(results, 'solve').result.pieces : problem.k;
    // Where there is no placement at all, the other constraints already have no model.
    const pieces = typeof wanted === 'number' ? wanted : undefined;
    const constraints = constraintsOf(problem, pieces, checkpoint);
    const comments = describeModel(problem, pieces);
    if (format === 'minizinc') return printMiniZinc(problem, constraints, comments);
    return printDimacs(constraints, comments, (bytes) => {
      if (bytes > QUESTION_LIMITS.replyBytes)
        throw tooLarge(`${QUESTION_LIMITS.replyBytes / 2 ** 20} MiB. With format=minizinc it is shorter`);
      checkpoint();
    });
  },

  mediaType: 'text/plain',
} satisfies QuestionType<ModelQuestion, string>;
