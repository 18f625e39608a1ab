/**
 * Measures a search tree from a sample of each level, in which every node stands for many (Knuth's method).
 * Each level is drawn from all that live in the last, so the sample reaches depths that single paths would miss.
 */

import { choiceBits } from '../../numbers/arithmetic.js';
import type { Random } from '../../numbers/random.js';
import { secondsFor } from '../../work/costs.js';
import { spendOnPlanning } from '../../work/planning-effort.js';
import { membersOf, sizeOf } from './bits.js';
import type { SearchSetup } from './counter.js';
import { MOST_KERNEL_ROWS } from './kernel.js';
import type { Node, Pieces } from './tree.js';

export interface Survey {
  /** The time of the whole search. */
  seconds: number;
  placements: number;
  /** The time that the survey itself took. */
  spent: number;
}

interface Sampled {
  readonly node: Node;
  readonly forks: readonly number[];
  readonly times: number;
  /** Whether the kernel counts this node without visiting it. */
  readonly isCounted: boolean;
}

/** A node is this much dearer without conflicts, since the kernel bounds it anew after each child. */
const SEPARATE_COVERS = 4;

/** The time that a node takes outside the kernel, apart from its children. */
function secondsInScript({ tree }: SearchSetup, { open, uncovered, needs }: Node): number {
  const looks = needs.length + (tree.model.covers ? 2 * sizeOf(uncovered) : tree.grid ? 0 : sizeOf(open) / 2);
  return secondsFor({ searchNode: 1, searchWord: open.length * looks });
}

/** The time that a node takes in the kernel. `ends` says that this includes all that lies below it. */
function kernelSeconds(
  search: SearchSetup,
  node: Node,
  left: Pieces,
  forks: number,
): { seconds: number; ends?: boolean } {
  const { tree } = search;
  const open = sizeOf(node.open);
  if (tree.grid && left !== null) {
    if (left > MOST_KERNEL_ROWS) return { seconds: secondsInScript(search, node) };
    const framing = left === MOST_KERNEL_ROWS ? open * open : 0;
    return {
      seconds: secondsFor({ searchRow: forks, searchStep: framing }),
    };
  }
  if (tree.model.covers) {
    const looks = left === 1 ? 4 : 4 + sizeOf(node.uncovered) * (left === null ? 1 : 2);
    const steps =
      (12 + (looks * node.open.length) / 2) * (tree.model.covers.areConflicts ? 1 : SEPARATE_COVERS);
    return { seconds: secondsFor({ searchStep: steps }), ends: left === 1 };
  }
  const width = open <= 64 ? 1 : 1 + node.open.length / 6;
  if (left === null) return { seconds: secondsFor({ searchStep: 2 * width * forks }) };
  if (left === 3 && (!tree.kinds || node.needs.includes(3))) {
    const rivals = forks > 0 ? sizeOf(node.open, tree.rivals(membersOf(node.open)[open >> 1])) : 0;
    return { seconds: secondsFor({ searchStep: width * open * (3 + rivals / 2) }), ends: true };
  }
  if (left <= 2) return { seconds: secondsFor({ searchStep: 3 + width * forks }), ends: true };
  return { seconds: secondsFor({ searchStep: width * (open + 2 * forks) }) };
}

function subsetsOf(open: number, left: Pieces): number {
  if (left !== null && left > open) return 0;
  return 2 ** Math.min(left === null ? open : choiceBits(open, Math.min(left, open - left)), 200);
}

/** Looks at up to `width` nodes of each level. */
export function surveyOf(search: SearchSetup, size: Pieces, width: number, random: Random): Survey {
  const { tree, inKernel } = search;
  const survey = { seconds: 0, placements: 0, spent: 0 };
  // Earlier forks leave more open and have most of the work, so they are drawn more often. The cells of a row are alike.
  const skew = tree.grid ? 1 : 2;

  function visit(node: Node, times: number, isCounted: boolean): Sampled {
    if (inKernel && tree.model.covers && sizeOf(node.uncovered) === 0) {
      // The kernel counts the ways to add open choices by a formula.
      survey.placements += times * subsetsOf(sizeOf(node.open), size === null ? null : size - node.pieces);
      if (!isCounted) survey.seconds += times * secondsFor({ searchStep: 12 });
      survey.spent += secondsFor({ searchNode: 10 });
      return { node, forks: [], times, isCounted };
    }
    const forks = tree.forks(node, size);
    const inScript = secondsInScript(search, node);
    const cost =
      inKernel && !isCounted && kernelSeconds(search, node, size && size - node.pieces, forks.length);
    if (!isCounted) survey.seconds += times * (cost ? cost.seconds : inScript);
    if (tree.isPlacement(node, size)) survey.placements += times;
    survey.spent += inScript + secondsFor({ searchNode: 10, searchWord: 4 * forks.length });
    return { node, forks, times, isCounted: cost ? cost.ends === true : isCounted };
  }

  function below({ node, forks, isCounted }: Sampled, fork: number, times: number): Sampled[] {
    const child = tree.child(node, forks, fork);
    return child ? [visit(child, times, isCounted)] : [];
  }

  /** `share` is how many children the node is to have in the sample, on average. */
  function drawn(parent: Sampled, share: number, draws: number): Sampled[] {
    const { length } = parent.forks;
    if (share >= length) return parent.forks.flatMap((_, fork) => below(parent, fork, parent.times));
    const children: Sampled[] = [];
    for (let draw = 0; draw < draws; draw++) {
      const fork = Math.floor(length * ((draw + random()) / draws) ** skew);
      const chance = ((fork + 1) / length) ** (1 / skew) - (fork / length) ** (1 / skew);
      children.push(...below(parent, fork, parent.times / (share * chance)));
    }
    return children;
  }

  for (let level = [visit(tree.root, 1, false)]; level.length > 0; ) {
    const promise = level.map(({ node, forks, times }) => times * forks.length * sizeOf(node.open));
    const total = promise.reduce((sum, each) => sum + each, 0);
    if (!(total > 0 && total < Infinity)) break;
    let reached = random();
    level = level.flatMap((parent, i) => {
      const [before, share] = [Math.floor(reached), (width * promise[i]) / total];
      reached += share;
      return drawn(parent, share, Math.floor(reached) - before);
    });
  }
  // Planning is over before the compiler has brought this code up to its predicted pace.
  spendOnPlanning(2 * survey.spent);
  return survey;
}
