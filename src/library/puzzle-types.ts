/** What the functions about puzzles take and give. */

import type { Pair } from '../notation/squares.js';
import type { Explanation, Hint } from '../puzzles/logic/explain.js';
import type { PARAMETERS } from '../schemas/parameters.js';
import type { Item, PuzzleReply, RepeatedProblem } from '../schemas/replies.js';
import type { InputOf, ProblemInput } from './types.js';

export type PuzzleInput = InputOf<{ parameters: typeof PARAMETERS.puzzle }, 'puzzle'>;
export type HintInput = InputOf<{ parameters: typeof PARAMETERS.hint }, 'hint'>;

/** A puzzle as the maker writes it. Every function takes it as it is. */
export interface PuzzleProblem extends ProblemInput {
  /** `regions[row][col]` is the label of a square. */
  regions?: (string | string[])[];
  /** In an army, each also has the name of its piece. */
  fixed?: (Pair | [...Pair, piece: string])[];
  blocked?: Pair[];
  walls?: Pair[];
  symmetry?: RepeatedProblem['symmetry'];
}

export interface MadePuzzleReply extends Omit<PuzzleReply, 'problem' | 'solution' | 'id'> {
  id: string;
  problem: PuzzleProblem;
  /** It has `squares` unless `fields` leaves them out. */
  solution: Omit<Item, 'squares'> & { squares: Pair[] };
}

export type Hinted = RepeatedProblem & Hint;
export type Explained = RepeatedProblem & Explanation;
