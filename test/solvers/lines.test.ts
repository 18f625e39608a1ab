// What rooks and bishops share: both are matchings, and each method of counting those is held against the others.

import { describe, expect, test } from 'vitest';
import { maximumMatching } from '../../src/engines/matching.js';
import { makeProblem } from '../../src/model/problem.js';
import { range } from '../../src/numbers/arithmetic.js';
import { seededRandom, shuffled } from '../../src/numbers/random.js';
import { askSolver } from '../../src/planner/planner.js';
import { edgeBishops } from '../../src/specialists/rooks-bishops/edge-bishops.js';
import { planMatchings } from '../../src/specialists/rooks-bishops/graph-count.js';
import { lineMatchings } from '../../src/specialists/rooks-bishops/matching-solvers.js';
import { rookFormulas } from '../../src/specialists/rooks-bishops/rook-solvers.js';
import { narrowRooks } from '../../src/specialists/rooks-bishops/rook-table.js';
import { staircaseBishops } from '../../src/specialists/rooks-bishops/staircase-bishops.js';
import { countBySubsets } from '../../src/specialists/rooks-bishops/subset-count.js';
import { planByLefts } from '../../src/specialists/rooks-bishops/twin-count.js';
import { noCheckpoint } from '../../src/work/work.js';
import { conform } from '../support/conformance.js';
import { square } from '../support/problems.js';

const rookAndBishopSolvers = [rookFormulas, narrowRooks, edgeBishops, staircaseBishops, lineMatchings];

const graphOf = (lefts, rights, edges) => ({
  lefts,
  rights,
  left: Int32Array.from(edges, ([left]) => left),
  right: Int32Array.from(edges, ([, right]) => right),
});

const countAlongBand = (graph, least = 0) =>
  planByLefts(graph, { least, most: Infinity, isInOrder: true }).run(noCheckpoint);

const edgesWhere = (lefts, rights, isEdge) =>
  range(lefts).flatMap((left) =>
    range(rights).flatMap((right) => (isEdge(left, right) ? [[left, right]] : [])),
  );

function listMatchings(edges, size = 0, counts = []) {
  counts[size] = (counts[size] ?? 0n) + 1n;
  edges.forEach(([left, right], at) => {
    const apart = edges.slice(at + 1).filter((edge) => edge[0] !== left && edge[1] !== right);
    listMatchings(apart, size + 1, counts);
  });
  return counts;
}

describe('matchings', () => {
  test('every method agrees with a listing on seeded random graphs', () => {
    const random = seededRandom(11);
    for (let round = 0; round < 200; round++) {
      const [lefts, rights, density] = [1 + (round % 7), 1 + (round % 6), random()];
      const edges = shuffled(
        edgesWhere(lefts, rights, () => random() < density),
        random,
      );
      const graph = graphOf(lefts, rights, edges);
      const counts = listMatchings(edges);
      const onlyLast = counts.map((count, size) => (size === counts.length - 1 ? count : 0n));
      expect(countBySubsets(graph, noCheckpoint)).toEqual(counts);
      expect(countAlongBand(graph)).toEqual(counts);
      expect(countAlongBand(graph, counts.length - 1)).toEqual(onlyLast);
      expect(planMatchings(edges, false).run(noCheckpoint)).toEqual(counts);
      expect(maximumMatching(graph, noCheckpoint).edges).toHaveLength(counts.length - 1);
    }
  });

  test('sums stay exact far past 2^53', () => {
    const random = seededRandom(12);
    const edges = edgesWhere(300, 8, () => random() < 0.9);
    const counts = countBySubsets(graphOf(300, 8, edges), noCheckpoint);
    expect(counts[8]).toBeGreaterThan(2n ** 60n);
    expect(counts).toEqual(countAlongBand(graphOf(300, 8, edges)));
  });

  test('a long band has as many perfect matchings as a strip has tilings by dominoes', () => {
    const edges = edgesWhere(200, 200, (left, right) => Math.abs(left - right) <= 1);
    const [, tilings] = range(199).reduce(([shorter, longer]) => [longer, shorter + longer], [1n, 1n]);
    for (const onlyMaximum of [false, true]) {
      expect(planMatchings(edges, onlyMaximum).run(noCheckpoint)[200]).toBe(tilings);
    }
  });
});

test.each(['rook', 'bishop'])('%ss among many blocked squares agree with brute force', (piece) => {
  const random = seededRandom(13);
  const below = (bound) => Math.floor(random() * bound);
  let checked = 0;
  for (let round = 0; round < 80; round++) {
    const rows = 2 + below(6);
    const cols = round % 2 === 0 ? rows : 2 + below(8);
    const squares = shuffled(range(rows * cols), random);
    const fixed = squares.splice(0, below(3));
    const blocked = squares.slice(4 + below(20));
    const k = round % 3 === 0 ? 'max' : below(8);
    const problem = makeProblem({ piece, rows, cols, k, fixed, blocked });
    checked += rookAndBishopSolvers.flatMap((solver) => conform(solver, problem)).length;
  }
  expect(checked).toBeGreaterThan(200);
});

test.each(['rook', 'bishop'])('a large board of %ss with a tangle of holes is declined', (piece) => {
  const random = seededRandom(14);
  const problem = square(80, { piece, k: 40, blocked: range(6400).filter(() => random() < 0.5) });
  for (const need of ['count', 'indexing']) {
    expect(rookAndBishopSolvers.filter((solver) => askSolver(solver, need, problem))).toEqual([]);
  }
});
