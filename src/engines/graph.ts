/** A model's conflicts as lists, and the smaller models that a part of its choices make. */

import { type Covers, coversByConflicts, listedCovers } from '../model/covers.js';
import { derivedFrom } from '../model/derived.js';
import type { Model } from '../model/model.js';
import { ascending } from '../model/placement.js';
import { range } from '../numbers/arithmetic.js';
import { memoise } from '../work/memoise.js';
import { type Checkpoint, noCheckpoint } from '../work/work.js';

/** For each choice its rivals: the choices that it conflicts with. */
export const rivalsIn = memoise(
  (model: Model, checkpoint: Checkpoint = noCheckpoint): readonly (readonly number[])[] =>
    range(model.size).map((choice) => {
      checkpoint();
      return model.conflicts(choice);
    }),
);

export interface Direction {
  /** For each choice, the number of its line. */
  readonly lineOf: Int32Array;
  /** More than the highest of those numbers. */
  readonly lines: number;
}

/** The model's `directions` as arrays. */
export const directionsIn = memoise(({ size, directions = [] }: Model): Direction[] =>
  directions.map((lineThrough) => {
    const lineOf = new Int32Array(size).map((_, choice) => lineThrough(choice));
    return { lineOf, lines: lineOf.reduce((lines, line) => Math.max(lines, line + 1), 0) };
  }),
);

/** Covers that are not the conflicts, as with `dominate`. A model that has them has no conflicts. */
export function separateCovers({ covers }: Model): Covers | undefined {
  return covers?.areConflicts ? undefined : covers;
}

/** The coverers of each target, and the targets of each choice. The model must have covers. */
export const coversIn = memoise(
  (model: Model): Readonly<Record<'coverers' | 'targets', readonly (readonly number[])[]>> => {
    const covers = separateCovers(model);
    if (covers)
      return {
        coverers: range(covers.targets).map(covers.coverersOf),
        targets: range(model.size).map(covers.targetsOf),
      };
    const withRivals = rivalsIn(model).map((rivals, choice) => [choice, ...rivals]);
    return { coverers: withRivals, targets: withRivals };
  },
);

/** Whether some target has no choice that covers it, so that there is no placement. */
export const isUncoverable = memoise(
  (model: Model): boolean =>
    separateCovers(model) !== undefined && coversIn(model).coverers.some(({ length }) => length === 0),
);

const SAMPLES = 5;

/** About how long all the lists are together, from a few of them. */
function sampledLength(size: number, listAt: (index: number) => readonly number[]): number {
  const samples = range(Math.min(SAMPLES, size)).map((i) => Math.floor(((i + 0.4) * size) / SAMPLES));
  const found = samples.reduce((sum, index) => sum + listAt(index).length, 0);
  return (found * size) / Math.max(samples.length, 1);
}

/** About how many conflicts `rivalsIn` would list. */
export const conflictsIn = memoise((model: Model): number =>
  sampledLength(model.size, (choice) => model.conflicts(choice)),
);

/** About how many edges an engine has to list: the conflicts, or else the pairs of a target and a choice that covers it. */
export const edgesIn = memoise((model: Model): number => {
  const covers = separateCovers(model);
  return covers ? sampledLength(covers.targets, covers.coverersOf) : conflictsIn(model);
});

/**
 * The model on some of its choices, which must be ascending and are numbered anew. `changes` use the old numbers.
 * Separate covers keep the `targets` that are named, or else those that the choices cover.
 */
