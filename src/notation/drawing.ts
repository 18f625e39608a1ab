/** What a grid or a FEN shows, built mark by mark. */

import { NotationError, TooLargeError } from '../errors.js';
import { lettersOf, type Piece } from '../model/piece.js';
import { MAX_MARKS, MAX_SIDE } from '../model/problem.js';
import type { Size, Square } from '../model/square.js';
import type { Legend } from './legend.js';
import type { Placed } from './squares.js';
import { quote } from './text.js';

/** The most pieces of a placement that is checked. */
export const MAX_PLACED = 4_000_000;

export interface Marked {
  readonly pieces: Placed[];
  readonly blocked: Square[];
  readonly walls: Square[];
  /** How the first blocked square is drawn. */
  blockedMark?: string;
}

export interface Drawing extends Size, Marked {
  /** It is written in the terms of chess, so messages use names such as `d8`. */
  readonly hasNames?: boolean;
}

/** What the rest of the request says about a drawing. */
export interface Context extends Partial<Size> {
  readonly legend: Legend;
  /** The pieces that the request names, if it does. */
  readonly kinds?: readonly Piece[];
  /** The pieces are the stars of a Star Battle. */
  readonly hasStars?: boolean;
  /** The request checks a placement, so that a grid of 0 and 1 is one. */
  readonly isCheck?: boolean;
}

export function assertSides({ rows, cols }: Size): void {
  if (Math.max(rows, cols) > MAX_SIDE)
    throw new TooLargeError(`The limit for a side of the board is ${MAX_SIDE}. Ask about a smaller one.`);
}

export function assertFewMarks(marks: number): void {
  if (marks <= MAX_MARKS) return;
  throw new TooLargeError(
    `The limit is ${MAX_MARKS} fixed and blocked squares and walls together. Ask about a board with fewer.`,
  );
}

export function assertFewPlaced(pieces: number): void {
  if (pieces > MAX_PLACED) throw new TooLargeError(`The limit for a placement is ${MAX_PLACED} pieces.`);
}

/** `place` says where the mark stands, for an error. */
export function addMark(
  marked: Marked,
  square: Square,
  mark: string,
  context: Context,
  place: () => string,
): void {
  const { pieces, blocked, walls } = marked;
  const meaning = context.legend.get(mark);
  if (meaning?.role === 'open') return;
  if (!meaning || (meaning.piece && context.kinds?.includes(meaning.piece) === false))
    throw new NotationError(`${place()}: ${misfit(mark, context)}.`);
  if (meaning.role === 'piece') pieces.push({ square, piece: meaning.piece, colour: meaning.colour });
  else (meaning.role === 'wall' ? walls : blocked).push(square);
  if (meaning.role === 'blocked') marked.blockedMark ??= mark;
  assertFewMarks(blocked.length + walls.length + (context.isCheck ? 0 : pieces.length));
  assertFewPlaced(pieces.length);
}

/** Why a mark cannot stand in this drawing, and what would settle it. */
function misfit(mark: string, { legend, kinds, hasStars }: Context): string {
  const piece = legend.get(mark)?.piece;
  if (hasStars)
    return `${quote(mark)} is not a cell. Write "." for open and Q for a star, or set legend=piece:${mark}`;
  if (piece && kinds) {
    return kinds.length > 1
      ? `${quote(mark)} is a ${piece}, and the army has none`
      : `${quote(mark)} is a ${piece}, but the piece is ${kinds[0]}. Set piece=${piece} or legend=piece:${mark}, ` +
          `or write ${lettersOf(kinds)[0]}`;
  }
  if (mark === 'A' && !kinds)
    return '"A" stands for a piece that has no letter of its own. Say which, with piece or army';
  return (
    `${quote(mark)} is not a cell. Write "." for open, x for blocked, W for a wall and ` +
    `${kinds ? lettersOf(kinds).join(' or ') : 'a letter such as Q'} for a piece, or say what it means with legend`
  );
}
