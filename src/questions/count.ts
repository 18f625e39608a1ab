import { groupOrder } from '../model/symmetry.js';
import { PARAMETERS } from '../schemas/parameters.js';
import type { CountReply } from '../schemas/replies.js';
import { repeatProblem } from '../schemas/write-problem.js';
import { countingComputations, countingNeeds } from './computations/counting.js';
import { readCounting } from './computations/results.js';
import { type ProblemQuestion, type QuestionType, route } from './question.js';
import { type Modular, modParameter, reduced } from './reading/modulus.js';
import { problemQuestion } from './reading/problem-question.js';
import { reasonForNone } from './reasons/no-placement.js';
import { withSeveral } from './reasons/several.js';

export type CountQuestion = ProblemQuestion<'count'> & Modular;

export const count = {
  ...route(PARAMETERS.count.extend(modParameter), (given) => ({
    ...problemQuestion('count', given),
    mod: given.mod,
  })),

  computations: countingComputations,

  needs(question, computations) {
    try {
      return countingNeeds(question, computations);
    } catch (error) {
      throw withSeveral(error, question.problem);
    }
  },

  reply(question, results): CountReply {
    const { problem, mod } = question;
    const { method, result } = readCounting(results, 'count');
    const count = reduced(result.count, question);
    return {
      ...repeatProblem(question, result.pieces),
      ...(mod && { mod }),
      count,
      ...(count === '0' && reasonForNone(question)),
      method,
      ...(problem.unique && { symmetries: groupOrder(problem) }),
    };
  },
} satisfies QuestionType<CountQuestion, CountReply>;
