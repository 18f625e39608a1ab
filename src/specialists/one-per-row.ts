/**
 * Counts placements with one piece in each row and at most one in each column, where pieces clash otherwise only within
 * two rows. Row by row, all that matters of the pieces so far is the set of their columns, and where the last two stand.
 */

import { rivalSquares } from '../model/attack.js';
import type { Leap } from '../model/betza.js';
import { movesAsRook, type Piece, twoWayLeapsOf } from '../model/piece.js';
import { isUnmarked, type Problem } from '../model/problem.js';
import { colOf, rowOf } from '../model/square.js';
import { binomial, bitCount, factorialBits, lowestBit } from '../numbers/arithmetic.js';
import { chineseRemainders, moduliFor } from '../numbers/moduli.js';
import type { Solver, Tally } from '../sets/solver.js';
import { additionSeconds, secondsFor } from '../work/costs.js';
import { exceeds, UNIT_MEMORY_BYTES, workWithinReach } from '../work/limit.js';
import type { Checkpoint, Work } from '../work/work.js';
import { behind, type Gate } from './gate.js';

const ONE_IN_EACH_LINE: Gate = {
  piece: (piece) => piece !== 'mixed',
  wrap: (wrap) => wrap !== 'torus',
  unique: (unique) => !unique,
  perRow: (each) => each === undefined || each === 1,
  perCol: (each) => each === undefined || each === 1,
};

/** A set of columns is a small integer. */
const MOST_COLUMNS = 30;
/** A double holds a sum of one residue for each column, with room to spare. */
const MODULUS_BITS = 45;

function fillsEveryRow({ piece, rows, cols, k, perRow, perCol }: Problem): boolean {
  return (
    k === rows && (perCol ? rows === cols : rows <= cols) && (movesAsRook(piece) || (!!perRow && !!perCol))
  );
}

/** The moves that lead to a later row and another column. No other can matter. */
function obliqueLeapsOf(piece: Piece): Leap[] {
  return twoWayLeapsOf(piece).filter(({ down, right }) => down > 0 && right !== 0);
}

/** As sets of columns: the open squares of each row, and the rivals of each square one and two rows up. */
function masksOf(problem: Problem): { open: Int32Array; above: Int32Array[] } {
  const { piece, rows, cols, fixed, blocked } = problem;
  const open = new Int32Array(rows).fill(2 ** cols - 1);
  for (const square of blocked) open[rowOf(problem, square)] &= ~(1 << colOf(problem, square));
  for (const square of fixed) open[rowOf(problem, square)] &= 1 << colOf(problem, square);
  const above = [1, 2].map((up) =>
    new Int32Array(rows * cols).map((_, square) =>
      rivalSquares(piece, problem, square)
        .filter((rival) => rowOf(problem, rival) === rowOf(problem, square) - up)
        .reduce((mask, rival) => mask | (1 << colOf(problem, rival)), 0),
    ),
  );
  return { open, above };
}

/** The next larger number with as many bits. */
function nextSet(set: number): number {
  const carried = set + (set & -set);
  return carried | ((set ^ carried) >>> (2 + lowestBit(set)));
}

/**
 * A set has a count for each place in it of the last piece and, with a `depth` of 2 rows, of the one before. The next piece
 * takes their sum over the older of those, less the few that it would clash with.
 */
