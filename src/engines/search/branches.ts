/** Cuts a tree into branches that can be counted apart, and keeps one of those that are images of each other. */

import { ascending } from '../../model/placement.js';
import { modulo } from '../../numbers/arithmetic.js';
import type { Checkpoint } from '../../work/work.js';
import { separateCovers } from '../graph.js';
import { bitsOf, holds, sizeOf, without } from './bits.js';
import { fitsKernel } from './kernel.js';
import { roughCovers, roughSets } from './prediction.js';
import type { Node, Pieces, Tree } from './tree.js';

type Group = readonly (readonly number[])[];

export interface Branch {
  readonly node: Node;
  /** How many branches it stands for. */
  readonly times: number;
}

/** The count is the sum over the branches of all units, divided by `over`. */
export interface Branches {
  dealtTo(unit: number): Branch[];
  readonly over: number;
}

/** A branch with the symmetries that map its placements onto themselves. */
interface Symmetric extends Branch {
  readonly group: Group;
}

const BRANCHES_PER_UNIT = 2;
const MOST_SUBSETS = 3000;
/** A branch that keeps a symmetry is cut again while it has this share of the choices open. */
const OPEN_SHARE = 0.2;

/** How many last pieces the kernel counts in one go. Splitting a node that lacks only those would slow it down. */
function countedAtOnce(tree: Tree): number {
  return fitsKernel(tree) && !tree.model.covers && (tree.kinds?.at(-1)?.count ?? 3) >= 3 ? 3 : 2;
}

export function orbitOf(group: Group, choice: number): number[] {
  return ascending(new Set(group.map((symmetry) => symmetry[choice])));
}

/** A node for each non-attacking subset of the orbit, with the rest of the orbit closed; `undefined` if they are too many. */
function subsetsOf(tree: Tree, node: Node, orbit: readonly number[], size: Pieces): Node[] | undefined {
  const nodes = [node];
  for (const from of nodes) {
    if (nodes.length > MOST_SUBSETS) return undefined;
    if (from.pieces < (size ?? Infinity))
      nodes.push(
        ...tree.children(
          from,
          orbit.filter((choice) => holds(from.open, choice)),
        ),
      );
  }
  const closed = bitsOf(orbit, tree.model.size);
  return nodes.map((each) => ({ ...each, open: without(each.open, closed) }));
}

/** Decides a whole orbit at once, since the symmetries then map the outcomes onto each other. */
function byOrbit(tree: Tree, { node, times, group }: Symmetric, pivot: number, size: Pieces): Symmetric[] {
  const subsets = subsetsOf(tree, node, orbitOf(group, pivot), size);
  if (!subsets) return [{ node, times, group: group.filter((symmetry) => symmetry[pivot] === pivot) }];
  const seen = new Set<string>();
  return subsets.flatMap((subset) => {
    const added = subset.taken.slice(node.taken.length);
    const own = `${added}`;
    if (seen.has(own)) return [];
    const images = group.map((symmetry) => `${ascending(added.map((choice) => symmetry[choice]))}`);
    for (const image of images) seen.add(image);
    const keeping = group.filter((_, i) => images[i] === own);
    return [{ node: subset, times: (times * group.length) / keeping.length, group: keeping }];
  });
}

/**
 * The first branch. Where one orbit holds a known number of pieces, as on a torus, one of its choices is taken for
 * all. Each placement is then counted once for each of those pieces, so the sum is divided by their number.
 */
function start(tree: Tree, group: Group, size: Pieces): { first: Symmetric; over: number } {
  const { root, kinds, model } = tree;
  const [pivot] = tree.forks(root, size);
  const orbit = pivot === undefined ? [] : orbitOf(group, pivot);
  const kind = kinds?.find(({ members }) => `${members}` === `${orbit}`);
  const over = kind?.count ?? (orbit.length === model.size && !model.weights ? size : null);
  const node = over && orbit.length > 0 ? tree.take(root, pivot) : undefined;
  return node && over
    ? {
        first: { node, times: orbit.length, group: group.filter((symmetry) => symmetry[pivot] === pivot) },
        over,
      }
    : { first: { node: root, times: 1, group }, over: 1 };
}

/** If the taken choices are a placement already: a node that stands for that placement alone. */
export function endOf(tree: Tree, node: Node, size: Pieces): Node[] {
  return tree.isPlacement(node, size) ? [{ ...node, open: node.open.map(() => 0) }] : [];
}

