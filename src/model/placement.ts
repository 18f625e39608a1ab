import { lettersOf, type Piece } from './piece.js';
import type { Square } from './square.js';

/**
 * A piece on a square: `square * kinds + kind`. With one kind of piece it is just the square. With `sides`, each colour
 * is a kind.
 */
export type Choice = number;

/** The choices that are taken, ascending. */
export type Placement = readonly Choice[];

/** One kind of piece in an army, and how many of it there are. */
export interface ArmyKind {
  readonly piece: Piece;
  readonly count: number;
}

/** The part of a problem that says which kinds of piece there are. */
export interface PieceKinds {
  /** `mixed` with an army. */
  readonly piece: Piece;
  /** Two kinds or more, sorted by name. */
  readonly army?: readonly ArmyKind[];
  /** How many colours the piece comes in. Each has as many pieces as the others, and only different colours clash. */
  readonly sides?: number;
}

export function kindCount({ army, sides = 1 }: Partial<PieceKinds>): number {
  return army ? army.length : sides;
}

/** The piece of each kind. */
export function kindsOf({ piece, army, sides = 1 }: PieceKinds): Piece[] {
  return army?.map((kind) => kind.piece) ?? new Array(sides).fill(piece);
}

/**
 * The letter of each kind in a grid or a FEN. Two colours are capital and small, as in chess, and more are A, B, C and
 * so on.
 */
export function kindLetters(problem: PieceKinds): string[] {
  const { piece, sides } = problem;
  if (!sides) return lettersOf(kindsOf(problem));
  const [letter] = lettersOf([piece]);
  return sides === 2 ? [letter, letter.toLowerCase()] : [...'ABCDEFGH'.slice(0, sides)];
}

/** The pieces of a whole placement, from those of one colour. With `sides`, `k` counts only one colour. */
export function piecesInAll({ sides = 1 }: Partial<PieceKinds>, pieces: number): number {
  return sides * pieces;
}

export function choiceOf(problem: Partial<PieceKinds>, square: Square, kind: number): Choice {
  const kinds = kindCount(problem);
  return kinds > 1 ? square * kinds + kind : square;
}

export function squareOfChoice(problem: Partial<PieceKinds>, choice: Choice): Square {
  const kinds = kindCount(problem);
  return kinds > 1 ? Math.floor(choice / kinds) : choice;
}

/** An index into `kindsOf`. */
export function kindOfChoice(problem: Partial<PieceKinds>, choice: Choice): number {
  const kinds = kindCount(problem);
  return kinds > 1 ? choice % kinds : 0;
}

export function squaresOf(problem: PieceKinds, placement: Placement): readonly Square[] {
  return kindCount(problem) > 1 ? placement.map((choice) => squareOfChoice(problem, choice)) : placement;
}

/** The kind of each of `k` pieces that is not fixed; `undefined` where too many of a kind are. */
export function missingKinds(
  problem: PieceKinds & { readonly k: unknown; readonly fixed: Placement },
): number[] | undefined {
  const missing = problem.army?.map(({ count }) => count) ?? kindsOf(problem).map(() => Number(problem.k));
  for (const choice of problem.fixed) missing[kindOfChoice(problem, choice)]--;
  return missing.some((count) => count < 0)
    ? undefined
    : missing.flatMap((count, kind) => new Array(count).fill(kind));
}

/** The order of placements: at the first choice where two differ, the one that has it comes first. */
export function comparePlacements(a: Placement, b: Placement): number {
  const shared = Math.min(a.length, b.length);
  for (let i = 0; i < shared; i++) {
    if (a[i] !== b[i]) return a[i] - b[i];
  }
  return b.length - a.length;
}

export function ascending(numbers: Iterable<number>): number[] {
  return [...numbers].sort((a, b) => a - b);
}
