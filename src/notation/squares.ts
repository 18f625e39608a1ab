/** Squares, and pieces on squares, as people write them. */

import { NotationError, OffBoardError } from '../errors.js';
import { type Piece, parsePiece } from '../model/piece.js';
import { colOf, isOnBoard, rowOf, type Size, type Square, squareAt } from '../model/square.js';
import { quote, tidy } from './text.js';

/** How a request writes things, so that its reply can do the same. Each field is absent at its default. */
export interface Style {
  /** Rows and columns count from 1. */
  readonly origin?: 1;
  /** `d8` or `(0,3)`, in place of `0:3`. */
  readonly squares?: 'name' | 'pair';
  /** The label of each region. */
  readonly labels?: readonly string[];
  /** The label of squares in no region, in place of `#`. */
  readonly hole?: string;
}

/** `0:3`, `(0,3)`, `d8` or `[0, 3]`; with its piece, `Q@d8` or `[0, 3, "queen"]`; with its colour, `1@d8` or `[0, 3, 1]`. */
export type GivenSquare = string | readonly (number | string)[];

/** Where no piece is named, it is the problem's. */
export interface Placed {
  readonly square: Square;
  readonly piece?: Piece;
  readonly colour?: number;
}

const FILES = 'abcdefghijklmnopqrstuvwxyz';
const NUMBERED = /^(\d+)\s*:\s*(\d+)$/;
const PAIR = /^[([]\s*(\d+)\s*[,:]\s*(\d+)\s*[)\]]$/;
const NAME = /^([a-z])(\d+)$/;

export function hasChessNames(size: Size): boolean {
  return size.cols <= FILES.length;
}

export function parseSquare(size: Size, given: GivenSquare, { origin }: Style = {}): Square {
  const first = origin ?? 0;
  const [row, col] = typeof given === 'string' ? parseCoordinates(size, given, first) : pairOf(given);
  if (isOnBoard(size, row - first, col - first)) return squareAt(size, row - first, col - first);
  const isNamed = formOf(given) === 'name';
  const corners = isNamed ? [(size.rows - 1) * size.cols, size.cols - 1] : [0, size.rows * size.cols - 1];
  const [from, to] = corners.map((at) => printSquare(size, at, { origin, squares: formOf(given) }));
  const countsFromOne = !origin && !isNamed && isOnBoard(size, row - 1, col - 1);
  throw new OffBoardError(
    `${quote(given)} is off the ${size.rows}×${size.cols} board, whose squares run from ${from} to ${to}.` +
      (countsFromOne ? ' To count from 1, set origin=1.' : ''),
  );
}

function pairOf(given: readonly (number | string)[]): readonly number[] {
  if (given.length === 2 && given.every(Number.isInteger)) return given as readonly number[];
  throw new NotationError(`${quote(given)} is not a square. Write [row, col], as in [0, 3].`);
}

function parseCoordinates(size: Size, text: string, first: number): readonly number[] {
  const word = tidy(text);
  const pair = NUMBERED.exec(word) ?? PAIR.exec(word);
  if (pair) return [Number(pair[1]), Number(pair[2])];
  const name = NAME.exec(word);
  if (!name)
    throw new NotationError(`${quote(text)} is not a square. Write row:col, as in 0:3, or a name, as in d8.`);
  if (!hasChessNames(size)) {
    throw new NotationError(
      `Names like ${quote(text)} work on up to ${FILES.length} columns. Write row:col.`,
    );
  }
  return [size.rows - Number(name[2]) + first, FILES.indexOf(name[1]) + first];
}

export function formOf(given: GivenSquare): Style['squares'] {
  if (typeof given !== 'string') return undefined;
  const word = tidy(given).split('@').at(-1)?.trim() ?? '';
  if (NAME.test(word)) return 'name';
  return PAIR.test(word) ? 'pair' : undefined;
}

/** Reads squares that may each name a piece or a colour. */
export function parsePlaced(size: Size, list: readonly GivenSquare[], style?: Style): Placed[] {
  const known = new Map<string, Piece>();
  const pieceOf = (name: string): Piece => {
    if (!known.has(name)) known.set(name, parseNamedPiece(name));
    return known.get(name) as Piece;
  };
  return list.map((given) => {
    const [place, name] = apart(given);
    const square = parseSquare(size, place, style);
    if (name === undefined) return { square };
    return /^\d+$/.test(tidy(name))
      ? { square, colour: Number(tidy(name)) }
      : { square, piece: pieceOf(name) };
  });
}

function apart(given: GivenSquare): [place: GivenSquare, piece?: string] {
  if (typeof given !== 'string') return given.length === 3 ? [given.slice(0, 2), String(given[2])] : [given];
  const at = given.search(/[@＠]/);
  return at < 0 ? [given] : [given.slice(at + 1), given.slice(0, at)];
}

/** For a piece that is one part of a longer value: an error says which part. */
export function parseNamedPiece(name: string): Piece {
  try {
    return parsePiece(name);
  } catch (error) {
    throw error instanceof NotationError ? new NotationError(`${quote(name)}: ${error.message}`) : error;
  }
}

/** A column's label: its letter where the board has chess names, and else its number. */
export function fileName(size: Size, col: number, { origin }: Style = {}): string {
  return hasChessNames(size) ? FILES[col] : String(col + (origin ?? 0));
}

/** A row's label: its chess rank where the board has chess names, and else its number. */
export function rankName(size: Size, row: number, { origin }: Style = {}): string {
  return String(hasChessNames(size) ? size.rows - row : row + (origin ?? 0));
}

/** A square as a reply has it. */
export type Pair = [row: number, col: number];

export function pairAt(size: Size, square: Square, { origin }: Style = {}): Pair {
  return [rowOf(size, square) + (origin ?? 0), colOf(size, square) + (origin ?? 0)];
}

/** The squares of a reply's pairs. */
export function squaresAt(
  size: Size,
  pairs: readonly (readonly number[])[],
  { origin }: Style = {},
): Square[] {
  return pairs.map(([row, col]) => squareAt(size, row - (origin ?? 0), col - (origin ?? 0)));
}

export function printSquare(size: Size, square: Square, style: Style = {}): string {
  if (style.squares === 'name' && hasChessNames(size))
    return fileName(size, colOf(size, square)) + rankName(size, rowOf(size, square));
  const pair = pairAt(size, square, style);
  return style.squares === 'pair' ? `(${pair.join()})` : pair.join(':');
}

/** As hints call a square: `r1c1` is the top left. */
export function numberedName(size: Size, square: Square): string {
  return `r${rowOf(size, square) + 1}c${colOf(size, square) + 1}`;
}
