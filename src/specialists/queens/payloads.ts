/**
 * A filling of a half can carry the columns of some of its queens through the join, so that the kernel counts the pairs for each
 * choice of those.
 */

import type { QueenBoard } from './board.js';

/** A filling's payload is the OR of those of its queens, of which no two may share a bit. */
export interface Payloads {
  readonly bits: number;
  /** The payload of a queen on this square. */
  of(row: number, col: number): bigint;
}

export const NO_PAYLOADS: Payloads = { bits: 0, of: () => 0n };

/** The bits that the number of a column takes. */
export function columnBits({ cols }: QueenBoard): number {
  return 32 - Math.clz32(cols - 1);
}

/** For each half, the columns of its queens in the rows given for it, the first in the lowest bits. */
export function payloadsOf(board: QueenBoard, halves: readonly (readonly number[])[]): Payloads {
  const bitsPerColumn = columnBits(board);
  return {
    bits: bitsPerColumn * Math.max(...halves.map(({ length }) => length)),
    of(row, col) {
      const place = Math.max(...halves.map((rows) => rows.indexOf(row)));
      return place < 0 ? 0n : BigInt(col) << BigInt(place * bitsPerColumn);
    },
  };
}
