import { type Problem, withoutUnique } from '../model/problem.js';
import { cheapestOffer } from '../planner/planner.js';
import { placementForSeed, varyingSeconds } from '../sampling/vary.js';
import { PARAMETERS } from '../schemas/parameters.js';
import type { SolveReply } from '../schemas/replies.js';
import { repeatProblem } from '../schemas/write-problem.js';
import type { Planner } from '../sets/solver.js';
import type { Computation } from './computations/computation.js';
import { readResult } from './computations/results.js';
import { itemMaker, readFields, type WithItems } from './pages/item.js';
import { type ProblemQuestion, type QuestionType, route } from './question.js';
import { problemQuestion } from './reading/problem-question.js';
import { reasonForNone } from './reasons/no-placement.js';
import { assertItemsFit, assertOneFits } from './refusals/size.js';

/** Any placement will do, so classes play no part. */
export function solveComputation(problem: Problem): Computation {
  return { topic: 'solve', problem: withoutUnique(problem) };
}

interface SolveQuestion extends ProblemQuestion<'solve'>, WithItems {
  readonly seed?: string;
}

export const solve = {
  ...route(
    PARAMETERS.solve,
    (given): SolveQuestion => ({
      ...problemQuestion('solve', given),
      fields: readFields(given),
      ...(given.seed && { seed: given.seed }),
    }),
  ),

  computations: ({ problem }) => [solveComputation(problem)],

  needs(question, computations) {
    assertOneFits(question);
    return {
      topics: [computations.require('solve')],
      writeSeconds: question.seed ? varyingSeconds(question.problem) : 0,
    };
  },

  reply(question, results, checkpoint): SolveReply {
    const { problem, fields, seed } = question;
    const { pieces, placement } = readResult(results, 'solve').result;
    if (placement) assertItemsFit(problem, placement.length, fields, 1);
    const plan: Planner = (topic, subject) => cheapestOffer(topic, subject);
    const chosen =
      placement && seed
        ? placementForSeed(withoutUnique(problem), placement, seed, plan, () => checkpoint())
        : placement;
    const item = chosen && itemMaker(question)(null, chosen);
    return {
      ...repeatProblem(question, pieces),
      ...(seed && { seed }),
      solvable: item !== null,
      item,
      ...(!item && reasonForNone(question)),
    };
  },
} satisfies QuestionType<SolveQuestion, SolveReply>;
