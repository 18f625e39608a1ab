/**
 * The number of matchings of each size in any bipartite graph: its rook polynomial. That of a graph is the
 * product of those of its connected components, and each gets the cheapest method that fits its shape.
 */

import { breadthFirst } from '../../engines/graph.js';
import { type Graph, leftForRight, maximumMatching, numbered } from '../../engines/matching.js';
import { type Polynomial, productOf } from '../../numbers/polynomial.js';
import { additionSeconds, secondsFor } from '../../work/costs.js';
import { noCheckpoint } from '../../work/work.js';
import type { PolynomialPlan } from './offers.js';
import { countBySubsets, subsetSeconds } from './subset-count.js';
import { planByLefts, planTwins } from './twin-count.js';

/** Sizing up the other methods takes about as long as this many steps in a map, for each edge. */
const PLANNING_STEPS = 30;

/** An edge of the graph: a square, given by the two lines that cross there. */
export type Crossing = readonly [left: number, right: number];

/** The polynomial is right up to the degree `most`. With `onlyMaximum`, only its degree and leading coefficient are. */
export function planMatchings(
  edges: readonly Crossing[],
  onlyMaximum: boolean,
  most = Infinity,
): PolynomialPlan {
  const plans = componentsOf(edges).map((component) => planComponent(component, onlyMaximum, most));
  const steps = onlyMaximum ? plans.length : 2 * plans.length * Math.min(plans.length, most);
  const joining = steps * additionSeconds(plans.length) + secondsFor({ setUp: edges.length });
  return {
    seconds: plans.reduce((sum, { seconds }) => sum + seconds, joining),
    run(checkpoint) {
      const factors = plans.map(({ run }) => run(checkpoint));
      return productOf(onlyMaximum ? factors.map(leadingTerm) : factors, checkpoint, most);
    },
  };
}

function leadingTerm(terms: Polynomial): Polynomial {
  return terms.map((term, degree) => (degree === terms.length - 1 ? term : 0n));
}

/** Each component lists its edges breadth first, which keeps paths and cycles thin for the count along a band. */
function componentsOf(edges: readonly Crossing[]): Crossing[][] {
  const onLine = [new Map<number, number[]>(), new Map<number, number[]>()];
  edges.forEach((edge, at) => {
    for (const end of [0, 1]) if (!onLine[end].get(edge[end])?.push(at)) onLine[end].set(edge[end], [at]);
  });
  // A line gives its edges only once, or one of n squares would take n² steps.
  const takeLine = (end: number, at: number): number[] => {
    const members = onLine[end].get(edges[at][end]) ?? [];
    onLine[end].delete(edges[at][end]);
    return members;
  };
  const { components } = breadthFirst(edges.length, (at) => takeLine(0, at).concat(takeLine(1, at)));
  return components.map((component) => component.map((at) => edges[at]));
}

function planComponent(edges: readonly Crossing[], onlyMaximum: boolean, most: number): PolynomialPlan {
  const graph = graphOf(edges);
  const { lefts, rights } = graph;
  if (Math.min(lefts, rights) === 1) return { seconds: 0, run: () => [1n, BigInt(edges.length)] };
  const narrow = rights <= lefts ? graph : leftForRight(graph);
  const bySubsets: PolynomialPlan = {
    seconds: subsetSeconds({ ...narrow, edges: edges.length }),
    run: (checkpoint) => countBySubsets(narrow, checkpoint),
  };
  if (bySubsets.seconds < secondsFor({ mapStep: PLANNING_STEPS * edges.length })) return bySubsets;
  const inBoardOrder = graphOf(edges.toSorted((a, b) => a[0] - b[0]));
  const least = onlyMaximum ? maximumMatching(graph, noCheckpoint).edges.length : 0;
  const bands = [graph, inBoardOrder].map((band) => planByLefts(band, { least, most, isInOrder: true }));
  return [bySubsets, planTwins(graph, most), ...bands].reduce((best, plan) =>
    plan.seconds < best.seconds ? plan : best,
  );
}

function graphOf(edges: readonly Crossing[]): Graph {
  return numbered(
    edges.map(([left]) => left),
    edges.map(([, right]) => right),
  );
}
