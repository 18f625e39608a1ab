import { axesOf, linesOf } from './lines.js';
import { CLASSIC_PIECES, type ClassicPiece, hasMovesOf, type Piece, slides } from './piece.js';
import { kindsOf } from './placement.js';
import { openSquares, type Problem } from './problem.js';
import type { Size } from './square.js';

/** The most pieces that fit on an unmarked board, and so a bound for every board of that size. */
export function capacity(piece: ClassicPiece, size: Size): number {
  const short = Math.min(size.rows, size.cols);
  const long = Math.max(size.rows, size.cols);
  switch (piece) {
    case 'queen':
      return short === long && (short === 2 || short === 3) ? short - 1 : short;
    case 'rook':
      return short;
    case 'bishop':
      if (short === 1) return long;
      return short + long - (short === long || (short % 2 === 0 && long % 2 === 0) ? 2 : 1);
    case 'king':
      return Math.ceil(short / 2) * Math.ceil(long / 2);
    case 'knight':
      if (short === 1) return long;
      // Two rows hold 2×2 blocks of knights with 2×2 gaps between them.
      if (short === 2) return 4 * Math.floor(long / 4) + 2 * Math.min(long % 4, 2);
      return Math.ceil((short * long) / 2);
  }
}

/**
 * Whether the problem's pieces clash wherever two of the `other` piece would, so that what bounds those bounds these
 * too.
 */
export function allMoveAs(problem: Problem, other: Piece): boolean {
  return !problem.dominate && !problem.sides && kindsOf(problem).every((piece) => hasMovesOf(piece, other));
}

/**
 * An upper bound on the pieces of a placement, or of one of its colours. A piece with all the moves of a classic one
 * fits no more often than that one.
 */
export function piecesAtMost(problem: Problem): number {
  const { walls, sides = 1 } = problem;
  const isBoundBy = (classic: Piece): boolean => !(walls && slides(classic)) && allMoveAs(problem, classic);
  const bounds = CLASSIC_PIECES.filter(isBoundBy).map((classic) => capacity(classic, problem));
  return Math.min(Math.floor(openSquares(problem) / sides), ...bounds);
}

/** An upper bound on the squares that one piece closes to others, its own included. Seeded samples depend on its value. */
export function closedPerPiece(problem: Problem): number {
  const { rows, cols, wrap } = problem;
  return axesOf(kindsOf(problem)).reduce((closed, axis) => {
    const { down, right, forwards, backwards } = axis;
    const fitting = Math.min(
      down === 0 ? Infinity : (rows - 1) / down,
      wrap || right === 0 ? Infinity : (cols - 1) / Math.abs(right),
    );
    const { period } = linesOf(problem, axis);
    const onLine = period < Infinity ? period - 1 : Math.floor(fitting);
    return closed + Math.min(2 * Math.max(...forwards, ...backwards), onLine);
  }, 1);
}
