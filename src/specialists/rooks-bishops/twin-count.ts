/**
 * Counts matchings by adding the left vertices one at a time. Right vertices with the same neighbours still to come
 * are twins: only the number in use among them matters. The classes of twins stay few in two cases. On a Ferrers board
 * taken from the fewest neighbours up, all that have been reached are twins; a hole, or a board of bishops one column
 * longer, adds one class. On a long, thin graph taken along its length, few are reached and not yet passed.
 */

import { type Graph, leftForRight } from '../../engines/matching.js';
import { choiceBits, range } from '../../numbers/arithmetic.js';
import { groupBy } from '../../numbers/lists.js';
import { trimmed } from '../../numbers/polynomial.js';
import { secondsFor } from '../../work/costs.js';
import { exceeds, UNIT_MEMORY_BYTES } from '../../work/limit.js';
import type { Checkpoint } from '../../work/work.js';
import { OUT_OF_REACH, type PolynomialPlan } from './offers.js';

/** A class of twins among a left vertex's neighbours, and the class that they join once it has been passed. */
interface Neighbours {
  readonly twins: number;
  readonly size: number;
  readonly joins: number;
}

/** A state is a mixed-radix number. Each class that has been reached is one digit, which says how many of its vertices are matched. */
interface Digit {
  readonly twins: number;
  readonly radix: number;
}

/** What happens when one left vertex is added. */
interface Stage {
  readonly neighbours: readonly Neighbours[];
  /** The digits of a state once the vertex has been added. */
  readonly digits: readonly Digit[];
  /** A state with fewer edges than this in all, or on passed vertices, cannot grow into a matching that is wanted. */
  readonly fewest: number;
  readonly fewestPassed: number;
}

export interface TwinOptions {
  /** The counts are right from `least` edges up to `most`. */
  readonly least?: number;
  readonly most: number;
  /** Takes the left vertices as they are numbered, and not by their degrees. */
  readonly isInOrder?: boolean;
}

/** The class of the vertices with no neighbour to come. All end in it, so its digit ends as the size of the matching. */
const PASSED = 0;

/** The neighbours of each left vertex, by class. They are found from the last vertex back: each splits the classes into its neighbours and the rest. */
function neighboursOf(graph: Graph, isInOrder = false): Neighbours[][] {
  const { starts, items } = groupBy(graph.left, graph.lefts);
  const degreeOf = (vertex: number): number => starts[vertex + 1] - starts[vertex];
  const classOf = new Int32Array(graph.rights).fill(PASSED);
  let classCount = 1;
  return range(graph.lefts)
    .filter((vertex) => degreeOf(vertex) > 0)
    .sort((a, b) => (isInOrder ? b - a : degreeOf(b) - degreeOf(a)))
    .map((vertex) => {
      const classes = new Map<number, { twins: number; size: number; joins: number }>();
      for (const edge of items.subarray(starts[vertex], starts[vertex + 1])) {
        const joins = classOf[graph.right[edge]];
        const own = classes.get(joins) ?? { twins: classCount++, size: 0, joins };
        if (own.size++ === 0) classes.set(joins, own);
        classOf[graph.right[edge]] = own.twins;
      }
      return [...classes.values()];
    })
    .reverse();
}

/** `undefined` where a state would not fit in a number. */
function stagesOf(graph: Graph, { least = 0, most, isInOrder }: TwinOptions): Stage[] | undefined {
  const reached = new Map<number, number>();
  const stages: Stage[] = [];
  const all = neighboursOf(graph, isInOrder);
  for (const [done, neighbours] of all.entries()) {
    for (const { twins, size, joins } of neighbours) {
      reached.delete(twins);
      reached.set(joins, (reached.get(joins) ?? 0) + size);
    }
    const digits = [...reached].map(([twins, size]) => ({ twins, radix: Math.min(size, most) + 1 }));
    if (digits.reduce((states, { radix }) => states * radix, 1) > Number.MAX_SAFE_INTEGER) return undefined;
    const fewestPassed = least - graph.rights + (reached.get(PASSED) ?? 0);
    stages.push({ neighbours, digits, fewest: least - (all.length - done - 1), fewestPassed });
  }
  return stages;
}

type States = Map<number, bigint>;

