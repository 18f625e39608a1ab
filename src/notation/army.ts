/** Several kinds of piece at once: `king:2,queen:1`, the letters `KKQ`, or in JSON `{"king": 2, "queen": 1}`. */

import { NotationError, TooLargeError } from '../errors.js';
import { namedPiece, PIECE_NAMES, type Piece, pluralOf } from '../model/piece.js';
import type { ArmyKind, PieceKinds } from '../model/placement.js';
import { MAX_KINDS } from '../model/problem.js';
import { parseNamedPiece } from './squares.js';
import { quote, splitList, tidy } from './text.js';

export type GivenArmy = string | Readonly<Record<string, number | string>>;

const MAX_ARMY_LENGTH = 1000;
const MAX_ARMY_PIECES = 1_000_000;

/** One kind or more, by name. */
export function parseArmy(given: GivenArmy): ArmyKind[] {
  if ((typeof given === 'string' ? given : Object.keys(given)).length > MAX_ARMY_LENGTH) {
    throw new TooLargeError(
      `The limit for an army is ${MAX_ARMY_LENGTH} characters. Give numbers, as in king:200,queen:2.`,
    );
  }
  const members =
    typeof given === 'string'
      ? splitList(given).flatMap(parsePart)
      : Object.entries(given).map(([name, count]) => troopOf(name, count));
  if (typeof given === 'string') assertOneCase(splitList(given));
  if (members.length === 0)
    throw new NotationError('The army is empty. Write it as in king:2,queen:1, or KKQ.');
  const present = members.filter(({ count }) => count > 0);
  return mergeKinds(present.length > 0 ? present : members.slice(0, 1));
}

/** Chess writes Black's pieces in small letters, and an army has no colours. */
function assertOneCase(parts: readonly string[]): void {
  const letters = parts
    .map((part) => part.normalize('NFKC'))
    .filter((part) => /^[kqrbnp]+$/i.test(part))
    .join('');
  if (/[a-z]/.test(letters) && /[A-Z]/.test(letters)) {
    throw new NotationError(
      `${quote(letters)} has capital and small letters, but an army has no colours. For colours, give sides, as in ` +
        'piece=queen&sides=2&k=2. For pieces that all clash, write the letters in one case.',
    );
  }
}

function parsePart(part: string): ArmyKind[] {
  const colon = part.indexOf(':');
  if (colon >= 0) return [troopOf(part.slice(0, colon), part.slice(colon + 1))];
  const named = namedPiece(part);
  if (named) return [{ piece: named, count: 1 }];
  return [...part].map((letter) => {
    const piece = namedPiece(letter);
    if (piece) return { piece, count: 1 };
    throw new NotationError(
      `${quote(part)} names no piece, and its ${quote(letter)} is none of the letters K Q R B N P. ` +
        'Write each kind with its number, as in king:2,amazon:1,R4:3.',
    );
  });
}

function troopOf(name: string, count: number | string): ArmyKind {
  const piece = parseNamedPiece(name);
  const digits = tidy(String(count));
  if (/^\d+$/.test(digits)) return { piece, count: Number(digits) };
  throw new NotationError(`The number of ${quote(name)} must be a whole number from 0, not ${quote(count)}.`);
}

/** Adds up the members of each kind, and sorts them by name. */
export function mergeKinds(members: readonly ArmyKind[]): ArmyKind[] {
  const counts = new Map<Piece, number>();
  for (const { piece, count } of members) counts.set(piece, (counts.get(piece) ?? 0) + count);
  if (counts.size > MAX_KINDS)
    throw new TooLargeError(
      `The limit for an army is ${MAX_KINDS} kinds of piece, and this has ${counts.size}.`,
    );
  if (members.reduce((sum, { count }) => sum + count, 0) > MAX_ARMY_PIECES)
    throw new TooLargeError(`The limit for an army is ${MAX_ARMY_PIECES} pieces.`);
  return [...counts.keys()].sort().map((piece) => ({ piece, count: counts.get(piece) as number }));
}

/** An army of one kind is that piece. */
export function pieceKindsOf(members: readonly ArmyKind[]): PieceKinds {
  return members.length > 1 ? { piece: 'mixed', army: members } : { piece: members[0].piece };
}

export function printArmy(army: readonly ArmyKind[]): Record<Piece, number> {
  return Object.fromEntries(army.map(({ piece, count }) => [piece, count]));
}

/** What a sentence calls so many of a piece. Betza notation is no noun, so it gives "QN pieces". */
export function nounFor(piece: Piece, count: number): string {
  const noun = PIECE_NAMES.includes(piece) ? piece : piece === 'mixed' ? 'piece' : `${piece} piece`;
  return count === 1 ? noun : pluralOf(noun);
}
