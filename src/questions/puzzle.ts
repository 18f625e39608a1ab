import { drawSheet } from '../output/pictures/sheet.js';
import { isWithinLimit } from '../puzzles/request.js';
import { PARAMETERS } from '../schemas/parameters.js';
import type { PuzzleReply } from '../schemas/replies.js';
import { readResult } from './computations/results.js';
import { type PuzzleQuestion, pastLimit, readPuzzle } from './puzzles/read.js';
import { puzzleReply } from './puzzles/reply.js';
import { type QuestionType, route } from './question.js';

export const puzzle = {
  ...route(PARAMETERS.puzzle, readPuzzle),

  computations: ({ problem, clues, perRegion, seed, difficulty, limit = 1 }) => [
    { topic: 'puzzle', problem, clues, perRegion, seed, limit, difficulty },
  ],

  needs(question, computations) {
    if (!isWithinLimit(question)) throw pastLimit(question);
    return { topics: [computations.require('puzzle')] };
  },

  reply(question, results): PuzzleReply | string {
    const { method, result } = readResult(results, 'puzzle');
    if (question.shape === 'picture') return drawSheet(result, question.solutions ?? false);
    return puzzleReply(question, result[0], method);
  },
} satisfies QuestionType<PuzzleQuestion>;

export const sheet = route(PARAMETERS.sheet, (given) => ({
  ...readPuzzle(given),
  shape: 'picture',
  limit: given.limit ?? 1,
  solutions: given.solutions ?? false,
}));
