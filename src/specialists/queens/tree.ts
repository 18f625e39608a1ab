/**
 * The search tree of a board. Each level makes one move in one row: a queen in some column, or no queen. A set of moves
 * has a bit for each, and taking them from the lowest bit up visits the placements in their documented order.
 */

import type { Placement } from '../../model/placement.js';
import { bitCount } from '../../numbers/arithmetic.js';
import type { QueenBoard } from './board.js';

/** The move that leaves a row empty; every other move is a column. */
const SKIP = 1 << 31;
export const COLUMNS = ~SKIP;

export interface RowTree {
  readonly board: QueenBoard;
  readonly rows: number;
  /** The number of queens in a placement. */
  readonly queens: number;
  /**
   * At `32 * row + placed`: the moves in a row, with so many queens above it, that can still end in the right number of
   * queens.
   */
  readonly moves: Int32Array;
}

/**
 * The columns of a row that the queens above it attack straight down and along each diagonal, and the number of those
 * queens.
 */
export interface RowNode {
  readonly cols: number;
  readonly rising: number;
  readonly falling: number;
  readonly placed: number;
}

export const ROOT: RowNode = { cols: 0, rising: 0, falling: 0, placed: 0 };

export function treeOf(board: QueenBoard, queens: number): RowTree {
  const rows = board.free.length;
  const moves = new Int32Array(32 * rows);
  for (let row = 0; row < rows; row++) {
    const isFixed = (board.fixedRows >>> row) & 1;
    const fixedBelow = bitCount(board.fixedRows >>> (row + 1));
    const rowsBelow = rows - row - 1;
    for (let placed = 0; placed <= row; placed++) {
      const canEnd = (soFar: number): boolean => soFar + fixedBelow <= queens && soFar + rowsBelow >= queens;
      moves[32 * row + placed] =
        (canEnd(placed + 1) ? board.free[row] : 0) | (canEnd(placed) && !isFixed ? SKIP : 0);
    }
  }
  return { board, rows, queens, moves };
}

export function movesAt(tree: RowTree, row: number, { cols, rising, falling, placed }: RowNode): number {
  return tree.moves[32 * row + placed] & ~((cols | rising | falling) & COLUMNS);
}

export function childOf({ cols, rising, falling, placed }: RowNode, move: number): RowNode {
  const queen = move & COLUMNS;
  return {
    cols: cols | queen,
    rising: (rising | queen) << 1,
    falling: (falling | queen) >>> 1,
    placed: queen === 0 ? placed : placed + 1,
  };
}

/** A path names each move by the index of its bit: a column, or 31 for an empty row. */
export type Path = ArrayLike<number>;

export function bitIndexOf(move: number): number {
  return 31 - Math.clz32(move);
}

export function pathOf({ rows, board }: RowTree, placement: Placement): Uint8Array {
  const path = new Uint8Array(rows).fill(bitIndexOf(SKIP));
  for (const square of placement) path[Math.floor(square / board.cols)] = square % board.cols;
  return path;
}

/** Visits each way to decide the first `depth` rows, in order. The path is overwritten from one visit to the next. */
export function forEachPrefix(
  tree: RowTree,
  depth: number,
  visit: (path: Uint8Array, index: number) => void,
): void {
  const path = new Uint8Array(depth);
  let index = 0;
  const descend = (row: number, node: RowNode): void => {
    if (row === depth) {
      visit(path, index++);
      return;
    }
    for (let rest = movesAt(tree, row, node); rest !== 0; rest &= rest - 1) {
      path[row] = bitIndexOf(rest & -rest);
      descend(row + 1, childOf(node, rest & -rest));
    }
  };
  descend(0, ROOT);
}
