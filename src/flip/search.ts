/** The minimum of a small board. Linear algebra gives a short sequence, and exhaustive search finds or rules out a shorter one. */
import { cached } from '../work/memoise.js';
import type { Checkpoint, Work } from '../work/work.js';
import { shortSequence } from './algebra.js';
import { type FlipAnswer, solvedBy, unreachable } from './answer.js';
import { findSequence, type SearchUnit } from './exhaustive.js';
import { allMoves } from './moves.js';
import type { Move } from './replay.js';

export const MAX_SEARCHED_SIDE = 10;

/** Every unit starts from this, so a thread works it out once. */
const smallBoard = cached((n: number) => {
  const moves = allMoves(n);
  return { moves, sequence: shortSequence(n, moves) };
});

/** A short sequence for a small board, without the search for a shorter one; null if there is none at all. */
export function quickSequence(n: number): Move[] | null {
  return smallBoard(n).sequence?.map((move) => [...move]) ?? null;
}

export function planSearch(n: number): Work<FlipAnswer, Move[] | null> {
  const units = n < MAX_SEARCHED_SIDE ? 1 : 12;
  return {
    method: 'search',
    version: units === 1 ? '2' : `2 in ${units}`,
    units,
    seconds: n < MAX_SEARCHED_SIDE ? 0.003 * 4 ** Math.max(0, n - 6) : 2,
    run: (index, checkpoint) => shorterSequence(n, { index, count: units }, checkpoint),
    combine: (parts) => {
      const found = [quickSequence(n), ...parts].filter((moves) => moves !== null);
      if (found.length === 0) return unreachable(n);
      return solvedBy(n, found.sort((a, b) => a.length - b.length)[0], true);
    },
  };
}

/**
 * Null proves that the unit holds nothing shorter than the quick sequence. Lengths go in steps of 2, since the
 * n stones of a row are each turned an odd number of times. Each length is split into units anew, the shortest first,
 * so whichever unit holds a sequence of the least length reports it.
 */
function shorterSequence(n: number, unit: SearchUnit, checkpoint: Checkpoint): Move[] | null {
  const { moves, sequence } = smallBoard(n);
  for (let limit = n; limit < (sequence?.length ?? 0); limit += 2) {
    const found = findSequence(n, moves, limit, unit, checkpoint);
    if (found !== null) return found;
  }
  return null;
}
