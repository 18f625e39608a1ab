/**
 * The lines along which riders move: rows, diagonals, and those of any other repeated leap. A square's line and its place
 * on it come from arithmetic, so this works on boards far too large to walk.
 */

import { firstPassing, gcd, inverse, modulo } from '../numbers/arithmetic.js';
import { leapsOf, type Piece, rangeOf } from './piece.js';
import { type Board, colOf, rowOf, type Square } from './square.js';

/**
 * A leap and its reverse, given as the one that leads to later squares. For each kind of piece it has the range both
 * ways.
 */
export interface Axis {
  readonly down: number;
  readonly right: number;
  readonly forwards: readonly number[];
  readonly backwards: readonly number[];
}

/**
 * The axes along which any of these pieces move. With one kind it makes no difference which of two pieces attacks, so
 * both ranges are the longer one.
 */
export function axesOf(kinds: readonly Piece[]): Axis[] {
  const rangesAlong = (down: number, right: number): number[] =>
    kinds.map((piece) =>
      Math.max(rangeOf(piece, down, right), kinds.length === 1 ? rangeOf(piece, -down, -right) : 0),
    );
  const axes = new Map<string, Axis>();
  for (const leap of kinds.flatMap(leapsOf)) {
    const isForward = leap.down > 0 || (leap.down === 0 && leap.right > 0);
    const [down, right] = isForward ? [leap.down, leap.right] : [0 - leap.down, 0 - leap.right];
    axes.set(`${down},${right}`, {
      down,
      right,
      forwards: rangesAlong(down, right),
      backwards: rangesAlong(-down, -right),
    });
  }
  return [...axes.values()];
}

/** On a wrapped board, crossing a joined edge changes neither the row nor the column modulo this. */
export function ringOf({ rows, cols, wrap }: Board): number {
  return wrap === 'torus' ? gcd(rows, cols) : cols;
}

export interface AxisLines {
  /** After this many steps a line closes; `Infinity` where lines end at an edge. */
  readonly period: number;
  lineOf(square: Square): number;
  /** The number of steps from the start of its line. */
  placeOf(square: Square): number;
}

export function linesOf(board: Board, { down, right }: Axis): AxisLines {
  if (board.wrap === 'torus' || (board.wrap && down === 0)) return closedLines(board, down, right);
  const placeOf = (square: Square): number =>
    Math.floor(down > 0 ? rowOf(board, square) / down : colOf(board, square) / right);
  return {
    period: Infinity,
    placeOf,
    lineOf(square) {
      const steps = placeOf(square);
      const col = colOf(board, square) - steps * right;
      return (board.wrap ? modulo(col, board.cols) : col) * board.rows + rowOf(board, square) - steps * down;
    },
  };
}

/**
 * Going round a ring of `size` places by `stride` visits every `gap`-th place, and is back at the start after `length`
 * leaps.
 */
function ring(size: number, stride: number): { gap: number; length: number; stepsTo(place: number): number } {
  const gap = gcd(modulo(stride, size), size);
  const length = size / gap;
  const factor = Number(inverse(BigInt(modulo(stride, size) / gap), BigInt(length)));
  return { gap, length, stepsTo: (place) => (Math.floor(place / gap) * factor) % length };
}

/**
 * Lines that close round a wrapped board. A lap of a line ends when it is back in its first row, perhaps in another
 * column. The line closes once a lap ends in its first column too.
 */
function closedLines(board: Board, down: number, right: number): AxisLines {
  const lap = ring(board.rows, down);
  const laps = ring(board.cols, lap.length * right);
  const stepsInLap = (square: Square): number => lap.stepsTo(rowOf(board, square));
  const startOfLap = (square: Square): number =>
    modulo(colOf(board, square) - stepsInLap(square) * right, board.cols);
  return {
    period: lap.length * laps.length,
    lineOf: (square) => (startOfLap(square) % laps.gap) * lap.gap + (rowOf(board, square) % lap.gap),
    placeOf: (square) => stepsInLap(square) + lap.length * laps.stepsTo(startOfLap(square)),
  };
}

/**
 * Walls cut a line into segments. This numbers a square's segment: by its line or, after a wall, by that wall's square
 * plus a half, which is the number of no line.
 */
export function segmentNumbers(board: Board, axis: Axis): (square: Square) => number {
  const { period, lineOf, placeOf } = linesOf(board, axis);
  if (!board.walls) return lineOf;
  const wallsOn = new Map<number, Square[]>();
  for (const wall of board.walls) {
    const line = lineOf(wall);
    if (!wallsOn.get(line)?.push(wall)) wallsOn.set(line, [wall]);
  }
  if (period < Infinity) for (const walls of wallsOn.values()) walls.sort((a, b) => placeOf(a) - placeOf(b));
  return (square) => {
    const [line, place] = [lineOf(square), placeOf(square)];
    const walls = wallsOn.get(line) ?? [];
    const passed = firstPassing(0, walls.length, (i) => placeOf(walls[i]) > place);
    const wall = passed > 0 || period < Infinity ? walls.at(passed - 1) : undefined;
    return wall === undefined ? line : wall + 0.5;
  };
}

export const END = -1;

/** For each of some squares, the next of them on its line with no wall between, or `END`. */
export interface Chain {
  readonly next: Int32Array;
  /** The steps to that square. */
  readonly steps: Float64Array;
}

/** `squares` must be ascending. Apart from sorting, the time is linear in them and the walls. */
export function chainOf(board: Board, axis: Axis, squares: readonly Square[]): Chain {
  const { period, lineOf, placeOf } = linesOf(board, axis);
  const stops = board.walls ? [...squares, ...board.walls] : squares;
  const places = new Float64Array(stops.length);
  const order = new Int32Array(stops.length);
  for (let i = 0; i < stops.length; i++) {
    places[i] = placeOf(stops[i]);
    order[i] = i;
  }
  if (period < Infinity || board.walls) order.sort((a, b) => places[a] - places[b]);
  const chain = { next: new Int32Array(squares.length).fill(END), steps: new Float64Array(squares.length) };
  const link = (from: number, to: number, lap: number): void => {
    if (from >= squares.length || to >= squares.length || from === to) return;
    chain.next[from] = to;
    chain.steps[from] = places[to] - places[from] + lap;
  };
  const [firsts, lasts] = [new Map<number, number>(), new Map<number, number>()];
  for (const stop of order) {
    const line = lineOf(stops[stop]);
    const last = lasts.get(line);
    if (last !== undefined) link(last, stop, 0);
    else if (period < Infinity) firsts.set(line, stop);
    lasts.set(line, stop);
  }
  for (const [line, first] of firsts) link(lasts.get(line) as number, first, period);
  return chain;
}
