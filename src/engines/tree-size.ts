/**
 * Predicts the size of a search tree by Knuth's method. Visit a random few of its nodes, and let each stand for the
 * inverse of its chance to be visited. A sum over those then has the same mean as the sum over the whole tree.
 */

import { type Random, randomBelow } from '../numbers/random.js';

export interface SearchTree<Node> {
  /** The number of branches. */
  forksOf(node: Node): number;
  /** `undefined` for a branch that fails at once. */
  childOf(node: Node, fork: number): Node | undefined;
}

export interface Sampled<Node> {
  readonly node: Node;
  /** How many nodes of the tree it stands for. */
  readonly times: number;
}

/** One path from the root. Each node is left for good, so a child may be its parent changed in place. */
export function* randomPath<Node>(
  tree: SearchTree<Node>,
  root: Node,
  random: Random,
): Generator<Sampled<Node>> {
  for (let node: Node | undefined = root, times = 1; node !== undefined; ) {
    yield { node, times };
    const forks = tree.forksOf(node);
    times *= forks;
    node = forks > 0 ? tree.childOf(node, randomBelow(forks, random)) : undefined;
  }
}

export interface WeighedTree<Node> extends SearchTree<Node> {
  /** A guess at the work below each of its branches. Nodes with more get more of the sample. */
  promiseOf(node: Node): number;
  /** With 1 all branches of a node are drawn equally often, and with more the earlier ones more often. */
  readonly skew: number;
}

/** About `width` nodes of each level. They are drawn from all that live in the last, and so reach depths that single paths would miss. */
export function* randomLevels<Node>(
  tree: WeighedTree<Node>,
  root: Node,
  width: number,
  random: Random,
): Generator<Sampled<Node>> {
  const { skew } = tree;

  /** `share` is how many children the node is to have in the sample, on average. */
  function childrenOf({ node, times }: Sampled<Node>, share: number, draws: number): Sampled<Node>[] {
    const forks = tree.forksOf(node);
    const children: Sampled<Node>[] = [];
    const add = (fork: number, chance: number): void => {
      const child = tree.childOf(node, fork);
      if (child !== undefined) children.push({ node: child, times: times / chance });
    };
    if (share >= forks) for (let fork = 0; fork < forks; fork++) add(fork, 1);
    else
      for (let draw = 0; draw < draws; draw++) {
        const fork = Math.floor(forks * ((draw + random()) / draws) ** skew);
        add(fork, share * (((fork + 1) / forks) ** (1 / skew) - (fork / forks) ** (1 / skew)));
      }
    return children;
  }

  for (let level = [{ node: root, times: 1 }]; level.length > 0; ) {
    yield* level;
    const promise = level.map(({ node, times }) => times * tree.forksOf(node) * tree.promiseOf(node));
    const total = promise.reduce((sum, each) => sum + each, 0);
    if (!(total > 0 && total < Infinity)) break;
    let reached = random();
    level = level.flatMap((parent, i) => {
      const [before, share] = [Math.floor(reached), (width * promise[i]) / total];
      reached += share;
      return childrenOf(parent, share, Math.floor(reached) - before);
    });
  }
}
