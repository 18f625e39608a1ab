/**
 * A maximum matching, by Hopcroft and Karp: each phase layers the left vertices by their distance from an
 * unmatched one along alternating paths, then augments along paths that go down the layers. When a phase finds
 * none, no augmenting path exists, and by Berge's lemma the matching is maximum.
 */

import { groupBy } from '../numbers/lists.js';
import type { Checkpoint } from '../work/work.js';

export const NONE = -1;

/** A bipartite graph. Edge `e` joins the left vertex `left[e]` to the right vertex `right[e]`. */
export interface Graph {
  readonly lefts: number;
  readonly rights: number;
  readonly left: Int32Array;
  readonly right: Int32Array;
}

export function leftForRight({ lefts, rights, left, right }: Graph): Graph {
  return { lefts: rights, rights: lefts, left: right, right: left };
}

/** From any names for the two ends of each edge. The left vertices, and the right ones, are numbered in order of appearance. */
export function numbered(...ends: [left: ArrayLike<number>, right: ArrayLike<number>]): Graph {
  const numbers = [new Map<number, number>(), new Map<number, number>()];
  const [left, right] = numbers.map((known, end) => {
    const vertices = new Int32Array(ends[end].length);
    for (let edge = 0; edge < vertices.length; edge++) {
      vertices[edge] = known.get(ends[end][edge]) ?? known.size;
      known.set(ends[end][edge], vertices[edge]);
    }
    return vertices;
  });
  return { lefts: numbers[0].size, rights: numbers[1].size, left, right };
}

interface Matching {
  readonly edges: Int32Array;
  /** For each left vertex, its distance along alternating paths from an unmatched one, or `NONE`. */
  readonly layer: Int32Array;
}

export function maximumMatching(graph: Graph, checkpoint: Checkpoint): Matching {
  const { lefts, left, right } = graph;
  const { starts, items } = groupBy(left, lefts);
  checkpoint();
  const across = new Int32Array(items.length);
  for (let at = 0; at < items.length; at++) across[at] = right[items[at]];
  const edgeAt = new Int32Array(lefts).fill(NONE);
  const partner = new Int32Array(graph.rights).fill(NONE);
  const layer = new Int32Array(lefts);
  const next = new Int32Array(lefts);
  const pending = new Int32Array(lefts);

  function layOut(): void {
    let end = 0;
    for (let vertex = 0; vertex < lefts; vertex++) {
      layer[vertex] = edgeAt[vertex] === NONE ? 0 : NONE;
      if (edgeAt[vertex] === NONE) pending[end++] = vertex;
    }
    for (let head = 0; head < end; head++) {
      if (head % 1024 === 0) checkpoint();
      const vertex = pending[head];
      for (let at = starts[vertex]; at < starts[vertex + 1]; at++) {
        const reached = partner[across[at]];
        if (reached === NONE || layer[reached] !== NONE) continue;
        layer[reached] = layer[vertex] + 1;
        pending[end++] = reached;
      }
    }
  }

  /** Depth first, with `pending` as the path; no edge is tried twice in a phase. */
  function augment(root: number): boolean {
    pending[0] = root;
    for (let depth = 0; depth >= 0; ) {
      const vertex = pending[depth];
      if (next[vertex] === starts[vertex + 1]) {
        depth--;
        continue;
      }
      const reached = partner[across[next[vertex]++]];
      if (reached === NONE) {
        for (; depth >= 0; depth--) match(items[next[pending[depth]] - 1]);
        return true;
      }
      if (layer[reached] === depth + 1) pending[++depth] = reached;
    }
    return false;
  }

  function match(edge: number): void {
    edgeAt[left[edge]] = edge;
    partner[right[edge]] = left[edge];
  }

  for (let grew = true; grew; ) {
    layOut();
    next.set(starts.subarray(0, lefts));
    grew = false;
    for (let vertex = 0; vertex < lefts; vertex++) {
      if (vertex % 1024 === 0) checkpoint();
      if (edgeAt[vertex] === NONE && augment(vertex)) grew = true;
    }
  }
  return { edges: edgeAt.filter((edge) => edge !== NONE).sort(), layer };
}

/** A bipartite graph of conflicts, whose left and right vertices are numbered together. */
export interface BipartiteGraph {
  /** The vertices are numbers below this, and none has more rivals than `degree`. */
  readonly size: number;
  readonly degree: number;
  readonly lefts: ArrayLike<number>;
  rivalsOf(vertex: number): readonly number[];
}

/**
 * Each vertex's mate in a maximum matching, or `NONE`; and a 1 for those that one largest independent set leaves out. By
 * König's theorem, such a set has all the vertices but one end of each matched edge.
 */
export function matesIn(
  { size, degree, lefts, rivalsOf }: BipartiteGraph,
  checkpoint: Checkpoint,
): { mates: Int32Array; isLeftOut: Uint8Array } {
  const [left, right] = [new Int32Array(degree * lefts.length), new Int32Array(degree * lefts.length)];
  let count = 0;
  for (let i = 0; i < lefts.length; i++) {
    checkpoint();
    for (const rival of rivalsOf(lefts[i])) {
      left[count] = i;
      right[count++] = rival;
    }
  }
  const { edges, layer } = maximumMatching(
    { lefts: lefts.length, rights: size, left: left.subarray(0, count), right: right.subarray(0, count) },
    checkpoint,
  );
  const mates = new Int32Array(size).fill(NONE);
  const isLeftOut = new Uint8Array(size);
  for (const edge of edges) {
    const vertex = lefts[left[edge]];
    mates[vertex] = right[edge];
    mates[right[edge]] = vertex;
    // A left vertex stays where an alternating path leads to it from an unmatched one.
    isLeftOut[layer[left[edge]] === NONE ? vertex : right[edge]] = 1;
  }
  return { mates, isLeftOut };
}