/** The work below a node, good only for comparing nodes; 0 where nothing is open. */
export function workBelow({ model }: Tree, { open, uncovered, pieces }: Node, size: Pieces): number {
  const left = Math.max((size ?? Infinity) - pieces, 1);
  const isByCovers = separateCovers(model) && model.quotas.length === 0;
  return (
    (isByCovers
      ? roughCovers(model, sizeOf(open), sizeOf(uncovered), left)
      : roughSets(model, sizeOf(open), left)) - 1
  );
}

/** Splits the largest items until there are about `wanted`, and keeps their order. Those of size 0 stay whole. */
export function refine<Item>(
  items: Item[],
  wanted: number,
  measure: (item: Item) => number,
  split: (item: Item) => Item[],
): Item[] {
  const measured = (item: Item): { item: Item; size: number } => ({ item, size: measure(item) });
  let current = items.map(measured);
  while (current.length < wanted) {
    const largest = current.reduce((most, { size }) => Math.max(most, size), 0);
    if (largest === 0) break;
    const parts = new Map<Item, Item[]>();
    let length = current.length;
    for (const { item } of current
      .filter(({ size }) => size >= largest / 2)
      .sort((a, b) => b.size - a.size)) {
      if (length >= wanted) break;
      const made = split(item);
      parts.set(item, made);
      length += made.length - 1;
    }
    current = current.flatMap((entry) => parts.get(entry.item)?.map(measured) ?? [entry]);
  }
  return current.map(({ item }) => item);
}

export interface Cuts {
  /** About how many branches to make by symmetry, at most. */
  readonly symmetric: number;
  readonly units: number;
}

export function branchesOf(
  tree: Tree,
  group: Group,
  size: Pieces,
  cuts: Cuts,
  checkpoint: Checkpoint,
): Branches {
  const { first, over } = start(tree, group, size);
  const workToSplit = ({ node }: Branch): number =>
    (size ?? Infinity) - node.pieces > countedAtOnce(tree) ? workBelow(tree, node, size) : 0;
  const workToCut = (branch: Symmetric): number =>
    branch.group.length > 1 && sizeOf(branch.node.open) > OPEN_SHARE * tree.model.size
      ? workToSplit(branch)
      : 0;
  const splitByOrbit = (branch: Symmetric): Symmetric[] => {
    checkpoint();
    const [pivot] = tree.forks(branch.node, size);
    return pivot === undefined ? [{ ...branch, group: [] }] : byOrbit(tree, branch, pivot, size);
  };
  const splitByForks = ({ node, times }: Branch): Branch[] => {
    checkpoint();
    const parts = [...tree.children(node, tree.forks(node, size)), ...endOf(tree, node, size)];
    return parts.map((part) => ({ node: part, times }));
  };
  const apart = refine([first], cuts.symmetric, workToCut, splitByOrbit);
  const { units } = cuts;
  if (units === 1) return { over, dealtTo: () => apart };
  const sized = refine<Branch>(apart, apart.length + BRANCHES_PER_UNIT * units, workToSplit, splitByForks)
    .map((branch) => ({ branch, work: workBelow(tree, branch.node, size) }))
    .sort((a, b) => b.work - a.work);
  // A branch that is still large has too many children to store, so each unit makes its own from the forks.
  const large = sized.reduce((sum, { work }) => sum + work, 0) / (2 * units);
  const lots = sized.flatMap(({ branch }): { branch: Branch; forks?: number[] }[] => {
    if (workToSplit(branch) <= large) return [{ branch }];
    checkpoint();
    const ends = endOf(tree, branch.node, size).map((node) => ({ branch: { node, times: branch.times } }));
    return [{ branch, forks: tree.forks(branch.node, size) }, ...ends];
  });
  const dealtTo = (unit: number): Branch[] => {
    const own: Branch[] = [];
    let dealt = 0;
    for (const { branch, forks } of lots) {
      const forkCount = forks?.length ?? 1;
      for (let fork = modulo(unit - dealt, units); fork < forkCount; fork += units) {
        const node = forks ? tree.child(branch.node, forks, fork) : branch.node;
        if (node) own.push({ node, times: branch.times });
      }
      dealt += forkCount;
    }
    return own;
  };
  return { over, dealtTo };
}
