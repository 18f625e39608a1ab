/**
 * The exact counts of a strip for each length, by its transfer matrix. That for the length 0 is taken as 0.
 *
 * Each state has a vector that counts the paths from it, by their pieces and, on a ring, by the state at which they end.
 * The vector is packed into one bigint, so that a link costs one long sum, and not many short ones.
 */

import { choiceBits, range } from '../../numbers/arithmetic.js';
import { moreTraces } from '../../numbers/recurrences.js';
import { secondsFor } from '../../work/costs.js';
import { exceeds, UNIT_MEMORY_BYTES } from '../../work/limit.js';
import { type Checkpoint, singleUnit, type Work } from '../../work/work.js';
import type { Strip } from './strip.js';
import { linkCount, mostFillings, type TransferMatrix } from './transfer-matrix.js';

export const TRANSFER_MATRIX = { method: 'transfer-matrix', version: '1' } as const;

/** So many ends of a ring's paths share a vector. More would only fall out of the caches. */
const ENDS_AT_ONCE = 16;
/** Vectors lie on the heap, two for each state, with as much again in garbage. */
const COPIES = 8;

/** An upper bound on the bits of the number of paths between two states. */
export function pathBits({ problem: { k }, width }: Strip, matrix: TransferMatrix, length: number): number {
  const byPieces = typeof k === 'number' ? choiceBits(width * length, k) + 2 : Infinity;
  return Math.ceil(Math.min(length * Math.log2(mostFillings(matrix)), byPieces)) + 2;
}

export function termsWork(strip: Strip, matrix: TransferMatrix, wanted: number): Work<bigint[]> | undefined {
  const { links, isFinal } = matrix;
  const { isRing, problem } = strip;
  const k = typeof problem.k === 'number' ? problem.k : undefined;
  const [ends, rounds] = isRing ? [ENDS_AT_ONCE, Math.ceil(links.length / ENDS_AT_ONCE)] : [1, 1];
  // The counts of a ring are traces, and the first few of those give all the others.
  const count = isRing && k === undefined ? Math.min(wanted, links.length + 1) : wanted;
  const entryBits = pathBits(strip, matrix, count);
  const vectorBits = ((k ?? 0) + 1) * ends * entryBits;
  if (exceeds('memory', (COPIES * (links.length + 2) * vectorBits) / 8, UNIT_MEMORY_BYTES)) return undefined;
  const perPiece = k === undefined ? 0 : ends * entryBits;

  const addTerms = (terms: bigint[], firstEnd: number, report: Checkpoint): void => {
    const counted = isRing
      ? range(links.length).slice(firstEnd, firstEnd + ends)
      : range(Math.min(links.length, 1));
    let vectors = isFinal.map(BigInt);
    if (isRing) for (const [end, state] of counted.entries()) vectors[state] = 1n << BigInt(end * entryBits);
    for (let length = 0; length < count; length++) {
      for (const [end, state] of counted.entries())
        terms[length] += BigInt.asUintN(
          entryBits,
          vectors[state] >> BigInt((k ?? 0) * perPiece + end * entryBits),
        );
      vectors = links.map((own) => {
        report(length / count);
        let sum = 0n;
        for (const { to, pieces, times } of own) {
          const vector = times === 1 ? vectors[to] : vectors[to] * BigInt(times);
          sum += perPiece === 0 ? vector : vector << BigInt(pieces * perPiece);
        }
        return perPiece === 0 ? sum : BigInt.asUintN(vectorBits, sum);
      });
    }
  };

  const sums = rounds * count * linkCount(matrix) * (k === undefined ? 1 : 2);
  const seconds = secondsFor({ bigStep: 2 * sums, bigStepBit: sums * vectorBits });
  return singleUnit({ ...TRANSFER_MATRIX, seconds }, (checkpoint) => {
    const terms = new Array<bigint>(count).fill(0n);
    for (let round = 0; round < rounds; round++)
      addTerms(terms, round * ends, (share = 0) => checkpoint((round + share) / rounds));
    return (count < wanted ? moreTraces(terms, wanted, () => checkpoint()) : terms).with(0, 0n);
  });
}
