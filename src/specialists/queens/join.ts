/**
 * Counts the solutions whose top half uses a given set of columns: lists the top half's fillings on those columns and
 * the bottom half's on the others, and has the kernel count the pairs with no diagonal in common.
 *
 *     . Q | . .     This top half uses columns 1 and 3, so the bottom half must use 0 and 2. Each half is made of
 *     . . | . Q     two quarters that use different rows. The kernel lists the fillings of each quarter, pairs them
 *     ----+----     into fillings of a half, and then counts the pairs of those whose masks share no bit.
 *     Q . | . .
 *     . . | Q .
 */

import { bitCount } from '../../numbers/arithmetic.js';
import { lowBits } from './board.js';
import type { ColumnSet } from './column-sets.js';
import { type Cut, TAGS } from './cut.js';
import type { Kernel } from './kernel.js';
import type { Payloads } from './payloads.js';
import { Quarters } from './quarters.js';
import { scoresOf, subsetsBySize } from './subsets.js';

/** A list of the masks of some fillings of a half, by its addresses in the kernel's memory. */
type List = readonly [start: number, end: number];

/** Subsets in the kernel's memory, sorted by score: entry s is the address of the first whose score is s or more. */
type SortedSubsets = Int32Array;

/** The lists from which the kernel makes the fillings of one half, on its columns. */
interface HalfLists {
  /** The addresses of the fillings of its left and right quarters. */
  readonly left: number;
  readonly right: number;
  /** Its number of rows. */
  readonly height: number;
  /** The subsets of its rows that the left quarter could fill. The right quarter then fills the others. */
  readonly leftRows: SortedSubsets;
  /** Whether its fillings carry their payloads. */
  readonly isBinned: boolean;
}

export const TOP = 0;
const BOTTOM = 1;
export const HALVES = [TOP, BOTTOM] as const;
const [LEFT, RIGHT] = [0, 1];
type Half = (typeof HALVES)[number];

/**
 * The kernel stores one list in blocks, and looks each filling of the other up in them as a query. It stores the longer
 * list, unless the shorter one has less than this many bytes: so few queries are not worth storing a long list for.
 */
const ENOUGH_QUERIES_BYTES = 2 * 1000;

/** Writes the subsets of a band to the kernel, each size by itself. */
function sortedSubsets(kernel: Kernel, width: number): SortedSubsets[] {
  const scores = scoresOf(width);
  return subsetsBySize(width).map((subsets) => {
    const address = kernel.allocate(4 * subsets.length);
    new Uint32Array(kernel.memory.buffer, address).set(subsets.sort((a, b) => scores[a] - scores[b]));
    const starts = new Int32Array(scores.length + 1);
    for (let score = 0, below = 0; score < starts.length; score++) {
      while (below < subsets.length && scores[subsets[below]] < score) below++;
      starts[score] = address + 4 * below;
    }
    return starts;
  });
}

export class Joiner {
  private readonly quarters: Quarters;
  private readonly rowSubsets: SortedSubsets[][];
  private readonly scores: Int32Array[];

  /** A caller makes its own allocations in the kernel first, since `Quarters.trim` releases all that come later. */
  constructor(
    private readonly kernel: Kernel,
    private readonly cut: Cut,
    payloads?: Payloads,
  ) {
    this.rowSubsets = cut.rows.map(({ length }) => sortedSubsets(kernel, length));
    this.quarters = new Quarters(kernel, cut, payloads);
    this.scores = cut.cols.map(({ length }) => scoresOf(length));
  }

  /** The solutions times the set's weight. The kernel also bins them by the payloads of the `binned` half. */
  count(set: ColumnSet, binned?: Half): number {
    const [allLeft, allRight] = this.cut.cols.map(({ length }) => lowBits(length));
    this.quarters.trim();
    const top = this.listsOf(TOP, set.left, set.right, binned);
    const bottom = this.listsOf(BOTTOM, allLeft ^ set.left, allRight ^ set.right, binned);
    const stackTop = this.kernel.stackTop();
    // The plain join is `countPairs` of the two whole lists. Using transposes gives the same sum for about half the work.
    const count = this.cut.usesTransposes
      ? this.countWithTransposes(set, top, bottom, binned)
      : this.countPairs(this.list(top), this.list(bottom), set.weight, binned);
    this.kernel.release(stackTop);
    return count;
  }

