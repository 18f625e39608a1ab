/** A model as flat typed arrays, which the inner loops of an estimate read. */

import type { ProblemModel, Quota } from '../model/model.js';
import { kindOfChoice } from '../model/placement.js';
import type { Problem } from '../model/problem.js';
import { piecesByKind } from '../model/quotas.js';
import { range } from '../numbers/arithmetic.js';
import type { Lists } from '../numbers/lists.js';
import type { Checkpoint } from '../work/work.js';

/** The choices of one kind of piece and one weight. `k`, an army and the balance of colours treat them all alike. */
export interface Bucket {
  readonly kind: number;
  readonly weight: number;
  readonly members: number[];
}

export type CoverLists = Readonly<{ targets: number; targetsOf: Lists; coverersOf: Lists }>;

export interface FlatModel {
  readonly size: number;
  /** The weight to take in all; `Infinity` for any. */
  readonly total: number;
  readonly buckets: readonly Bucket[];
  readonly bucketOf: Uint8Array;
  /** The most weight that each kind may take. */
  readonly mostOfKind: readonly number[];
  /** Only with sides: the fixed pieces of each colour. */
  readonly fixedOfColour?: readonly number[];
  readonly barred: readonly number[];
  /** The choices that a choice closes by itself, its own included. */
  readonly closes: Lists;
  /** How many pieces each group may hold. A group is a quota on rows, columns or regions. */
  readonly capacities: Int32Array;
  /** A group is listed once for each piece that the choice puts in it. */
  readonly groupsOf: Lists;
  /** The most pieces that one choice puts in one group. */
  readonly widest: number;
  /** List `widest * group + room` has the members that just fail to fit when the group has so much room left. */
  readonly tooWide: Lists;
  readonly covers?: CoverLists;
}

/** The lists may hold tens of millions of items, so only one is ever a plain array. */
function listsOf(
  length: number,
  listAt: (index: number) => readonly number[],
  checkpoint: Checkpoint,
): Lists {
  const starts = new Int32Array(length + 1);
  let items = new Int32Array(length);
  for (let index = 0; index < length; index++) {
    checkpoint();
    const list = listAt(index);
    starts[index + 1] = starts[index] + list.length;
    if (starts[index + 1] > items.length) {
      const longer = new Int32Array(2 * starts[index + 1]);
      longer.set(items);
      items = longer;
    }
    items.set(list, starts[index]);
  }
  return { starts, items };
}

function flatGroups(
  size: number,
  groups: readonly Quota[],
  checkpoint: Checkpoint,
): Pick<FlatModel, 'capacities' | 'groupsOf' | 'widest' | 'tooWide'> {
  const groupsOf = range(size).map((): number[] => []);
  for (const [group, { members }] of groups.entries())
    for (const choice of members) groupsOf[choice].push(group);
  const widthIn = (group: number, choice: number): number =>
    groupsOf[choice].lastIndexOf(group) - groupsOf[choice].indexOf(group) + 1;
  const widest = groups.reduce(
    (most, { members }, group) => members.reduce((wide, each) => Math.max(wide, widthIn(group, each)), most),
    1,
  );
  const tooWideAt = (index: number): number[] => {
    const group = Math.floor(index / widest);
    return [...new Set(groups[group].members)].filter(
      (each) => widthIn(group, each) === (index % widest) + 1,
    );
  };
  return {
    capacities: Int32Array.from(groups, ({ count }) => count),
    groupsOf: listsOf(size, (choice) => groupsOf[choice], checkpoint),
    widest,
    tooWide: listsOf(groups.length * widest, tooWideAt, checkpoint),
  };
}

function bucketsOf(
  problem: Problem,
  { size, choices, weights }: ProblemModel,
): Pick<FlatModel, 'buckets' | 'bucketOf'> {
  const buckets: Bucket[] = [];
  const bucketOf = new Uint8Array(size);
  for (let choice = 0; choice < size; choice++) {
    const [kind, weight] = [kindOfChoice(problem, choices[choice]), weights?.[choice] ?? 1];
    const known = buckets.findIndex((bucket) => bucket.kind === kind && bucket.weight === weight);
    bucketOf[choice] = known >= 0 ? known : buckets.push({ kind, weight, members: [] }) - 1;
    buckets[bucketOf[choice]].members.push(choice);
  }
  return { buckets, bucketOf };
}

/** The model's `k` must be a number, or `any` where it has no quotas. With `hasLines` no conflicts are listed. */
export function flatModelOf(
  problem: Problem,
  model: ProblemModel,
  hasLines: boolean,
  checkpoint: Checkpoint,
): FlatModel {
  const { size, k, quotas, covers } = model;
  const fixedOfKind = piecesByKind(problem, problem.fixed);
  // The quotas on kinds come first. Buckets keep those, since a full one would close a large part of the board.
  const onKinds = problem.army || (problem.sides && k !== 'any') ? fixedOfKind.length : 0;
  const closes = listsOf(hasLines ? 0 : size, (choice) => [choice, ...model.conflicts(choice)], checkpoint);
  const targetsOf = covers && listsOf(size, covers.targetsOf, checkpoint);
  return {
    size,
    total: typeof k === 'number' ? k : Infinity,
    ...bucketsOf(problem, model),
    mostOfKind: fixedOfKind.map((_, kind) => (kind < onKinds ? quotas[kind].count : Infinity)),
    fixedOfColour: problem.sides ? fixedOfKind : undefined,
    barred: [...(model.barred ?? [])],
    closes,
    ...flatGroups(size, quotas.slice(onKinds), checkpoint),
    covers: targetsOf && {
      targets: covers.targets,
      targetsOf,
      coverersOf: covers.areConflicts ? targetsOf : listsOf(covers.targets, covers.coverersOf, checkpoint),
    },
  };
}
