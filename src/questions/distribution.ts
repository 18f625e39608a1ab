import { PARAMETERS } from '../schemas/parameters.js';
import { readDistribution } from '../schemas/read-problem.js';
import type { DistributionReply } from '../schemas/replies.js';
import { repeatProblem } from '../schemas/write-problem.js';
import { countingComputations, countingNeeds } from './computations/counting.js';
import { readCounting } from './computations/results.js';
import { type ProblemQuestion, type QuestionType, route } from './question.js';
import { type Modular, modParameter, reduced } from './reading/modulus.js';

export const distribution = {
  ...route(PARAMETERS.distribution.extend(modParameter), (given) => ({
    kind: 'distribution',
    ...readDistribution(given),
    mod: given.mod,
  })),

  computations: countingComputations,

  needs: countingNeeds,

  reply(question, results): DistributionReply {
    const { mod } = question;
    const { method, result } = readCounting(results, 'distribution');
    return {
      ...repeatProblem(question, result.length === 0 ? null : result.length - 1),
      ...(mod && { mod }),
      counts: result.map((count) => reduced(count, question)),
      method,
    };
  },
} satisfies QuestionType<ProblemQuestion<'distribution'> & Modular, DistributionReply>;
