/** What is left of a problem once its fixed pieces stand: the squares that are neither blocked nor attacked. */

import { bySquare, classicLines } from '../model/directions.js';
import type { ClassicProblem, Problem } from '../model/problem.js';
import { closedFlags } from '../model/rules.js';
import { isOnBoard, type Square, squareAt } from '../model/square.js';
import { range } from '../numbers/arithmetic.js';
import { memoise } from '../work/memoise.js';
import { type Checkpoint, noCheckpoint } from '../work/work.js';
import { isClassic } from './gate.js';

/** Planning looks at no more squares than this, beyond those that the marks account for. */
const PLANNING_SQUARES = 1200;

/** The free squares for rooks or bishops, ascending; `undefined` where there are too many to look at while planning. */
export const fewFreeSquares = memoise((problem: ClassicProblem): Float64Array | undefined => {
  const budget = PLANNING_SQUARES + problem.blocked.length + 9 * problem.fixed.length;
  return problem.rows * problem.cols <= budget
    ? unclosedSquares(problem, noCheckpoint)
    : crossings(problem, budget);
});

export const SQUARES_PER_CHECKPOINT = 2 ** 16;

/** Every free square for one kind of piece, ascending. Unless those are few, the caller has bounded the area. */
export function allFreeSquares(problem: Problem, checkpoint: Checkpoint): Float64Array {
  const hasTwoLines = isClassic(problem) && classicLines(problem.piece, problem).length === 2;
  return (hasTwoLines && fewFreeSquares(problem)) || unclosedSquares(problem, checkpoint);
}

function unclosedSquares(problem: Problem, checkpoint: Checkpoint): Float64Array {
  const isClosed = closedFlags(problem, problem.fixed, checkpoint);
  const squares = new Float64Array(isClosed.length - problem.blocked.length);
  let count = 0;
  for (let square = 0; square < isClosed.length; square++) {
    if (square % SQUARES_PER_CHECKPOINT === 0) checkpoint();
    if (!isClosed[square]) squares[count++] = square;
  }
  return squares.subarray(0, count);
}

/** The free squares are where two lines without a fixed piece cross: few, on a nearly full board of any size. */
function crossings(problem: ClassicProblem, budget: number): Float64Array | undefined {
  const { piece, rows, cols, fixed } = problem;
  const lineCounts = piece === 'bishop' ? [rows + cols - 1, rows + cols - 1] : [rows, cols];
  const [down, across] = lineCounts.map((count) => count - fixed.length);
  if (down * across > budget) return undefined;
  const [firsts, seconds] = classicLines(piece, problem).map((lineAt, i) => {
    const held = new Set(fixed.map(bySquare(problem, lineAt)));
    return down * across > 0 ? range(lineCounts[i]).filter((line) => !held.has(line)) : [];
  });
  const squares: Square[] = [];
  for (const first of firsts) {
    for (const second of seconds) {
      const row = piece === 'bishop' ? (first + second - cols + 1) / 2 : first;
      const col = piece === 'bishop' ? second - row : second;
      if (Number.isInteger(row) && isOnBoard(problem, row, col)) squares.push(squareAt(problem, row, col));
    }
  }
  const blocked = new Set(problem.blocked);
  return new Float64Array(squares.filter((square) => !blocked.has(square))).sort();
}
