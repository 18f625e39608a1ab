/**
 * One placement of kings around marks, by greedy packing. It gives up where `k` lies between what it packs and its
 * bound.
 */

import { TooLargeError } from '../../errors.js';
import { fixedAreCompatible } from '../../model/rules.js';
import { withFixed } from '../../sets/sets.js';
import type { ClassicSolver } from '../../sets/solver.js';
import { secondsFor } from '../../work/costs.js';
import { MAY_GIVE_UP, singleUnit } from '../../work/work.js';
import { allFreeSquares } from '../free-squares.js';
import { packKings } from './cell-grid.js';

const MOST_SQUARES = 2 ** 22;

export const kingPackingSolver: ClassicSolver = {
  name: 'king packing',
  solve(problem) {
    const { piece, rows, cols, k, fixed } = problem;
    const tooFew = k !== 'max' && k < fixed.length;
    if (piece !== 'king' || rows * cols > MOST_SQUARES || tooFew || !fixedAreCompatible(problem))
      return undefined;
    const seconds = secondsFor({ setUp: 100, mapStep: 4 * rows * cols });
    return singleUnit({ method: 'cell-packing', version: '1', seconds, ...MAY_GIVE_UP }, (checkpoint) => {
      const { kings, most } = packKings(problem, Array.from(allFreeSquares(problem, checkpoint)), checkpoint);
      const added = k === 'max' ? most : k - fixed.length;
      const pieces = added + fixed.length;
      if (added > most) return { pieces, placement: null };
      if (added <= kings.length) return { pieces, placement: withFixed(fixed, kings.slice(0, added)) };
      const found = kings.length + fixed.length;
      throw new TooLargeError(
        `At least ${found} kings fit and at most ${most + fixed.length}, and the board is past the limit of ` +
          `the exact search that could tell. Ask for k=${found} or fewer.`,
      );
    });
  },
};
