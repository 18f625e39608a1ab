/**
 * Rooks on a board with no blocked squares. Fixed rooks remove their rows and columns, which leaves a smaller
 * unmarked board. On r rows and c columns, k rooks choose their rows and then their columns in order:
 * C(r, k)·c·(c−1)···(c−k+1) ways, of which the share k/(r·c) has a rook on any given square.
 */

import { backtrack, type PartialPlacement } from '../../engines/backtracking.js';
import type { Placement } from '../../model/placement.js';
import type { ClassicProblem } from '../../model/problem.js';
import { colOf, rowOf, type Size, squareAt } from '../../model/square.js';
import { EXACT } from '../../numbers/residues.js';
import type { Ranking } from '../../sets/descent.js';
import { withFixed, withoutFixed } from '../../sets/sets.js';
import type { Checkpoint } from '../../work/work.js';

export function rookCount({ rows, cols }: Size, k: number, { binomial, falling } = EXACT): bigint {
  return k < 0 || k > Math.min(rows, cols) ? 0n : binomial(rows, k) * falling(cols, k);
}

export function rookPolynomial({ rows, cols }: Size): bigint[] {
  const counts = [1n];
  for (let k = 0; k < Math.min(rows, cols); k++) {
    counts.push((counts[k] * BigInt((rows - k) * (cols - k))) / BigInt(k + 1));
  }
  return counts;
}

/** A little more than the size of `rookCount`, in bits. */
export function rookBits({ rows, cols }: Size, k: number): number {
  return k * Math.log2((rows * cols * Math.E) / Math.max(k, 1));
}

/** The size of the board that the fixed rooks leave. */
export function freeSize({ rows, cols, fixed }: ClassicProblem): Size {
  return { rows: rows - fixed.length, cols: cols - fixed.length };
}

/** The rows and the columns that hold no fixed rook, ascending. */
export function freeLines(problem: Size & Pick<ClassicProblem, 'fixed'>): { rows: number[]; cols: number[] } {
  const without = (count: number, lineOf: typeof rowOf): number[] => {
    const taken = new Set(problem.fixed.map((square) => lineOf(problem, square)));
    const free: number[] = [];
    for (let line = 0; line < count; line++) if (!taken.has(line)) free.push(line);
    return free;
  };
  return { rows: without(problem.rows, rowOf), cols: without(problem.cols, colOf) };
}

/** An index is a mixed-radix number: for each row, which of the unused columns it takes, or none. */
export function rankUnmarkedRooks(
  problem: ClassicProblem,
  pieces: number,
  count: bigint,
  checkpoint: Checkpoint,
): Ranking {
  const wanted = pieces - problem.fixed.length;

  /** `pick` returns a position in `unused`, or its length to leave the row empty. */
  function descend(pick: (row: number, unused: readonly number[], each: bigint) => number): void {
    const { rows, cols: unused } = freeLines(problem);
    let ways = count;
    for (let at = 0, missing = wanted; missing > 0; at++) {
      checkpoint();
      const each = (ways * BigInt(missing)) / BigInt((rows.length - at) * unused.length);
      const position = pick(rows[at], unused, each);
      if (position === unused.length) {
        ways -= each * BigInt(position);
      } else {
        ways = each;
        unused.splice(position, 1);
        missing--;
      }
    }
  }

  return {
    unrank(index) {
      const squares: number[] = [];
      let rest = index;
      descend((row, unused, each) => {
        const position = Math.min(Number(rest / each), unused.length);
        rest -= each * BigInt(position);
        if (position < unused.length) squares.push(squareAt(problem, row, unused[position]));
        return position;
      });
      return withFixed(problem.fixed, squares);
    },
    rank(placement) {
      const columns = new Map(placement.map((square) => [rowOf(problem, square), colOf(problem, square)]));
      let index = 0n;
      descend((row, unused, each) => {
        const col = columns.get(row);
        const position = col === undefined ? unused.length : unused.indexOf(col);
        index += each * BigInt(position);
        return position;
      });
      return index;
    },
  };
}

/** A rook that is taken back moves to a later column if it can, and those after it start again from the earliest squares. */
export function walkUnmarkedRooks(
  problem: ClassicProblem,
  pieces: number,
  last: Placement | null,
): Iterable<Placement> {
  const { fixed } = problem;
  const wanted = pieces - fixed.length;
  const { rows, cols } = freeLines(problem);
  if (wanted > Math.min(rows.length, cols.length)) return [];
  const positionOfRow = new Int32Array(problem.rows);
  for (let at = 0; at < rows.length; at++) positionOfRow[rows[at]] = at;
  const unused = new Uint8Array(problem.cols);
  for (const col of cols) unused[col] = 1;
  /** No column after this one is unused, so the search for the last unused column can start here. */
  let lastUnused = problem.cols - 1;

  function place(taken: number[], row: number, col: number): void {
    taken.push(squareAt(problem, row, col));
    unused[col] = 0;
  }

  const partial: PartialPlacement = {
    take(square) {
      unused[colOf(problem, square)] = 0;
    },
    takeBack(square) {
      const col = colOf(problem, square);
      unused[col] = 1;
      lastUnused = Math.max(lastUnused, col);
    },
    complete(taken, first) {
      let below = 0;
      if (first > 0) {
        const row = rowOf(problem, first - 1);
        const col = colOf(problem, first - 1);
        below = positionOfRow[row] + 1;
        while (unused[lastUnused] === 0) lastUnused--;
        if (col < lastUnused) place(taken, row, unused.indexOf(1, col + 1));
      }
      if (rows.length - below < wanted - taken.length) return false;
      for (let at = below, col = 0; taken.length < wanted; at++) {
        col = unused.indexOf(1, col);
        place(taken, rows[at], col);
      }
      return true;
    },
  };
  return backtrack(partial, last && withoutFixed(fixed, last), (taken) => withFixed(fixed, taken));
}
