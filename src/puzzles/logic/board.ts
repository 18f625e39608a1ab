/** A puzzle with the marks made so far. Marks can be taken back, which is how a supposition is tried. */

import type { Effort } from '../../engines/propagation/effort.js';
import { type Problem, regionCount } from '../../model/problem.js';
import type { Square } from '../../model/square.js';
import { lowestBit, range } from '../../numbers/arithmetic.js';
import { addTo, squareSetsOf } from './square-sets.js';
import { quotasOf, statedPieces, type Unit } from './units.js';

/** Units are numbered: first the rows, then the columns, then the regions. */
export type UnitNumber = number;

/** What a unit without a quota needs: so many that it never fills. */
const UNLIMITED = 2 ** 30;

export class MarkedBoard {
  /** The units that must be full. */
  readonly units: readonly UnitNumber[];
  /** The pieces that each unit still lacks. */
  readonly needs: Int32Array;
  readonly rowAt: Int32Array;
  readonly colAt: Int32Array;
  readonly regionAt: Int32Array;
  readonly hasPiece: Uint8Array;
  /** The fixed pieces or the quotas already contradict each other. */
  readonly isImpossible: boolean;
  /** The next three are as in `SquareSets`. */
  readonly squares: readonly Square[];
  readonly bitOf: Int32Array;
  readonly words: number;
  /** A stack of sets of the squares that are not open, with the present one at `top`. Taking a mark back pops it. */
  readonly closed: Int32Array;
  top = 0;
  /** The pieces put down so far, those of searches included. It measures work alike on every machine. */
  work = 0;

  private readonly closedBy: Int32Array;
  private readonly unitSets: Int32Array;
  private readonly marked: Square[] = [];
  private view: BoardView | undefined;

  /** `bare` may be the problem without its regions, so that a maker works out the attacks only once. */
  constructor(
    readonly problem: Problem,
    readonly effort: Effort,
    bare: Problem = problem,
  ) {
    const { rows, cols, regions, fixed, blocked, walls = [] } = problem;
    const quotas = quotasOf(problem);
    const lengths = { row: rows, col: cols, region: regionCount(problem) };
    const all = range(rows + cols + Math.max(lengths.region, 1));
    const area = rows * cols;
    const { squares, bitOf, words, closedBy } = squareSetsOf(bare);
    [this.squares, this.bitOf, this.words, this.closedBy] = [squares, bitOf, words, closedBy];
    this.closed = new Int32Array((squares.length + 3) * words);
    // The squares that the clues close all share one bit. It starts closed, as do the unused bits above it.
    this.closed[words - 1] = -1 << squares.length;
    this.unitSets = new Int32Array(all.length * words);
    this.hasPiece = new Uint8Array(area);
    [this.rowAt, this.colAt, this.regionAt] = range(3).map(() => new Int32Array(area));
    this.needs = new Int32Array(all.map((unit) => quotas[this.unitOf(unit).kind] ?? UNLIMITED));
    this.units = all.filter((unit) => this.needs[unit] !== UNLIMITED);
    for (let square = 0; square < area; square++) {
      this.rowAt[square] = Math.floor(square / cols);
      this.colAt[square] = rows + (square % cols);
      this.regionAt[square] = rows + cols + Math.max(regions?.[square] ?? 0, 0);
      for (const unitAt of [this.rowAt, this.colAt, this.regionAt]) {
        addTo(this.unitSets, unitAt[square] * words, bitOf[square]);
        if (this.needs[unitAt[square]] === 0) addTo(this.closed, 0, bitOf[square]);
      }
    }
    this.mark([], [...blocked, ...walls]);
    const addsUp = (['row', 'col', 'region'] as const).every(
      (kind) => quotas[kind] === undefined || quotas[kind] * lengths[kind] === statedPieces(problem),
    );
    this.isImpossible = !addsUp || !fixed.every((square) => this.isOpen(square) && this.mark([square], []));
  }