  /**
   * Counts only one of each solution and its transpose. A solution has two subsets of columns: those that its top
   * half uses in the left band and in the right one. They are `set`. It also has two subsets of rows: in each half,
   * those whose queen is in the left quarter. They vary with the fillings. Transposing exchanges the columns' with the rows'.
   *
   * Compare columns with rows by the higher of their two scores, and then by the lower. A solution counts twice where its columns
   * score more, once on a tie, and otherwise not at all. So only the sum over all column sets is a count of solutions.
   * With the columns' scores `high` and `low`, these scores of rows count twice. "In between" is from `low` up to
   * below `high`. The ties, one score `high` and the other `low`, say no here and are counted by themselves.
   *
   * Each filling gets the tags in brackets, so that two fillings share a tag just where the table says no.
   *
   *                      bottom: below low   in between (0)   high (0, 1)
   *     top: below low           yes         yes              yes
   *          in between (1)      yes         yes              no
   *          high (0, 1)         yes         no               no
   */
  private countWithTransposes(set: ColumnSet, top: HalfLists, bottom: HalfLists, binned?: Half): number {
    const scores = [this.scores[LEFT][set.left], this.scores[RIGHT][set.right]];
    const high = Math.max(...scores);
    const low = Math.min(...scores);
    const listUpToHigh = (half: HalfLists, ownTag: number): List => {
      const [start] = this.list(half, 0, low);
      this.add(half, low, high, ownTag);
      return [start, this.add(half, high, high + 1, TAGS[0] | TAGS[1])];
    };
    const ties = (ofTop: number, ofBottom: number): number =>
      this.countPairs(
        this.list(top, ofTop, ofTop + 1),
        this.list(bottom, ofBottom, ofBottom + 1),
        set.weight,
        binned,
      );
    const tops = listUpToHigh(top, TAGS[1]);
    const belowColumns = this.countPairs(tops, listUpToHigh(bottom, TAGS[0]), 2 * set.weight, binned);
    return belowColumns + ties(high, low) + (low === high ? 0 : ties(low, high));
  }

  private listsOf(half: Half, leftColumns: number, rightColumns: number, binned?: Half): HalfLists {
    return {
      left: this.quarters.listsOf(half, LEFT, leftColumns),
      right: this.quarters.listsOf(half, RIGHT, rightColumns),
      height: this.cut.rows[half].length,
      leftRows: this.rowSubsets[half][bitCount(leftColumns)],
      isBinned: half === binned,
    };
  }

  /** A new list of the fillings whose left quarter's rows have a score from `from` and below `to`. */
  private list(half: HalfLists, from = 0, to = 1 << half.height): List {
    return [this.kernel.beginList(), this.add(half, from, to, 0)];
  }

  /** Adds such fillings to the last list with these tags, and returns its end. */
  private add(
    { left, right, height, leftRows, isBinned }: HalfLists,
    from: number,
    to: number,
    tags: number,
  ): number {
    return this.kernel.addHalves(left, right, leftRows[from], leftRows[to], lowBits(height), tags, isBinned);
  }

  /** The pairs of a top and a bottom filling that do not clash, times `weight`. The `binned` half must be the query. */
  private countPairs(tops: List, bottoms: List, weight: number, binned?: Half): number {
    const [ofTops, ofBottoms] = [tops[1] - tops[0], bottoms[1] - bottoms[0]];
    const [shorter, longer] = ofTops < ofBottoms ? [0, 1] : [1, 0];
    const querying = binned ?? (Math.min(ofTops, ofBottoms) >= ENOUGH_QUERIES_BYTES ? shorter : longer);
    const [queries, stored] = querying === 0 ? [tops, bottoms] : [bottoms, tops];
    const binWeight = binned === undefined ? 0 : weight;
    return (
      weight * this.kernel.join(queries[0], queries[1], stored[0], stored[1], this.cut.sharedBits, binWeight)
    );
  }
}
