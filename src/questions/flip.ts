import { TooLargeError } from '../errors.js';
import { MAX_FLIP_SIDE } from '../flip/flip.js';
import { PARAMETERS } from '../schemas/parameters.js';
import type { FlipReply } from '../schemas/replies.js';
import { readResult } from './computations/results.js';
import { type Question, type QuestionType, route } from './question.js';

interface FlipQuestion extends Question {
  readonly kind: 'flip';
  readonly n: number;
  readonly moves: boolean;
}

export const flip = {
  ...route(PARAMETERS.flip, ({ n, moves = true }): FlipQuestion => {
    if (n <= MAX_FLIP_SIDE) return { kind: 'flip', n, moves };
    throw new TooLargeError(`The limit for the flip puzzle is n=${MAX_FLIP_SIDE}.`, {
      largest: { kind: 'flip', n: MAX_FLIP_SIDE, moves },
    });
  }),

  computations: ({ n }) => [{ topic: 'flip', n }],

  needs: (_question, computations) => ({ topics: [computations.require('flip')] }),

  reply(question, results): FlipReply {
    const { method, result } = readResult(results, 'flip');
    const { moves, ...bounds } = result;
    return { ...bounds, method, ...(question.moves && { moves }) };
  },

  isSettled: ({ minimum }) => minimum !== null,
} satisfies QuestionType<FlipQuestion, FlipReply>;