function advance(
  states: States,
  before: readonly Digit[],
  stage: Stage,
  most: number,
  checkpoint: Checkpoint,
): States {
  const strides = new Map<number, number>();
  let stride = 1;
  for (const { twins, radix } of stage.digits) {
    strides.set(twins, stride);
    stride *= radix;
  }
  for (const { twins, joins } of stage.neighbours) strides.set(twins, strides.get(joins) as number);
  const moved = before.map(({ twins }) => strides.get(twins) as number);
  const classes = stage.neighbours.map(({ twins, size }) => ({
    size,
    digit: before.findIndex((digit) => digit.twins === twins),
    stride: strides.get(twins) as number,
  }));
  const passedStride = strides.get(PASSED);

  const next: States = new Map();
  const add = (state: number, ways: bigint): unknown => next.set(state, (next.get(state) ?? 0n) + ways);
  const used = new Int32Array(before.length);
  for (const [state, ways] of states) {
    checkpoint();
    let [rest, kept, pieces, passed] = [state, 0, 0, 0];
    for (let digit = 0; digit < before.length; digit++) {
      used[digit] = rest % before[digit].radix;
      rest = (rest - used[digit]) / before[digit].radix;
      kept += used[digit] * moved[digit];
      pieces += used[digit];
      if (moved[digit] === passedStride) passed += used[digit];
    }
    if (pieces >= stage.fewest && passed >= stage.fewestPassed) add(kept, ways);
    if (pieces === most || pieces + 1 < stage.fewest) continue;
    for (const { size, digit, stride } of classes) {
      const free = digit < 0 ? size : size - used[digit];
      if (free > 0 && passed + Number(stride === passedStride) >= stage.fewestPassed)
        add(kept + stride, free === 1 ? ways : ways * BigInt(free));
    }
  }
  return next;
}

export const STATE_BYTES = 200;
/** Along a band, as few as this share of the values of the digits may be reached together. */
const BAND_SHARE = 0.3;
/** A map of this many states has outgrown the caches, and each step in it takes twice as long. */
const SLOW_STATES = 2 ** 22;

export function planByLefts(graph: Graph, options: TwinOptions): PolynomialPlan {
  const { least, most, isInOrder } = options;
  const stages = stagesOf(graph, options);
  if (!stages) return OUT_OF_REACH;
  const bitsPerPiece = Math.log2(1 + graph.left.length / (stages.length + 1));
  const operations = { mapStep: graph.left.length / 4, bigStepBit: 0 };
  for (const [done, { neighbours, digits, fewest }] of stages.entries()) {
    const pieces = Math.min(most, done + 1);
    const values =
      Math.min((pieces + 1 - fewest) / (pieces + 1), 1) *
      Math.min(
        digits.reduce((product, { radix }) => product * Math.min(radix, pieces + 1), 1),
        2 ** choiceBits(digits.length + pieces, Math.min(pieces, digits.length)),
      );
    const fewestStates = (isInOrder ? BAND_SHARE : 1) * values;
    const bytes = fewestStates * (STATE_BYTES + (pieces * bitsPerPiece) / 4);
    if (exceeds('memory', bytes, UNIT_MEMORY_BYTES / 2)) return OUT_OF_REACH;
    // Only a count of the largest matchings is sure to have so few. Any other may reach nearly all the values.
    const states = least ? fewestStates : values;
    operations.mapStep += 10 + states * (1 + neighbours.length) * (1 + states / SLOW_STATES);
    operations.bigStepBit += 2 * states * (1 + neighbours.length) * pieces * bitsPerPiece;
  }
  return {
    seconds: secondsFor(operations),
    run(checkpoint) {
      let states: States = new Map([[0, 1n]]);
      for (const [done, stage] of stages.entries())
        states = advance(states, stages[done - 1]?.digits ?? [], stage, most, checkpoint);
      return trimmed(range(stages.length + 1).map((pieces) => states.get(pieces) ?? 0n));
    },
  };
}

/** The counts stop at `most` edges. */
export function planTwins(graph: Graph, most: number): PolynomialPlan {
  const byLefts = planByLefts(graph, { most });
  if (byLefts.seconds < secondsFor({ mapStep: 20 * graph.left.length })) return byLefts;
  const byRights = planByLefts(leftForRight(graph), { most });
  return byRights.seconds < byLefts.seconds ? byRights : byLefts;
}
