/**
 * A cursor is `offset.placement.check`: the next index, the last placement where a walk needs it, and a
 * checksum that ties both to the problem. It holds no server state and no secret.
 */

import { deflateRawSync, inflateRawSync } from 'node:zlib';
import type { Placement } from '../../model/placement.js';
import type { Problem } from '../../model/problem.js';
import { keepsTheRules } from '../../model/validity.js';
import { badInput } from '../../notation/text.js';
import { fingerprint } from '../../numbers/fingerprint.js';
import type { Position } from './listing.js';

const CURSOR = /^((\d+)(?:\.([\w-]+))?)\.([0-9a-f]{12})$/;
/** A placement past either bound is left out, and the next page walks to its offset instead. */
const MOST_PIECES = 50_000;
const LONGEST_ENCODED = 4000;
/** A gap in base 36, and its comma. */
const GAP_BYTES = 9;

export function printCursor(problem: Problem, { offset, after }: Position): string {
  const encoded = after && after.length <= MOST_PIECES ? encode(after) : undefined;
  const position = encoded && encoded.length <= LONGEST_ENCODED ? `${offset}.${encoded}` : offset;
  return `${position}.${checksum(problem, position)}`;
}

export function parseCursor(problem: Problem, cursor: string): Position {
  const [, position, offset, encoded, check] = CURSOR.exec(cursor.trim()) ?? [];
  if (position !== undefined && check === checksum(problem, position)) {
    if (encoded === undefined) return { offset };
    const after = decode(encoded);
    // Anyone can compute a checksum, and a walk trusts its starting point.
    if (after && keepsTheRules(problem, after)) return { offset, after };
  }
  badInput(
    'cursor',
    'This cursor is damaged or belongs to another problem. Send it with the parameters that gave it.',
  );
}

function checksum(problem: Problem, position: string): string {
  return fingerprint([problem, position]).slice(0, 12);
}

/** Placements near the start of the order are regular, so the gaps between their squares deflate well. */
function encode(placement: Placement): string {
  const gaps = placement.map((square, i) => `${(square - (placement[i - 1] ?? 0)).toString(36)},`);
  return deflateRawSync(gaps.join('')).toString('base64url');
}

function decode(encoded: string): Placement | undefined {
  let text: string;
  try {
    text = inflateRawSync(Buffer.from(encoded, 'base64url'), {
      maxOutputLength: MOST_PIECES * GAP_BYTES,
    }).toString();
  } catch {
    return undefined;
  }
  const gaps = text.split(',').slice(0, -1);
  if (gaps.length > MOST_PIECES || !gaps.every((gap) => /^[0-9a-z]+$/.test(gap))) return undefined;
  let square = 0;
  return gaps.map((gap) => {
    square += Number.parseInt(gap, 36);
    return square;
  });
}
