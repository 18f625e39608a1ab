/**
 * The search tree of a model. The forks of a node are the choices to branch on: each child takes one of them and
 * closes the earlier ones, so that no placement is met twice.
 */

import type { Model, Quota } from '../../model/model.js';
import { lowestBit, range } from '../../numbers/arithmetic.js';
import { memoise } from '../../work/memoise.js';
import { rivalsIn, separateCovers } from '../graph.js';
import { type Bits, bitsOf, common, drop, membersOf, sizeOf, without } from './bits.js';
import { gridOf, kindsOf, type Lines } from './shape.js';

/** A node stands for the placements that have all of `taken`, and take their other choices from `open`. */
export interface Node {
  readonly taken: readonly number[];
  readonly pieces: number;
  readonly open: Bits;
  /** The targets that no taken choice covers. */
  readonly uncovered: Bits;
  /** What each quota still lacks. */
  readonly needs: readonly number[];
}

/** A number of pieces, or `null` for any. */
export type Pieces = number | null;

/** Up to this size the lists of conflicts are shared with the other engines. Past it, only those in use are made. */
const MOST_LISTED = 256;

export class Tree {
  readonly root: Node;
  /** The quota of each kind of piece, where there are no other quotas. */
  readonly kinds?: readonly Quota[];
  readonly grid?: readonly [rows: Lines, columns: Lines];
  /** The model's quotas, or else one for each row and column of its grid. `heaviest` is the most that one choice adds. */
  readonly quotas: readonly { readonly members: Bits; readonly heaviest: number }[];
  readonly quotasOf: number[][];
  private readonly heaviest: number;
  private readonly rows: (Bits | undefined)[];
  private readonly targetRows: Bits[] = [];
  private readonly covererRows: Bits[] = [];

  constructor(readonly model: Model) {
    const { size, barred, covers, weights = [] } = model;
    this.kinds = kindsOf(model);
    this.grid = gridOf(model);
    const quotas = this.kinds ?? this.grid?.flat().map((members) => ({ members, count: 1 })) ?? model.quotas;
    this.quotasOf = range(size).map(() => []);
    this.quotas = quotas.map(({ members }, quota) => {
      let heaviest = 1;
      for (const choice of members) {
        const own = this.quotasOf[choice];
        heaviest = Math.max(heaviest, own.push(quota) - own.indexOf(quota));
      }
      return { members: bitsOf(members, size), heaviest };
    });
    this.heaviest = weights.reduce((most, weight) => Math.max(most, weight), 1);
    this.rows = new Array(size).fill(undefined);
    const all = bitsOf(range(size), size);
    const closed = [
      ...(barred ?? []),
      ...quotas.flatMap(({ members, count }) => (count === 0 ? members : [])),
    ];
    this.root = {
      taken: [],
      pieces: 0,
      open: without(all, bitsOf(closed, size)),
      uncovered: covers ? bitsOf(range(covers.targets), covers.targets) : [],
      needs: quotas.map(({ count }) => count),
    };
  }

  /** The choices that conflict with this one, and the choice itself. */
  rivals(choice: number): Bits {
    const known = this.rows[choice];
    if (known) return known;
    const { model } = this;
    const row = bitsOf(
      model.size <= MOST_LISTED ? rivalsIn(model)[choice] : model.conflicts(choice),
      model.size,
    );
    row[choice >> 5] |= 1 << choice;
    this.rows[choice] = row;
    return row;
  }

  targetsOf(choice: number): Bits {
    const covers = separateCovers(this.model);
    if (!covers) return this.rivals(choice);
    this.targetRows[choice] ??= bitsOf(covers.targetsOf(choice), covers.targets);
    return this.targetRows[choice];
  }

  coverersOf(target: number): Bits {
    const covers = separateCovers(this.model);
    if (!covers) return this.rivals(target);
    this.covererRows[target] ??= bitsOf(covers.coverersOf(target), this.model.size);
    return this.covererRows[target];
  }

  /** The node with one more choice, where only those of `open` may follow; `undefined` if that overfills a quota. */
  take(node: Node, choice: number, open: Bits = node.open): Node | undefined {
    const rivals = this.rivals(choice);
    let rest = without(open, rivals);
    const needs = node.needs.slice();
    for (const quota of this.quotasOf[choice]) {
      if (--needs[quota] < 0) return undefined;
      if (needs[quota] === 0) rest = without(rest, this.quotas[quota].members);
    }
    return {
      taken: [...node.taken, choice],
      pieces: node.pieces + (this.model.weights?.[choice] ?? 1),
      open: rest,
      uncovered: this.model.covers ? without(node.uncovered, this.targetsOf(choice)) : node.uncovered,
      needs,
    };
  }

