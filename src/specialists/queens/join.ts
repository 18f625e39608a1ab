/**
 * Counts the solutions whose top half uses a given set of columns: lists the top halves on those columns and the
 * bottom halves on the others, and has the kernel count the pairs with no diagonal in common.
 *
 *     . Q | . .     This top half uses columns 1 and 3, so the bottom half must use 0 and 2. Each half is made of
 *     . . | . Q     two quarters that use different rows. The kernel lists the fillings of each quarter, pairs them
 *     ----+----     into halves, and then counts the top and bottom halves whose masks share no bit.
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

/** A list of the masks of some halves, by its addresses in the kernel's memory. */
type List = readonly [start: number, end: number];

/** Subsets in the kernel's memory, sorted by score: entry s is the address of the first whose score is s or more. */
type SortedSubsets = Int32Array;

/** The lists from which the kernel makes one half of the board, on its columns. */
interface HalfLists {
  /** The addresses of the fillings of its left and right quarters. */
  readonly left: number;
  readonly right: number;
  /** Its number of rows. */
  readonly height: number;
  /** The subsets of its rows that the left quarter could fill. The right quarter then fills the others. */
  readonly leftRows: SortedSubsets;
  /** Whether its halves carry their payloads. */
  readonly isBinned: boolean;
}

/** The top half or the bottom one. */
export const HALVES = [0, 1] as const;
type Half = (typeof HALVES)[number];

/**
 * The kernel stores one list in blocks, and looks each half of the other up in them as a query. It is quicker to store the
 * longer list, unless the shorter one has less than this many bytes of queries to make up for the storing.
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

  /** Nothing may be allocated in the kernel after this. */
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
    const top = this.listsOf(0, set.left, set.right, binned);
    const bottom = this.listsOf(1, allLeft ^ set.left, allRight ^ set.right, binned);
    const stackTop = this.kernel.stackTop();
    const count = this.cut.usesTransposes
      ? this.countWithTransposes(set, top, bottom, binned)
      : this.countPairs(this.list(top), this.list(bottom), set.weight, binned);
    this.kernel.release(stackTop);
    return count;
  }

  /**
   * Counts only one of each solution and its transpose. A solution has two subsets of columns: those that its top half uses in
   * the left band and in the right one. Likewise it has two subsets of rows: those that its left half uses in the top band
   * and in the bottom one. Transposing exchanges the two pairs. Compare the pairs by their higher scores, and then by
   * their lower ones. A solution counts twice where its columns score more, once on a tie, and otherwise not at all.
   * So only the sum over all column sets is a count of solutions.
   */
  private countWithTransposes(set: ColumnSet, top: HalfLists, bottom: HalfLists, binned?: Half): number {
    const scores = [this.scores[0][set.left], this.scores[1][set.right]];
    const high = Math.max(...scores);
    const low = Math.min(...scores);
    // For the columns to score more, the rows of both halves must score below `high`, or those of one `high` and those
    // of the other below `low`. So no half above `high` is listed, and the tags make the remaining pairs clash.
    const listLowerScores = (half: HalfLists, highTag: number, notLowTag: number): List => {
      const [start] = this.list(half, 0, low);
      this.add(half, low, high, notLowTag);
      return [start, this.add(half, high, high + 1, highTag | notLowTag)];
    };
    const ties = (ofTop: number, ofBottom: number): number =>
      this.countPairs(
        this.list(top, ofTop, ofTop + 1),
        this.list(bottom, ofBottom, ofBottom + 1),
        set.weight,
        binned,
      );
    const tops = listLowerScores(top, TAGS[0], TAGS[1]);
    const belowColumns = this.countPairs(
      tops,
      listLowerScores(bottom, TAGS[1], TAGS[0]),
      2 * set.weight,
      binned,
    );
    return belowColumns + ties(high, low) + (low === high ? 0 : ties(low, high));
  }

  private listsOf(half: Half, leftColumns: number, rightColumns: number, binned?: Half): HalfLists {
    return {
      left: this.quarters.listsOf(half, 0, leftColumns),
      right: this.quarters.listsOf(half, 1, rightColumns),
      height: this.cut.rows[half].length,
      leftRows: this.rowSubsets[half][bitCount(leftColumns)],
      isBinned: half === binned,
    };
  }

  /** A new list of the halves whose left quarter's rows have a score from `from` and below `to`. */
  private list(half: HalfLists, from = 0, to = 1 << half.height): List {
    return [this.kernel.beginList(), this.add(half, from, to, 0)];
  }

  /** Adds such halves to the last list with these tags, and returns its end. */
  private add(
    { left, right, height, leftRows, isBinned }: HalfLists,
    from: number,
    to: number,
    tags: number,
  ): number {
    return this.kernel.addHalves(left, right, leftRows[from], leftRows[to], lowBits(height), tags, isBinned);
  }

  /** The pairs of a top and a bottom half that do not clash, times `weight`. The `binned` half must be the query. */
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
