/**
 * Counts the matchings of a graph with few right vertices. Left vertices are added one at a time, keeping for each
 * set of right vertices the number of matchings that use exactly that set. The size of a set is the size of its
 * matchings, so one pass gives the count for every k.
 */

import type { Graph } from '../../engines/matching.js';
import { bitCount } from '../../numbers/arithmetic.js';
import { LimbFormat } from '../../numbers/limbs.js';
import { trimmed } from '../../numbers/polynomial.js';
import { secondsFor } from '../../work/costs.js';
import { exceeds, UNIT_MEMORY_BYTES } from '../../work/limit.js';
import type { Checkpoint } from '../../work/work.js';

/** A sum has one term for each right vertex, and these limbs leave room for 32 terms before a carry. */
export const LIMBS = new LimbFormat(47);

export interface GraphSize {
  readonly lefts: number;
  readonly rights: number;
  readonly edges: number;
}

/** Each left vertex takes one of its edges or none, and each right vertex likewise. */
function limbsNeeded({ lefts, rights, edges }: GraphSize): number {
  const bits = (vertices: number): number => vertices * Math.log2(1 + edges / vertices);
  return LIMBS.limbsFor(Math.min(bits(lefts), bits(rights)));
}

export function subsetSeconds(size: GraphSize): number {
  const numbers = 2 ** size.rights * limbsNeeded(size);
  if (exceeds('memory', numbers * 8, UNIT_MEMORY_BYTES / 2)) return Infinity;
  return secondsFor({ subsetEdge: numbers * (size.edges / 2 + 4 * size.lefts) });
}

export function countBySubsets(graph: Graph, checkpoint: Checkpoint): bigint[] {
  const neighbours = new Int32Array(graph.lefts);
  for (let edge = 0; edge < graph.left.length; edge++) neighbours[graph.left[edge]] |= 1 << graph.right[edge];
  const limbs = limbsNeeded({ ...graph, edges: graph.left.length });
  const ways = new Float64Array(2 ** graph.rights * limbs);
  ways[0] = 1;
  let seen = 0;
  // Few neighbours first: only subsets of the vertices seen so far need a visit.
  for (const reach of neighbours.sort((a, b) => bitCount(a) - bitCount(b))) {
    checkpoint();
    seen |= reach;
    addVertex(ways, limbs, reach, seen, checkpoint);
  }
  const totals = new Float64Array((graph.rights + 1) * limbs);
  for (let set = 0; set <= seen; set++) {
    if ((set & 0xffff) === 0) checkpoint();
    const at = bitCount(set) * limbs;
    for (let limb = 0; limb < limbs; limb++) totals[at + limb] += ways[set * limbs + limb];
    LIMBS.carry(totals, at, limbs);
  }
  return trimmed(Array.from({ length: graph.rights + 1 }, (_, k) => LIMBS.read(totals, k * limbs, limbs)));
}

/** In place, from the largest set down, so that each sum reads the smaller sets as they were. */
function addVertex(
  ways: Float64Array,
  limbs: number,
  reach: number,
  seen: number,
  checkpoint: Checkpoint,
): void {
  for (let set = seen, visited = 1; set > 0; set = (set - 1) & seen, visited++) {
    if ((visited & 0xffff) === 0) checkpoint();
    for (let limb = 0; limb < limbs; limb++) {
      let sum = 0;
      for (let rest = set & reach; rest !== 0; rest &= rest - 1) {
        sum += ways[(set ^ (rest & -rest)) * limbs + limb];
      }
      ways[set * limbs + limb] += sum;
    }
    LIMBS.carry(ways, set * limbs, limbs);
  }
}