  unitOf(unit: UnitNumber): Unit {
    const { rows, cols } = this.problem;
    if (unit < rows) return { kind: 'row', index: unit };
    return unit < rows + cols
      ? { kind: 'col', index: unit - rows }
      : { kind: 'region', index: unit - rows - cols };
  }

  /** A square that a piece attacks, or that lies in a full unit, is as good as crossed. */
  isOpen(square: Square): boolean {
    const bit = this.bitOf[square];
    return (this.closed[this.top + (bit >> 5)] & (1 << bit)) === 0;
  }

  get isSolved(): boolean {
    return this.units.every((unit) => this.needs[unit] === 0);
  }

  /** For searches, which `lift` each piece again before anybody else looks. */
  put(square: Square): void {
    const { closed, closedBy, words, top } = this;
    const start = this.bitOf[square] * words;
    for (let i = 0; i < words; i++) closed[top + words + i] = closed[top + i] | closedBy[start + i];
    this.top += words;
    this.takeFrom(this.rowAt[square]);
    this.takeFrom(this.colAt[square]);
    this.takeFrom(this.regionAt[square]);
    this.hasPiece[square] = 1;
    this.work++;
  }

  private takeFrom(unit: UnitNumber): void {
    const { closed, unitSets, words, top } = this;
    if (--this.needs[unit] === 0)
      for (let i = 0; i < words; i++) closed[top + i] |= unitSets[unit * words + i];
  }

  /** Takes back the latest piece, and the crosses made since. */
  lift(square: Square): void {
    const { needs } = this;
    needs[this.rowAt[square]]++;
    needs[this.colAt[square]]++;
    needs[this.regionAt[square]]++;
    this.hasPiece[square] = 0;
    this.top -= this.words;
  }

  /** For searches too: crosses an open square, or opens it again. */
  toggle(square: Square): void {
    const bit = this.bitOf[square];
    this.closed[this.top + (bit >> 5)] ^= 1 << bit;
  }

  /** Makes marks that stand, unless they are made within `supposing`. */
  mark(pieces: readonly Square[], crosses: readonly Square[]): true {
    for (const square of pieces) this.put(square);
    for (const square of crosses) addTo(this.closed, this.top, this.bitOf[square]);
    this.marked.push(...pieces);
    this.view = undefined;
    return true;
  }

  /** A player's marks, among which may be the fixed pieces. */
  markAll(placed: readonly Square[], crossed: readonly Square[]): void {
    this.mark(
      placed.filter((square) => this.hasPiece[square] === 0),
      crossed,
    );
  }

  /** Calls `act` with a piece on the square, and then takes back that piece and all later marks. */
  supposing<Value>(square: Square, act: () => Value): Value {
    const { marked, view } = this;
    const before = marked.length;
    this.mark([square], []);
    const value = act();
    while (marked.length > before) this.lift(marked.pop() as Square);
    this.view = view;
    return value;
  }

  /** The same object until the marks change, so that rules can hang what they have worked out on it. */
  get now(): BoardView {
    if (this.view) return this.view;
    const open: Square[] = [];
    const openIn: Square[][] = [];
    for (let unit = 0; unit < this.needs.length; unit++) openIn.push([]);
    for (let word = 0; word < this.words; word++) {
      for (let rest = ~this.closed[this.top + word]; rest !== 0; rest &= rest - 1) {
        const square = this.squares[32 * word + lowestBit(rest)];
        open.push(square);
        openIn[this.rowAt[square]].push(square);
        openIn[this.colAt[square]].push(square);
        openIn[this.regionAt[square]].push(square);
      }
    }
    this.work += open.length >> 2;
    this.view = { open, openIn, top: this.top };
    return this.view;
  }
}

export interface BoardView {
  readonly open: readonly Square[];
  /** By unit. */
  readonly openIn: readonly (readonly Square[])[];
  /** Where the board's stack has the squares that are not open. */
  readonly top: number;
}
