import { TooLargeError } from '../errors.js';
import { piecesInAll } from '../model/placement.js';
import { range } from '../numbers/arithmetic.js';
import { cheapestOffer } from '../planner/planner.js';
import { classSampler } from '../sampling/classes.js';
import { type Sampler, samplerFor } from '../sampling/sampler.js';
import { PARAMETERS } from '../schemas/parameters.js';
import type { SampleReply } from '../schemas/replies.js';
import { randomSeed } from '../schemas/seed.js';
import { repeatProblem } from '../schemas/write-problem.js';
import { drawIndex } from '../sets/draw.js';
import { printDuration } from '../work/duration.js';
import type { Computations } from './computations/plan.js';
import { openTable } from './computations/results.js';
import { itemMaker, readFields, type WithItems } from './pages/item.js';
import { assertFitsBeforeLongWait } from './pages/listing.js';
import { type Needs, type ProblemQuestion, type QuestionType, route } from './question.js';
import { problemQuestion } from './reading/problem-question.js';
import { QUESTION_LIMITS } from './refusals/limits.js';
import { assertItemsFit, assertOneFits } from './refusals/size.js';

export interface SampleQuestion extends ProblemQuestion<'sample'>, WithItems {
  readonly limit: number;
  readonly seed: string;
}

function drawingNeeds(question: SampleQuestion, computations: Computations): Needs {
  const { problem, limit } = question;
  const sampler =
    samplerFor(problem) ?? (computations.work('indexing') ? undefined : classSampler(problem, cheapestOffer));
  if (sampler) return { topics: [], writeSeconds: sampler.seconds(limit) };
  return {
    topics: [computations.require('indexing')],
    writeSeconds: limit * computations.secondsPerItem(),
  };
}

export const sample = {
  ...route(
    PARAMETERS.sample,
    (given): SampleQuestion => ({
      ...problemQuestion('sample', given),
      limit: given.limit ?? 1,
      seed: given.seed ?? randomSeed(),
      unseeded: given.seed === undefined,
      fields: readFields(given),
    }),
  ),

  computations: ({ problem }) => [{ topic: 'indexing', problem }],

  needs(question, computations) {
    assertOneFits(question);
    const { topics, writeSeconds = 0 } = drawingNeeds(question, computations);
    if (writeSeconds > QUESTION_LIMITS.listingSeconds) {
      const most = printDuration(QUESTION_LIMITS.listingSeconds);
      const advice = question.limit > 1 ? ' Lower limit.' : '';
      throw new TooLargeError(`These draws would take more time than the limit of ${most}.${advice}`);
    }
    assertFitsBeforeLongWait(question, topics, computations);
    return { topics, writeSeconds };
  },

  reply(question, results, checkpoint): SampleReply {
    const { problem, fields, seed, limit } = question;
    const makeItem = itemMaker(question);
    if (!results.indexing) {
      const sampler = (samplerFor(problem) ?? classSampler(problem, cheapestOffer)) as Sampler;
      const { pieces, draw } = sampler.open(seed, () => checkpoint());
      assertItemsFit(problem, piecesInAll(problem, pieces ?? 0), fields, limit);
      const items = range(limit).map((number) => {
        checkpoint(number / limit);
        return makeItem(null, draw(number));
      });
      return { ...repeatProblem(question, pieces), seed, items };
    }
    const set = openTable(problem, results, () => checkpoint());
    const draws = set.count === 0n ? 0 : limit;
    assertItemsFit(problem, piecesInAll(problem, set.pieces ?? 0), fields, draws, String(set.count).length);
    const items = Array.from({ length: draws }, (_, draw) => {
      checkpoint(draw / draws);
      const index = drawIndex(BigInt(seed), draw, set.count);
      return makeItem(String(index), set.unrank(index));
    });
    return { ...repeatProblem(question, set.pieces), seed, items };
  },
} satisfies QuestionType<SampleQuestion, SampleReply>;
