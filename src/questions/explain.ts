import { labelsOf } from '../notation/regions.js';
import { drawExplanation } from '../output/pictures/explanation.js';
import { PARAMETERS } from '../schemas/parameters.js';
import type { ExplainReply } from '../schemas/replies.js';
import { readResult } from './computations/results.js';
import { panelsOf, verdictOf } from './puzzles/panels.js';
import { type ExplainQuestion, readExplain } from './puzzles/read.js';
import { withProblem } from './puzzles/reply.js';
import { type QuestionType, route } from './question.js';

export const explain = {
  ...route(PARAMETERS.count, readExplain),

  computations: ({ problem, style }) => [{ topic: 'explain', problem, style }],

  needs: (_question, computations) => ({ topics: [computations.require('explain')] }),

  reply(question, results): ExplainReply | string {
    const { problem, style, shape } = question;
    const { result } = readResult(results, 'explain');
    if (shape !== 'picture') return withProblem(question, result);
    return drawExplanation(
      problem,
      labelsOf(problem, style),
      verdictOf(result),
      panelsOf(question, result.steps),
    );
  },
} satisfies QuestionType<ExplainQuestion>;

export const explainPicture = route(PARAMETERS.count, (given) => ({
  ...readExplain(given),
  shape: 'picture',
}));
