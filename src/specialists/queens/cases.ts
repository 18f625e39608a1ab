/** Splits a square board into cases, so that the join can use its symmetries even where the side is odd. */

import { colOf, rowOf, type Square } from '../../model/square.js';
import { IDENTITY, mapSquare, type Symmetry } from '../../model/symmetry.js';
import { type QueenBoard, withQueen } from './board.js';
import { withoutTransposes } from './column-sets.js';
import { bandsOf } from './cut.js';

export interface Case {
  readonly board: QueenBoard;
  /** How many solutions each one on this board stands for. */
  readonly weight: number;
  /** Symmetries that map the board onto itself, and its cut onto the cut. */
  readonly group: readonly Symmetry[];
}

/**
 * Turning the board upside down must map its two halves onto each other, which needs an even number of rows without a fixed
 * queen. With an odd number, queens are therefore fixed in the middle row and the middle column first.
 *
 * In one case a queen stands where those two cross, and the board keeps all its symmetries. In the others each has a queen
 * of its own. No symmetry but the identity keeps such a pair in place, since its queens would then share a diagonal. So
 * only the first of the pair's images is counted, and it stands for as many as there are symmetries.
 */
export function casesOf(board: QueenBoard, group: readonly Symmetry[]): Case[] {
  const [top, bottom] = bandsOf(board.cols, board.fixedRows);
  if (withoutTransposes(group).length === 1 || top.length === bottom.length)
    return [{ board, weight: 1, group }];

  const side = board.cols;
  const size = { rows: side, cols: side };
  const [left, right] = bandsOf(side, board.fixedCols);
  const [middleRow, middleCol] = [bottom[0], right[0]];
  /**
   * Pairs are ordered by how far out the queen of the middle row stands. The first images then share few such squares,
   * and each of those is one case.
   */
  const orderOf = (pair: readonly Square[]): number => {
    const [inRow, inCol] = rowOf(size, pair[0]) === middleRow ? pair : pair.toReversed();
    const col = colOf(size, inRow);
    return (col - side * Math.abs(col - middleCol)) * side + rowOf(size, inCol);
  };
  const isFirst = (pair: readonly Square[]): boolean =>
    group.every((symmetry) => orderOf(pair) <= orderOf(pair.map((at) => mapSquare(symmetry, size, at))));

  const offCentre = [...left.toReversed(), ...right.slice(1)].flatMap((col): Case[] => {
    const withMiddle = withQueen(board, middleRow, col);
    const free = withMiddle.free.map((columns, row) =>
      isFirst([middleRow * side + col, row * side + middleCol]) ? columns : columns & ~(1 << middleCol),
    );
    const isPossible = free[middleRow] !== 0 && free.some((columns) => columns & (1 << middleCol));
    return isPossible ? [{ board: { ...withMiddle, free }, weight: group.length, group: [IDENTITY] }] : [];
  });
  return [{ board: withQueen(board, middleRow, middleCol), weight: 1, group }, ...offCentre];
}
