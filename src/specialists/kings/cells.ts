/**
 * Cut the board into 2×2 cells. A cell holds at most one king, so a maximum placement has one in each, seated left or
 * right and high or low. Along a strip of cells the kings sit left up to a turning point and right from there on;
 * down a column they sit high and then low. Beyond that, only kings in diagonal cells can clash, corner to corner.
 *
 * A filling of a strip is its `turn`, the number of kings that sit left, and the set of those that sit low,
 * with bit j for cell j.
 */

import { type ClassicProblem, isUnmarked } from '../../model/problem.js';

export interface Cells {
  readonly down: number;
  readonly across: number;
  /** The columns of the board. */
  readonly cols: number;
  readonly kings: number;
  /**
   * An odd side cuts the last cells in half. Their kings must then sit high (or left), and that forces all the others
   * to.
   */
  readonly maySitLow: boolean;
  readonly maySitRight: boolean;
}

/** The seat of a king in its cell is a sum of these; 0 is high and left. */
export const RIGHT = 1;
export const LOW = 2;
export const SEATS = [0, RIGHT, LOW, LOW + RIGHT];

export function seatAt(row: number, col: number): number {
  return (row & 1) * LOW + (col & 1) * RIGHT;
}

/** `undefined` unless the problem asks for the most kings on an unmarked board. */
export function cellsOf(problem: ClassicProblem): Cells | undefined {
  const { piece, rows, cols, k } = problem;
  const down = Math.ceil(rows / 2);
  const across = Math.ceil(cols / 2);
  const kings = down * across;
  if (piece !== 'king' || !isUnmarked(problem) || (k !== 'max' && k !== kings)) return undefined;
  return { down, across, cols, kings, maySitLow: rows % 2 === 0, maySitRight: cols % 2 === 0 };
}

export function hasEvenSides(cells: Cells): boolean {
  return cells.maySitLow && cells.maySitRight;
}

export function seatIn(turn: number, lowSet: number, cell: number): number {
  return (cell >= turn ? RIGHT : 0) + ((lowSet >> cell) & 1) * LOW;
}

export function squareOf(cells: Pick<Cells, 'cols'>, strip: number, cell: number, seat: number): number {
  return (2 * strip + (seat & LOW ? 1 : 0)) * cells.cols + 2 * cell + (seat & RIGHT);
}

/** Whether the strip with the seats `above` leaves a high seat of the next strip unattacked. */
export function leavesOpen(above: ArrayLike<number> | undefined, cell: number, seat: number): boolean {
  if (!above) return true;
  if (above[cell] & LOW) return false;
  if (seat & RIGHT) return cell + 1 === above.length || above[cell + 1] !== LOW;
  return cell === 0 || above[cell - 1] !== LOW + RIGHT;
}

export function fillingsOf(width: number): number {
  return (width + 1) * 2 ** width;
}

/** The turning points of the strips and of the columns fix a placement, so there are at most 2 to this power. */
export function boundBits(down: number, across: number): number {
  return down * Math.log2(across + 1) + across * Math.log2(down + 1);
}
