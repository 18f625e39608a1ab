/** Predicts the time of a search, and its placements, from a sample of each level of its tree. */

import { choiceBits } from '../../numbers/arithmetic.js';
import type { Random } from '../../numbers/random.js';
import { secondsFor } from '../../work/costs.js';
import { spendOnPlanning } from '../../work/planning-effort.js';
import { randomLevels, type WeighedTree } from '../tree-size.js';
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

/** A node, with what it adds to each sum of a survey. */
interface Visit extends Readonly<Survey> {
  readonly node: Node;
  readonly forks: readonly number[];
  /** Whether the kernel counts its children without visiting them. */
  readonly areChildrenCounted: boolean;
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

/** `isCounted` says that the kernel counts the node without visiting it. */
function visit(search: SearchSetup, size: Pieces, node: Node, isCounted: boolean): Visit {
  const { tree, inKernel } = search;
  if (inKernel && tree.model.covers && sizeOf(node.uncovered) === 0) {
    // The kernel counts the ways to add open choices by a formula.
    const placements = subsetsOf(sizeOf(node.open), size === null ? null : size - node.pieces);
    const seconds = isCounted ? 0 : secondsFor({ searchStep: 12 });
    return {
      node,
      forks: [],
      areChildrenCounted: true,
      placements,
      seconds,
      spent: secondsFor({ searchNode: 10 }),
    };
  }
  const forks = tree.forks(node, size);
  const inScript = secondsInScript(search, node);
  const cost =
    inKernel && !isCounted && kernelSeconds(search, node, size && size - node.pieces, forks.length);
  return {
    node,
    forks,
    areChildrenCounted: cost ? cost.ends === true : isCounted,
    placements: Number(tree.isPlacement(node, size)),
    seconds: isCounted ? 0 : cost ? cost.seconds : inScript,
    spent: inScript + secondsFor({ searchNode: 10, searchWord: 4 * forks.length }),
  };
}

/** Looks at up to `width` nodes of each level. */
export function surveyOf(search: SearchSetup, size: Pieces, width: number, random: Random): Survey {
  const { tree } = search;
  const visits: WeighedTree<Visit> = {
    forksOf: ({ forks }) => forks.length,
    childOf({ node, forks, areChildrenCounted }, fork) {
      const child = tree.child(node, forks, fork);
      return child && visit(search, size, child, areChildrenCounted);
    },
    promiseOf: ({ node }) => sizeOf(node.open),
    // Earlier forks leave more open and have most of the work, so they are drawn more often. The squares of a row are alike.
    skew: tree.grid ? 1 : 2,
  };
  const survey = { seconds: 0, placements: 0, spent: 0 };
  for (const { node, times } of randomLevels(visits, visit(search, size, tree.root, false), width, random)) {
    // A weight can overflow to infinity, and that times 0 is no number.
    if (node.seconds > 0) survey.seconds += times * node.seconds;
    if (node.placements > 0) survey.placements += times * node.placements;
    survey.spent += node.spent;
  }
  // Planning is over before the compiler has brought this code up to its predicted pace.
  spendOnPlanning(2 * survey.spent);
  return survey;
}