function countModulo(problem: Problem, depth: number, modulus: number, checkpoint: Checkpoint): number {
  const { rows, cols } = problem;
  const { open, above } = masksOf(problem);
  const [last, oldest] = [above[0], above[depth - 1]];
  const inverse = 1 / modulus;
  const ranks = new Int32Array(2 ** cols);
  const setsOfSize = new Int32Array(cols + 1);
  for (let set = 0; set < ranks.length; set++) ranks[set] = setsOfSize[bitCount(set)]++;

  let counts = new Float64Array(cols).map((_, col) => (open[0] >> col) & 1);
  for (let row = 1; row < rows; row++) {
    const [kept, nextKept] = depth === 2 ? [row, row + 1] : [1, 1];
    const next = new Float64Array(setsOfSize[row + 1] * (row + 1) * nextKept);
    const sums = new Float64Array(kept);
    for (let rank = 0, set = 2 ** row - 1; rank < setsOfSize[row]; rank++, set = nextSet(set)) {
      if (rank % 1024 === 0) checkpoint(row / rows);
      const from = rank * kept * row;
      for (let place = 0; place < kept; place++) {
        let sum = 0;
        for (let older = 0; older < row; older++) sum += counts[from + place * row + older];
        sums[place] = sum;
      }
      for (let free = open[row] & ~set; free !== 0; free &= free - 1) {
        const bit = free & -free;
        const square = row * cols + lowestBit(bit);
        const own = bitCount(set & (bit - 1));
        const to = (ranks[set | bit] * (row + 1) + own) * nextKept;
        // The new column pushes the later ones one place up.
        for (let place = 0; place < kept; place++)
          next[to + place + (place < own || depth === 1 ? 0 : 1)] = sums[place];
        for (let rivals = oldest[square] & set; rivals !== 0; rivals &= rivals - 1) {
          const older = from + bitCount(set & ((rivals & -rivals) - 1));
          for (let place = 0; place < kept; place++)
            next[to + place + (place < own || depth === 1 ? 0 : 1)] -= counts[older + place * row];
        }
        for (let rivals = depth === 2 ? last[square] & set : 0; rivals !== 0; rivals &= rivals - 1)
          next[to + bitCount((set | bit) & ((rivals & -rivals) - 1))] = 0;
      }
    }
    for (let at = 0; at < next.length; at++) next[at] -= modulus * Math.floor(next[at] * inverse);
    counts = next;
  }
  return counts.reduce((sum, count) => (sum + count + modulus) % modulus, 0);
}

function bySets(problem: Problem): Work<Tally, number> | undefined {
  const { rows, cols } = problem;
  const depth = Math.max(0, ...obliqueLeapsOf(problem.piece).map(({ down, range }) => down * range));
  if (depth < 1 || depth > 2 || exceeds('squares', cols, MOST_COLUMNS)) return undefined;
  const layers = Array.from({ length: rows + 1 }, (_, size) => Number(binomial(cols, size)) * size ** depth);
  if (exceeds('memory', 4 * 2 ** cols + 16 * Math.max(...layers), UNIT_MEMORY_BYTES)) return undefined;
  const moduli = moduliFor(MODULUS_BITS, factorialBits(cols)) as number[];
  const entries = layers.reduce((sum, size) => sum + size);
  return {
    method: 'column-sets',
    version: '1',
    units: moduli.length,
    seconds:
      moduli.length * secondsFor({ setUp: 4 * rows * cols, typedStep: 2 ** cols + (30 / depth) * entries }),
    run: (unit, checkpoint) => countModulo(problem, depth, moduli[unit], checkpoint),
    combine: (parts) => ({
      pieces: rows,
      count: chineseRemainders(
        moduli,
        parts.map((part) => [BigInt(part)]),
      )[0],
    }),
  };
}

/** Hertzsprung's problem: the permutations in which no two neighbours differ by 1, by Riordan's recurrence. */
function byRecurrence(problem: Problem): Work<Tally> | undefined {
  const { piece, rows, cols, wrap } = problem;
  const leaps = obliqueLeapsOf(piece);
  const isKing =
    leaps.length === 2 && leaps.every(({ down, right, range }) => down * Math.abs(right) * range === 1);
  if (!isKing || rows !== cols || wrap || !isUnmarked(problem)) return undefined;
  return workWithinReach('formula', 7 * rows * additionSeconds(factorialBits(rows) / 2), (checkpoint) => {
    let terms = [1n, 1n, 0n, 0n];
    for (let n = 4n; n <= rows; n++) {
      checkpoint();
      const [a, b, c, d] = terms;
      terms = [b, c, d, (n + 1n) * d - (n - 2n) * c - (n - 5n) * b + (n - 3n) * a];
    }
    return { pieces: rows, count: terms[Math.min(rows, 3)] };
  });
}

export const onePerRowSolver: Solver = behind(ONE_IN_EACH_LINE, {
  name: 'column sets',
  count: (problem) => (fillsEveryRow(problem) ? (byRecurrence(problem) ?? bySets(problem)) : undefined),
});