export function partOf(
  model: Model,
  choices: readonly number[],
  changes: Partial<Pick<Model, 'k' | 'quotas' | 'barred'>> & { targets?: readonly number[] } = {},
): Model {
  const { k, quotas, covers, weights, barred } = { ...model, ...changes };
  const numbers = new Map(choices.map((choice, number) => [choice, number]));
  const renumber = (list: Iterable<number>): number[] => {
    const kept: number[] = [];
    for (const choice of list) {
      const number = numbers.get(choice);
      if (number !== undefined) kept.push(number);
    }
    return kept;
  };
  const conflicts = (number: number): number[] => renumber(rivalsIn(model)[choices[number]]);
  function partOfCovers(): Covers {
    if (covers?.areConflicts) return coversByConflicts(choices.length, conflicts);
    const { coverers, targets } = coversIn(model);
    const kept = changes.targets ?? ascending(new Set(choices.flatMap((choice) => targets[choice])));
    return listedCovers(
      choices.length,
      kept.map((target) => ascending(renumber(coverers[target]))),
    );
  }

  return {
    ...derivedFrom({ ...model, quotas }, choices.length, renumber),
    k,
    ...(covers && { covers: partOfCovers() }),

    ...(weights && { weights: choices.map((choice) => weights[choice]) }),
    ...(barred && { barred: new Set(renumber(barred)) }),
    conflicts,
  };
}

/** The same model, with its choices numbered in one of its orders. */
export function renumbered(model: Model, order: readonly number[]): Model {
  const numberOf = new Int32Array(model.size);
  for (const [number, choice] of order.entries()) numberOf[choice] = number;
  const part = partOf(model, order, { targets: range(model.covers?.targets ?? 0) });
  return {
    ...part,
    conflicts: (number) => part.conflicts(number).toSorted((a, b) => a - b),
    symmetries: () => model.symmetries().map((images) => order.map((choice) => numberOf[images[choice]])),
    orders: () => [range(model.size)],
  };
}

/** The connected components of a graph, each in the order in which a breadth-first search reaches its vertices. */
interface Forest {
  readonly components: number[][];
  /** For each vertex 0 or 1, and not that of the vertex from which it was reached. */
  readonly parityOf: Uint8Array;
}

export function breadthFirst(size: number, neighboursOf: (vertex: number) => readonly number[]): Forest {
  const components: number[][] = [];
  const isReached = new Uint8Array(size);
  const parityOf = new Uint8Array(size);
  for (let root = 0; root < size; root++) {
    if (isReached[root]) continue;
    isReached[root] = 1;
    // Small components take turns, which keeps the two parities about equally common.
    parityOf[root] = root % 2;
    const queue = [root];
    for (const vertex of queue) {
      for (const neighbour of neighboursOf(vertex)) {
        if (isReached[neighbour]) continue;
        isReached[neighbour] = 1;
        parityOf[neighbour] = 1 - parityOf[vertex];
        queue.push(neighbour);
      }
    }
    components.push(queue);
  }
  return { components, parityOf };
}

const spanningForest = memoise((model: Model): Forest => {
  const rivals = rivalsIn(model);
  return breadthFirst(model.size, (choice) => rivals[choice]);
});

/** Two ascending sets of choices with no conflict inside either; `undefined` unless the conflicts are bipartite. */
export function bipartitionOf(model: Model): number[][] | undefined {
  const { parityOf } = spanningForest(model);
  if (rivalsIn(model).some((rivals, choice) => rivals.some((rival) => parityOf[rival] === parityOf[choice])))
    return undefined;
  return [0, 1].map((parity) => range(model.size).filter((choice) => parityOf[choice] === parity));
}

/** With more conflicts than this, looking for components would make planning slow. */
const SPLIT_CONFLICTS = 150_000;

/** The choices that conflicts or shared targets connect, each set ascending; `undefined` where the model is too large to look. */
export const componentsOf = memoise((model: Model): number[][] | undefined => {
  if (model.size > 64 && model.size + edgesIn(model) > SPLIT_CONFLICTS) return undefined;
  if (separateCovers(model)) {
    const { size } = model;
    const { coverers, targets } = coversIn(model);
    const neighboursOf = (vertex: number): readonly number[] =>
      vertex < size ? targets[vertex].map((target) => size + target) : coverers[vertex - size];
    return breadthFirst(size + coverers.length, neighboursOf)
      .components.map((component) => ascending(component.filter((vertex) => vertex < size)))
      .filter(({ length }) => length > 0);
  }
  return spanningForest(model).components.map((component) => component.toSorted((a, b) => a - b));
});
