/**
 * The fewest rooks, bishops or kings that dominate a board. They stand in known patterns, whereas a search takes
 * exponential time to prove that fewer will not do.
 */

import { hasMovesOf, type Piece } from '../../model/piece.js';
import { ascending } from '../../model/placement.js';
import { isUnmarked, openSquares, type Problem } from '../../model/problem.js';
import { type Square, squareAt } from '../../model/square.js';
import { nthMissing, range } from '../../numbers/arithmetic.js';
import { withFixed } from '../../sets/sets.js';
import type { Solver } from '../../sets/solver.js';
import { anything, behind, type Gate } from '../gate.js';
import { freeLines } from '../rooks-bishops/unmarked-rooks.js';
import { construction, MOST_PIECES } from './offers.js';

const COVERING: Gate = {
  piece: (piece) => piece !== 'mixed',
  k: (k) => k !== 'max',
  wrap: anything,
  maximal: anything,
  dominate: anything,
};

/** The fewest pieces that have to be added to the fixed ones. */
interface Pattern {
  readonly added: number;
  squareOf(piece: number): Square;
}

/**
 * An empty row and an empty column cross on a square that no rook attacks. So rooks dominate exactly if they fill
 * every row or every column. On an unmarked board they stand in one line, and so attack each other too.
 */
function rooks(problem: Problem): Pattern | undefined {
  const { rows, cols, blocked, maximal, dominate } = problem;
  if (maximal || (dominate === 'total' && (!isUnmarked(problem) || Math.min(rows, cols) < 2)))
    return undefined;
  const isBlocked = new Set(blocked);
  const firstOpen = (start: Square, step: number, length: number): Square | undefined => {
    for (let at = 0; at < length; at++) if (!isBlocked.has(start + at * step)) return start + at * step;
    return undefined;
  };
  const empty = freeLines(problem);
  const [squares] = [
    empty.rows.map((row) => firstOpen(squareAt(problem, row, 0), 1, cols)),
    empty.cols.map((col) => firstOpen(col, cols, rows)),
  ]
    .filter((firsts) => firsts.every((square) => square !== undefined))
    .sort((a, b) => a.length - b.length);
  return squares && { added: squares.length, squareOf: (piece) => squares[piece] };
}

/** A square board needs as many bishops as its side (Yaglom and Yaglom), and they fill a middle row. */
function bishops(problem: Problem): Pattern | undefined {
  const { rows, cols } = problem;
  return rows === cols ? { added: cols, squareOf: (col) => squareAt(problem, rows >> 1, col) } : undefined;
}

/** No king dominates two squares whose rows and columns are all multiples of 3, and one king for each of those is enough. */
function kings(problem: Problem): Pattern {
  const { rows, cols } = problem;
  const across = Math.ceil(cols / 3);
  const middleOf = (third: number, lines: number): number => Math.min(3 * third + 1, lines - 1);
  return {
    added: Math.ceil(rows / 3) * across,
    squareOf: (king) =>
      squareAt(problem, middleOf(Math.floor(king / across), rows), middleOf(king % across, cols)),
  };
}

/** The bishops and the kings do not attack each other, so they are also the fewest that leave no room for another. */
function patternOf(classic: Piece, problem: Problem): Pattern | undefined {
  if (classic === 'rook') return rooks(problem);
  if (!isUnmarked(problem) || problem.wrap || problem.dominate === 'total') return undefined;
  return classic === 'bishop' ? bishops(problem) : kings(problem);
}

/** More pieces never leave a square undominated, so the pattern is filled up from the first open squares. */
function filledUp({ fixed, blocked }: Problem, { added, squareOf }: Pattern, pieces: number): Square[] {
  const standing = withFixed(fixed, ascending(range(added).map(squareOf)));
  const closed = withFixed(blocked, standing);
  const more = range(pieces - standing.length).map((index) => nthMissing(closed, index));
  return withFixed(standing, more);
}

export const dominatingSolver: Solver = behind(COVERING, {
  name: 'dominating patterns',
  solve(problem) {
    const { piece, k, fixed, maximal, dominate } = problem;
    if (!dominate && !(maximal && k === 'min')) return undefined;
    // A piece with more moves dominates from the same squares, though fewer of it may do.
    const classic = ['rook', 'bishop', 'king'].find((each) =>
      k === 'min' ? piece === each : hasMovesOf(piece, each),
    );
    const pattern = classic && patternOf(classic, problem);
    if (!pattern) return undefined;
    const fewest = fixed.length + pattern.added;
    const pieces = typeof k === 'number' ? k : fewest;
    if (pieces < fewest) return piece === classic ? construction(problem, pieces, () => null) : undefined;
    if (pieces > Math.min(openSquares(problem), MOST_PIECES)) return undefined;
    return construction(problem, pieces, () => filledUp(problem, pattern, pieces));
  },
});
