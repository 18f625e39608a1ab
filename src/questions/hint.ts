import { PARAMETERS } from '../schemas/parameters.js';
import type { HintReply } from '../schemas/replies.js';
import { readResult } from './computations/results.js';
import { type HintQuestion, readHint } from './puzzles/read.js';
import { withProblem } from './puzzles/reply.js';
import { type QuestionType, route } from './question.js';

export const hint = {
  ...route(PARAMETERS.hint, readHint),

  computations: ({ problem, style, placed, crossed }) => [{ topic: 'hint', problem, style, placed, crossed }],

  needs: (_question, computations) => ({ topics: [computations.require('hint')] }),

  reply: (question, results): HintReply => withProblem(question, readResult(results, 'hint').result),
} satisfies QuestionType<HintQuestion, HintReply>;
