/** The page's words for squares, pieces and the parts of a problem. */

import type { Piece } from '../../model/piece.js';
import { type Problem, type SymmetryName, starsOf } from '../../model/problem.js';
import { isOnBoard, type Size, type Square, squareAt } from '../../model/square.js';
import { nounFor } from '../../notation/army.js';
import { hasChessNames, printSquare } from '../../notation/squares.js';
import { listed } from '../../notation/text.js';
import { brief } from '../numbers.js';

/** By the API's name. */
export const LABELS = {
  ...{ piece: 'Other piece', army: 'Army', rows: 'Rows', n: 'Rows', cols: 'Columns', k: 'Pieces (k)' },
  ...{
    fixed: 'Fixed squares',
    blocked: 'Blocked squares',
    walls: 'Walls',
    regions: 'Regions',
    wrap: 'Edges',
  },
  ...{ stars: 'Stars', perRow: 'Per row', perCol: 'Per column', perRegion: 'Per region' },
  ...{
    unique: 'Up to symmetry',
    maximal: 'No room for more',
    symmetry: 'Symmetry',
    sides: 'Colours',
    dominate: 'Dominate',
  },
  ...{ offset: 'Go to #', cursor: 'The place in the list', seed: 'Seed', clues: 'Clues', legend: 'Legend' },
} as const;

export const SYMMETRY_WORDS: Readonly<Record<SymmetryName, string>> = {
  'half-turn': 'a half turn',
  'quarter-turn': 'a quarter turn',
  mirror: 'a left–right mirror',
  flip: 'a top–bottom flip',
  diagonal: 'a mirror in the \\ diagonal',
  antidiagonal: 'a mirror in the / diagonal',
};

/** As the board's coordinates spell it. */
export function squareName(size: Size, square: Square): string {
  return printSquare(size, square, { squares: hasChessNames(size) ? 'name' : undefined });
}

/** Some names are plain words too, and mean the parameter only in these places. */
const PARAMETER =
  /\b(?:per(?:Row|Col|Region)|cols|maximal|(?<=[Gg]ive |With )sides|(?<=give )army|(?<=with )k|rows(?= is))\b(?!=)/g;

/** A message of the API's, with the page's names for fields and squares. */
export function inOwnWords(message: string, size?: Size): string {
  const label = (name: string): string => `“${LABELS[name as keyof typeof LABELS]}”`;
  return message
    .replace(/\b(\d+):(\d+)\b/g, (pair, row, col) =>
      size && isOnBoard(size, +row, +col) ? squareName(size, squareAt(size, +row, +col)) : pair,
    )
    .replace(PARAMETER, label)
    .replace(/\b(\w+)=(?=\S)/g, (whole, name) => (Object.hasOwn(LABELS, name) ? `${label(name)} ` : whole));
}

/** The kings of Star Battle are stars to those who play it. */
export function isStarBattle(problem: Problem): boolean {
  return starsOf(problem) !== undefined;
}

export function pieceName(problem: Problem, piece: Piece, count = 1): string {
  if (isStarBattle(problem)) return count === 1 ? 'star' : 'stars';
  return nounFor(piece, count);
}

/** “8 queens”, “2 kings and 1 rook”, or where the number is not known, “the most kings”. */
export function describeForces(problem: Problem, pieces: number | null): string {
  const some = (count: number, piece: Piece): string => `${brief(count)} ${pieceName(problem, piece, count)}`;
  if (problem.army) return listed(problem.army.map(({ count, piece }) => some(count, piece)));
  const { k, piece, sides } = problem;
  const amount = { max: 'the most', min: 'the fewest' }[k as string] ?? 'any number of';
  const ofOne = pieces === null ? `${amount} ${pieceName(problem, piece, 2)}` : some(pieces, piece);
  return sides ? `${ofOne} in each of ${sides} colours` : ofOne;
}

/** “1 in each row and column”, or nothing. */
export function describeQuotas({ perRow, perCol, perRegion }: Problem): string {
  const quotas = Object.entries({ row: perRow, column: perCol, region: perRegion });
  const counts = new Set(quotas.flatMap(([, count]) => count ?? []));
  const groupsWith = (count: number): string[] =>
    quotas.filter(([, each]) => each === count).map(([name]) => name);
  return listed([...counts].map((count) => `${count} in each ${listed(groupsWith(count))}`));
}
