/**
 * Dominating placements that need no search. The fewest rooks, bishops and kings stand in known patterns, whereas a
 * search takes exponential time to prove that fewer will not do. The most pieces of any kind fill the board.
 */

import { closedPerPiece } from '../../model/capacity.js';
import { hasMovesOf, type Piece } from '../../model/piece.js';
import { ascending, type Placement } from '../../model/placement.js';
import { isUnmarked, openSquares, type Problem } from '../../model/problem.js';
import { undominatedSquares } from '../../model/rules.js';
import { colOf, rowOf, type Square, squareAt } from '../../model/square.js';
import { nthMissing, range } from '../../numbers/arithmetic.js';
import { withFixed } from '../../sets/sets.js';
import type { Solution, Solver } from '../../sets/solver.js';
import { secondsFor } from '../../work/costs.js';
import { singleUnit, type Work } from '../../work/work.js';
import { anything, behind, type Gate } from '../gate.js';
import { freeLines } from '../rooks-bishops/unmarked-rooks.js';
import { construction, MOST_PIECES } from './offers.js';

const COVERING: Gate = {
  piece: (piece) => piece !== 'mixed',
  k: anything,
  walls: anything,
  wrap: anything,
  maximal: anything,
  dominate: anything,
};

/** The test of a full board has no checkpoint, so it must take less than a second. */
const MOST_ATTACKS = 4e7;

/** The fewest pieces that dominate, the fixed ones among them. */
interface Pattern {
  readonly pieces: number;
  write(): Placement;
}

/**
 * An empty row and an empty column cross on a square that no rook attacks. So rooks dominate exactly if they fill
 * every row or every column. On an unmarked board they stand in one line, and so attack each other too.
 */
function rooks(problem: Problem): Pattern | undefined {
  const { rows, cols, fixed, blocked, maximal, dominate } = problem;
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
  return (
    squares && { pieces: fixed.length + squares.length, write: () => withFixed(fixed, ascending(squares)) }
  );
}

/** A piece wherever these rows and columns cross, unless the marks rule that out. No mark lets fewer pieces dominate. */
function lattice(problem: Problem, rows: readonly number[], cols: readonly number[]): Pattern | undefined {
  const [inRows, inCols] = [new Set(rows), new Set(cols)];
  const isFilled = (square: Square): boolean =>
    inRows.has(rowOf(problem, square)) && inCols.has(colOf(problem, square));
  if (!problem.fixed.every(isFilled) || problem.blocked.some(isFilled)) return undefined;
  return {
    pieces: rows.length * cols.length,
    write: () => rows.flatMap((row) => cols.map((col) => squareAt(problem, row, col))),
  };
}

/** A square board needs as many bishops as its side (Yaglom and Yaglom), and they fill a middle row. */
function bishops(problem: Problem): Pattern | undefined {
  const { rows, cols } = problem;
  return rows === cols ? lattice(problem, [rows >> 1], range(cols)) : undefined;
}

/** No king dominates two squares whose rows and columns are all multiples of 3, and one king for each of those is enough. */
function kings(problem: Problem): Pattern | undefined {
  const middlesOf = (lines: number): number[] =>
    range(Math.ceil(lines / 3)).map((third) => Math.min(3 * third + 1, lines - 1));
  return lattice(problem, middlesOf(problem.rows), middlesOf(problem.cols));
}

/**
 * The bishops and the kings do not attack each other, so they are also the fewest that leave no room for another. That
 * fails with blocked squares, which then need no attack.
 */
function patternOf(classic: Piece, problem: Problem): Pattern | undefined {
  const { blocked, walls, wrap, maximal, dominate } = problem;
  if (walls) return undefined;
  if (classic === 'rook') return rooks(problem);
  if (wrap || dominate === 'total' || (maximal && blocked.length > 0)) return undefined;
  return classic === 'bishop' ? bishops(problem) : kings(problem);
}

/** More pieces never leave a square undominated, so a placement can be filled up from the first open squares. */
function filledUp({ blocked, walls = [] }: Problem, placement: Placement, pieces: number): Square[] {
  const closed = withFixed(withFixed(blocked, walls), placement);
  const more = range(pieces - placement.length).map((index) => nthMissing(closed, index));
  return withFixed(placement, more);
}

function byPattern(problem: Problem): Work<Solution> | undefined {
  const { piece, k, maximal } = problem;
  // A piece with more moves dominates from the same squares, though fewer of it may do.
  const classic = ['rook', 'bishop', 'king'].find((each) =>
    k === 'min' || maximal ? piece === each : hasMovesOf(piece, each),
  );
  const pattern =
    k === 'max' || (maximal && k === 'any') || !classic ? undefined : patternOf(classic, problem);
  if (!pattern) return undefined;
  const pieces = typeof k === 'number' ? k : pattern.pieces;
  if (pieces < pattern.pieces)
    return piece === classic ? construction(problem, pieces, () => null) : undefined;
  const most = maximal ? pattern.pieces : openSquares(problem);
  if (pieces > Math.min(most, MOST_PIECES)) return undefined;
  return construction(problem, pieces, () => filledUp(problem, pattern.write(), pieces));
}

/** If any placement dominates, so does a piece on every open square. */
function fullBoard(problem: Problem): Work<Solution> | undefined {
  const { k, dominate } = problem;
  const pieces = openSquares(problem);
  const attacks = pieces * closedPerPiece(problem);
  if (!dominate || (k !== 'max' && k !== 'any') || pieces > MOST_PIECES || attacks > MOST_ATTACKS)
    return undefined;
  const label = { method: 'construction', version: '1', seconds: secondsFor({ listItem: attacks }) };
  return singleUnit(label, () => {
    const all = filledUp(problem, [], pieces);
    const placement = undominatedSquares(problem, all, 1).length === 0 ? all : null;
    return { pieces: placement && k === 'max' ? pieces : null, placement };
  });
}

export const dominatingSolver: Solver = behind(COVERING, {
  name: 'dominating patterns',
  solve: (problem) =>
    problem.dominate || problem.maximal ? (byPattern(problem) ?? fullBoard(problem)) : undefined,
});
