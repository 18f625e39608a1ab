/**
 * The half-board join in plain TypeScript, with no quarters, splits or tables. It says what the kernel computes,
 * and the tests hold the kernel against it. The service never runs it.
 */

import { lowBits } from '../../src/specialists/queens/board.js';
import type { Band, Cut } from '../../src/specialists/queens/cut.js';

/** Queens at peace, one in each row of a band. */
interface Half {
  /** The column of each queen, in the order of the band. */
  readonly queens: readonly number[];
  /** The columns at which their diagonals meet the row at the cut. Every diagonal that joins the halves does. */
  readonly rising: number;
  readonly falling: number;
}

/** Every half on these rows that uses exactly these columns. */
function listHalves(cut: Cut, rows: Band, columns: readonly number[]): Half[] {
  const { free, cols } = cut.board;
  const [cutRow] = cut.rows[1];
  const onBoard = (col: number): number => (col >= 0 && col < cols ? 1 << col : 0);
  let halves: Half[] = [{ queens: [], rising: 0, falling: 0 }];
  for (const row of rows) {
    const fits = ({ queens }: Half, col: number): boolean =>
      (free[row] & (1 << col)) !== 0 &&
      queens.every((other, i) => other !== col && Math.abs(other - col) !== Math.abs(rows[i] - row));
    halves = halves.flatMap((half) =>
      columns
        .filter((col) => fits(half, col))
        .map((col) => ({
          queens: [...half.queens, col],
          rising: half.rising | onBoard(col + row - cutRow),
          falling: half.falling | onBoard(col - row + cutRow),
        })),
    );
  }
  return halves;
}

/** Visits every solution whose top half uses these subsets of the left and right columns. */
function forEachSolution(
  cut: Cut,
  left: number,
  right: number,
  visit: (top: Half, bottom: Half) => void,
): void {
  const members = (band: Band, subset: number): number[] => band.filter((_, i) => subset & (1 << i));
  const [leftBand, rightBand] = cut.cols;
  const tops = listHalves(cut, cut.rows[0], [...members(leftBand, left), ...members(rightBand, right)]);
  const bottoms = listHalves(cut, cut.rows[1], [...members(leftBand, ~left), ...members(rightBand, ~right)]);
  for (const top of tops) {
    for (const bottom of bottoms) {
      if (((top.rising & bottom.rising) | (top.falling & bottom.falling)) === 0) visit(top, bottom);
    }
  }
}

/** What `Joiner.count` computes for a set of weight 1. */
export function referenceCount(cut: Cut, left: number, right: number): number {
  let count = 0;
  forEachSolution(cut, left, right, () => count++);
  return count;
}

/** The same on a cut that has marks. */
export function referenceCountWithTransposes(cut: Cut, left: number, right: number): number {
  const [leftBand] = cut.cols;
  const standing = (bands: readonly Band[], ...subsets: number[]): number => {
    const ranks = subsets.map((subset, i) => Math.min(subset, lowBits(bands[i].length) - subset));
    return Math.max(...ranks) * 2 ** 16 + Math.min(...ranks);
  };
  const leftRows = ({ queens }: Half): number =>
    queens.reduce((rows, col, i) => (leftBand.includes(col) ? rows | (1 << i) : rows), 0);
  let count = 0;
  forEachSolution(cut, left, right, (top, bottom) => {
    count +=
      1 + Math.sign(standing(cut.cols, left, right) - standing(cut.rows, leftRows(top), leftRows(bottom)));
  });
  return count;
}
