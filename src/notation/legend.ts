/** What the marks of a grid mean: the defaults, and what a request's `legend` says instead. */

import { NotationError } from '../errors.js';
import { lettersOf, namedPiece, type Piece, parsePiece } from '../model/piece.js';
import { kindLetters } from '../model/placement.js';
import { normalised, quote, tidy } from './text.js';

/** `open:#,blocked:.`, or in JSON `{"open": "#", "blocked": "."}`. A role may have several marks. */
export type GivenLegend = string | Readonly<Record<string, string | number>>;

export type Meaning = {
  readonly role: 'open' | 'blocked' | 'wall' | 'piece';
  readonly piece?: Piece;
  readonly colour?: number;
};

export type Legend = ReadonlyMap<string, Meaning>;

export const PRINTED = { open: '.', blocked: 'x', wall: 'W' } as const;

const DEFAULTS = { open: '._-', blocked: 'xX*#×', wall: 'Ww' } as const;
const PIECE_MARKS = 'KQRBNPkqrbnp♔♕♖♗♘♙♚♛♜♝♞♟';
const STAR_MARKS = 'Qq♕♛★☆⭐👑';
const ROLES = ['open', 'blocked', 'wall', 'piece'] as const;
const MAX_LEGEND_LENGTH = 1000;
/** A role, which may be Betza notation with a pair in it, and its marks. */
const ENTRY = /[\s,;]*((?:\([^()]*\)|[^\s:,;(])+)\s*:\s*([^\s,;]*)[\s,;]*/y;

/** `kinds` are the pieces that the request names. Those without a letter of their own take spare ones. */
export function defaultLegend(
  kinds: readonly Piece[] = [],
  hasStars = false,
  sides?: number,
): Map<string, Meaning> {
  const legend = new Map<string, Meaning>();
  for (const role of ['open', 'blocked', 'wall'] as const) {
    for (const mark of DEFAULTS[role]) legend.set(mark, { role });
  }
  for (const mark of PIECE_MARKS) legend.set(mark, { role: 'piece', piece: namedPiece(mark) });
  lettersOf(kinds).forEach((letter, kind) => {
    for (const mark of [letter, letter.toLowerCase()])
      legend.set(mark, { role: 'piece', piece: kinds[kind] });
  });
  for (const mark of hasStars ? STAR_MARKS : '') legend.set(mark, { role: 'piece', piece: 'king' });
  if (sides === 2) {
    for (const [mark, meaning] of legend)
      if (meaning.piece) legend.set(mark, { ...meaning, colour: /[a-z♚-♟]/.test(mark) ? 1 : 0 });
  } else if (sides) {
    for (const [colour, mark] of kindLetters({ piece: 'queen', sides }).entries())
      legend.set(mark, { role: 'piece', colour });
  }
  return legend;
}

/** Only the marks that it names. */
export function parseLegend(given: GivenLegend): Legend {
  if ((typeof given === 'string' ? given : JSON.stringify(given)).length > MAX_LEGEND_LENGTH)
    throw new NotationError(`A legend may have at most ${MAX_LEGEND_LENGTH} characters.`);
  const legend = new Map<string, Meaning>();
  for (const [name, marks] of typeof given === 'string'
    ? entriesOf(normalised(given))
    : Object.entries(given)) {
    const meaning = meaningOf(name);
    const listed = normalised(String(marks)).replace(/[\s,;"]/g, '');
    if (listed === '') {
      throw new NotationError(
        `${quote(name)} has no mark. In a URL, write # as %23 and + as %2B. A space, comma or quote cannot be a mark.`,
      );
    }
    for (const mark of listed) {
      const earlier = legend.get(mark) ?? meaning;
      if (
        earlier.role !== meaning.role ||
        earlier.piece !== meaning.piece ||
        earlier.colour !== meaning.colour
      )
        throw new NotationError(`${quote(mark)} is given two meanings. Keep one.`);
      legend.set(mark, meaning);
    }
  }
  return legend;
}

function entriesOf(text: string): [role: string, marks: string][] {
  const entries: [string, string][] = [];
  for (let at = 0; at < text.length || at === 0; at = ENTRY.lastIndex) {
    ENTRY.lastIndex = at;
    const entry = ENTRY.exec(text);
    if (!entry)
      throw new NotationError(`${quote(text.slice(at))} is not role:marks. Write it as in open:.o,wall:X.`);
    entries.push([entry[1], entry[2]]);
  }
  return entries;
}

function meaningOf(name: string): Meaning {
  const role = ROLES.find((each) => tidy(name) === each || tidy(name) === `${each}s`);
  if (role) return { role };
  if (/^\d$/.test(tidy(name))) return { role: 'piece', colour: Number(tidy(name)) };
  try {
    return { role: 'piece', piece: parsePiece(name) };
  } catch (error) {
    if (!(error instanceof NotationError)) throw error;
    throw new NotationError(
      `${quote(name)} is no role. The roles are ${ROLES.join(', ')}, the name of a piece, and with sides the number of a colour.`,
    );
  }
}