  /** Whether the taken choices are a placement as they stand. */
  isPlacement({ pieces, needs, uncovered }: Node, size: Pieces): boolean {
    return (
      (size ?? pieces) === pieces &&
      needs.every((need) => need === 0) &&
      uncovered.every((word) => word === 0)
    );
  }

  /** Few open choices, of which every placement below the node has at least one. */
  forks(node: Node, size: Pieces): number[] {
    const left = size === null ? null : size - node.pieces;
    if (left !== null && left <= 0) return [];
    const byQuota = this.forksByQuota(node);
    if (byQuota && !this.model.covers) return membersOf(byQuota);
    const byRoom =
      byQuota ?? (left === null ? node.open : this.beyondCliques(node.open, left, this.heaviest));
    const byCover = this.model.covers && sizeOf(byRoom) > 0 ? this.forksByCover(node, left) : byRoom;
    return membersOf(sizeOf(byCover) < sizeOf(byRoom) ? byCover : byRoom);
  }

  /** One child for each choice, with the earlier choices closed. The node's own placement belongs to none of them. */
  *children(node: Node, choices: Iterable<number>): Generator<Node> {
    const open = node.open.slice();
    for (const choice of choices) {
      const child = this.take(node, choice, open);
      drop(open, choice);
      if (child) yield child;
    }
  }

  /** The child that `children` would make for `forks[fork]`. */
  child(node: Node, forks: readonly number[], fork: number): Node | undefined {
    const open = node.open.slice();
    for (let passed = 0; passed < fork; passed++) drop(open, forks[passed]);
    return this.take(node, forks[fork], open);
  }

  /** A bound on the pieces of the placements below the node. */
  mostPieces({ pieces, open }: Node): number {
    const rest = open.slice();
    let cliques = 0;
    while (this.dropClique(rest)) cliques++;
    return pieces + cliques * this.heaviest;
  }

  private forksByQuota({ open, needs }: Node): Bits | undefined {
    let [tightest, fewest] = [-1, Infinity];
    for (let quota = 0; quota < needs.length; quota++) {
      if (needs[quota] === 0) continue;
      const { members, heaviest } = this.quotas[quota];
      const size = sizeOf(open, members);
      if (size * heaviest < needs[quota]) return [];
      // Kinds are filled strongest first, as in the kernel.
      if (size < fewest) [tightest, fewest] = [quota, this.kinds ? 0 : size];
    }
    if (tightest < 0) return undefined;
    const { members, heaviest } = this.quotas[tightest];
    return this.beyondCliques(common(open, members), needs[tightest], heaviest);
  }

  /** The ways to cover the uncovered target that has the fewest; none where no choice covers its share of them. */
  private forksByCover({ open, uncovered }: Node, left: Pieces): Bits {
    let [best, fewest] = [open, Infinity];
    const targets = membersOf(uncovered);
    for (const target of targets) {
      const coverers = this.coverersOf(target);
      const ways = sizeOf(open, coverers);
      if (ways === 0) return [];
      if (ways < fewest) [best, fewest] = [coverers, ways];
    }
    const coversShare = (choice: number): boolean =>
      sizeOf(uncovered, this.targetsOf(choice)) * Number(left) >=
      targets.length * (this.model.weights?.[choice] ?? 1);
    return left === null || membersOf(open).some(coversShare) ? common(open, best) : [];
  }

  /**
   * The set less as many cliques as still fall short of `wanted` pieces. A clique holds one choice at most, so every
   * placement has a choice in what remains.
   */
  private beyondCliques(set: Bits, wanted: number, heaviest: number): Bits {
    const rest = set.slice();
    for (let cliques = 1; cliques * heaviest < wanted && this.dropClique(rest); ) cliques++;
    return rest;
  }

  /** Takes the first clique out of a set; false if the set is empty. */
  private dropClique(set: number[]): boolean {
    const shared = set.slice();
    let found = false;
    for (let word = 0; word < set.length; word++) {
      while (shared[word] !== 0) {
        const bit = lowestBit(shared[word]);
        const rivals = this.rivals(32 * word + bit);
        set[word] ^= 1 << bit;
        shared[word] ^= 1 << bit;
        for (let later = word; later < set.length; later++) shared[later] &= rivals[later];
        found = true;
      }
    }
    return found;
  }
}

export const treeOf = memoise((model: Model): Tree => new Tree(model));
