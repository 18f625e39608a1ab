/**
 * One placement on a torus or a cylinder, of a piece that has the rook's move. As in Pólya's construction for queens,
 * each piece stands a fixed step further round the board than the one before.
 */

import { axesOf, ringOf } from '../../model/lines.js';
import { mostOnLines } from '../../model/obstacles.js';
import type { Placement } from '../../model/placement.js';
import type { Problem } from '../../model/problem.js';
import { colOf, rowOf, type Square, squareAt } from '../../model/square.js';
import { gcd, modulo } from '../../numbers/arithmetic.js';
import { type Random, randomBelow, seededRandom } from '../../numbers/random.js';
import type { Solver } from '../../sets/solver.js';
import { fitsByRows } from './by-rows.js';
import { construction } from './offers.js';

const MOST_TRIES = 2000;
const MOST_LOOKS = 4e6;

/** Finds a step that suits the moves and the marks, and gives a function that writes the placement down. */
export function linearPlacement(
  problem: Problem,
  pieces: number,
  random: Random,
): (() => Placement) | undefined {
  const { piece, rows, cols, wrap, fixed, blocked } = problem;
  const ring = ringOf(problem);
  if (!wrap || !fitsByRows(problem, pieces) || pieces > ring) return undefined;
  // Piece `i` stands on line `i` of the shorter side.
  const isTall = rows > cols;
  const [indexOf, placeOf] = isTall ? [colOf, rowOf] : [rowOf, colOf];
  const squareOf = (i: number, place: number): Square =>
    isTall ? squareAt(problem, place, i) : squareAt(problem, i, place);
  const slants = axesOf([piece]).filter(({ down, right }) => down !== 0 && right !== 0);
  const orderOf = (step: number): number => ring / gcd(modulo(step, ring), ring);

  /** A move leads from one piece to another only if both its length and their distance are multiples of this order. */
  const suitsMoves = (step: number): boolean =>
    Math.ceil(pieces / orderOf(step)) * ring <= Math.max(rows, cols) &&
    slants.every(({ down, right, forwards: [range] }) => {
      const order = orderOf(isTall ? step * right - down : step * down - right);
      return order >= pieces || order > range;
    });

  const firstStep = randomBelow(ring, random);
  for (let [tries, looks] = [0, 0]; tries < MOST_TRIES && looks < MOST_LOOKS; tries++) {
    // Few steps may suit a small ring, so they are taken in turn.
    const step = (firstStep + tries) % ring;
    if (!suitsMoves(step)) continue;
    const order = orderOf(step);
    const start =
      fixed.length > 0
        ? modulo(placeOf(problem, fixed[0]) - step * indexOf(problem, fixed[0]), ring)
        : randomBelow(ring, random);
    // Where the places come round again, a long board has room for them one ring further on.
    const placeAt = (i: number): number => ((start + step * i) % ring) + ring * Math.floor(i / order);
    const isFilled = (square: Square): boolean => {
      looks++;
      return (
        indexOf(problem, square) < pieces && placeAt(indexOf(problem, square)) === placeOf(problem, square)
      );
    };
    if (fixed.every(isFilled) && !blocked.some(isFilled))
      return () => Array.from(new Float64Array(pieces).map((_, i) => squareOf(i, placeAt(i))).sort());
  }
  return undefined;
}

export const linearSolver: Solver = {
  name: 'linear construction',
  solve(problem) {
    const { k, rows, cols } = problem;
    if (!problem.wrap || k === 'any' || k === 'min') return undefined;
    const pieces = k === 'max' ? Math.min(rows, cols, mostOnLines(problem)) : k;
    const write = linearPlacement(problem, pieces, seededRandom(1));
    return write && construction(problem, pieces, write);
  },
};
