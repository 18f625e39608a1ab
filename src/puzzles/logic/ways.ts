/**
 * The ways to fill one unit, or two together, and what all of them agree on. This one idea stands in for a catalogue
 * of patterns: it finds that a 2×3 region with two stars has none in its middle, for any piece and any shape.
 */

import type { Square } from '../../model/square.js';
import { lowestBit } from '../../numbers/arithmetic.js';
import type { BoardView, MarkedBoard, UnitNumber } from './board.js';
import { CONTRADICTION, type Deduction, deductionOf, NONE, type Settled } from './deduction.js';

/** A search that takes longer is left undecided. No player would see what it was about to prove. */
const MOST_WORK = 40_000;

/** Is called with the pieces of a way standing on the board. `true` ends the search. */
type Visitor = (way: readonly Square[]) => boolean;

/** Visits the ways to fill some units with no attack and no unit overfull. */
class WaySearch {
  /** The pieces that have been put down since the board's last mark. */
  readonly way: Square[] = [];
  private readonly openIn: BoardView['openIn'];
  private end = 0;

  constructor(
    private readonly board: MarkedBoard,
    private readonly units: readonly UnitNumber[],
    private readonly visit: Visitor,
  ) {
    this.openIn = board.now.openIn;
  }

  /** `false` is a proof that no visit says `true`. */
  run(mostWork = MOST_WORK): boolean {
    this.end = this.board.work + mostWork;
    return this.fill(0, 0);
  }

  private fill(at: number, from: number): boolean {
    const { board, units, way } = this;
    const need = board.needs[units[at]];
    if (need === 0) return at + 1 < units.length ? this.fill(at + 1, 0) : this.visit(way);
    const squares = this.openIn[units[at]];
    for (let i = from; i + need <= squares.length; i++) {
      const square = squares[i];
      if (!board.isOpen(square)) continue;
      way.push(square);
      board.put(square);
      const isOver = board.work > this.end || this.fill(at, i + 1);
      board.lift(square);
      way.pop();
      if (isOver) return true;
    }
    return false;
  }
}

export function someWay(
  board: MarkedBoard,
  units: readonly UnitNumber[],
  visit: Visitor,
  mostWork?: number,
): boolean {
  return new WaySearch(board, units, visit).run(mostWork);
}

/** The squares that all the ways so far have closed. One agreement is worked out at a time, so they can share this. */
let closedByAll = new Int32Array(0);

/**
 * The squares that every way fills, or if there are none, those that every way closes. Only the squares that the first
 * way settles can be such, and each is put to the test by a search for a way that disagrees.
 */
export function agreement(
  board: MarkedBoard,
  units: readonly UnitNumber[],
  isAllowed?: Visitor,
): Settled | undefined {
  const { closed, squares, bitOf, words, hasPiece, now } = board;
  if (closedByAll.length < words) closedByAll = new Int32Array(words);
  const common = closedByAll;
  for (let i = 0; i < words; i++) common[i] = ~closed[now.top + i];
  let filled: Square[] | undefined;
  const search = new WaySearch(board, units, (way) => {
    if (isAllowed && !isAllowed(way)) return false;
    for (let i = 0; i < words; i++) common[i] &= closed[board.top + i];
    for (let i = 0; i < way.length; i++) common[bitOf[way[i]] >> 5] &= ~(1 << bitOf[way[i]]);
    if (!filled) filled = way.slice();
    else if (filled.length > 0) filled = filled.filter((square) => hasPiece[square] === 1);
    return true;
  });
  if (!search.run()) return CONTRADICTION;
  if (!filled) return undefined;

  const place: Square[] = [];
  for (let square = filled.shift(); square !== undefined; square = filled.shift()) {
    board.toggle(square);
    if (!search.run()) place.push(square);
    board.toggle(square);
  }
  if (place.length > 0) return { place, cross: NONE, isContradiction: false };

  const cross: Square[] = [];
  for (let i = 0; i < words; i++) {
    while (common[i] !== 0) {
      const square = squares[32 * i + lowestBit(common[i])];
      common[i] &= common[i] - 1;
      search.way.push(square);
      board.put(square);
      if (!search.run()) cross.push(square);
      board.lift(square);
      search.way.pop();
    }
  }
  return cross.length > 0 ? { place: NONE, cross, isContradiction: false } : undefined;
}

/** One unit gives a `beginner` or an `easy` deduction, and two neighbouring lines a `medium` one. */
export function byFilling(board: MarkedBoard, units: readonly UnitNumber[]): Deduction | undefined {
  for (const unit of units) if (board.needs[unit] === 0) return undefined;
  const settled = agreement(board, units);
  if (!settled) return undefined;
  const [unit] = units;
  const grade = units.length > 1 ? 'medium' : isExact(board, unit) ? 'beginner' : 'easy';
  return deductionOf(settled, grade, units, () => byFilling(board, units));
}

/** Whether a unit has no more open squares than it needs. */
export function isExact(board: MarkedBoard, unit: UnitNumber): boolean {
  return board.needs[unit] > 0 && board.now.openIn[unit].length <= board.needs[unit];
}

export function neighbouringLines(board: MarkedBoard): UnitNumber[][] {
  const { rows, cols, wrap } = board.problem;
  const pairs: UnitNumber[][] = [];
  for (const unit of board.units) {
    const [first, end, isJoined] =
      unit < rows ? [0, rows, wrap === 'torus'] : [rows, rows + cols, wrap !== undefined];
    if (unit + 1 < end) pairs.push([unit, unit + 1]);
    else if (unit + 1 === end && isJoined && end - first > 2) pairs.push([first, unit]);
  }
  return pairs;
}
