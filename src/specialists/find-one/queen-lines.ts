/** The free squares of a board as queens see them: each lies on four lines, one of each direction. */

import { maximumMatching, NONE } from '../../engines/matching.js';
import { bySquare, classicLines } from '../../model/directions.js';
import type { Size, Square } from '../../model/square.js';
import { range } from '../../numbers/arithmetic.js';
import { groupBy, type Lists } from '../../numbers/lists.js';
import type { Checkpoint } from '../../work/work.js';

export const DIRECTIONS = 4;

/** A cell is a position in the list of free squares. Only lines through some cell are numbered. */
export interface QueenLines {
  /** The lines of a direction run from `first[direction]` up to `first[direction + 1]`. */
  readonly first: readonly number[];
  /** The line of a cell in a direction is at `DIRECTIONS * cell + direction`. */
  readonly through: Int32Array;
  readonly cells: Lists;
}

export function queenLines(size: Size, squares: readonly Square[], checkpoint: Checkpoint): QueenLines {
  const through = new Int32Array(DIRECTIONS * squares.length);
  const first = [0];
  let count = 0;
  classicLines('queen', size).forEach((lineAt, direction) => {
    checkpoint();
    const lineOf = bySquare(size, lineAt);
    const numbers = new Int32Array(size.rows + size.cols).fill(NONE);
    for (let cell = 0; cell < squares.length; cell++) {
      const line = lineOf(squares[cell]);
      if (numbers[line] === NONE) numbers[line] = count++;
      through[DIRECTIONS * cell + direction] = numbers[line];
    }
    first.push(count);
  });
  const { starts, items } = groupBy(through, count);
  return { first, through, cells: { starts, items: items.map((at) => Math.floor(at / DIRECTIONS)) } };
}

/** No more queens fit than pieces that attack in only two of their directions, and those are a matching. */
export function matchingBound({ first, through }: QueenLines, checkpoint: Checkpoint): number {
  const count = first[DIRECTIONS];
  const byDirection = range(DIRECTIONS).map((direction) =>
    new Int32Array(through.length / DIRECTIONS).map((_, cell) => through[DIRECTIONS * cell + direction]),
  );
  const sizes = byDirection.flatMap((left, direction) =>
    byDirection
      .slice(direction + 1)
      .map((right) => maximumMatching({ lefts: count, rights: count, left, right }, checkpoint).edges.length),
  );
  return Math.min(...sizes);
}
