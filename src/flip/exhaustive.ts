/**
 * Finds a sequence of at most a given length, or proves that there is none.
 *
 * A shortest sequence repeats no move, and some move of it turns each white stone. So the search takes the white
 * stone that the fewest moves can turn and tries each of those, leaving out of a branch the moves that earlier
 * branches have covered. It also drops the moves that a line cannot afford, as stones.ts explains.
 *
 * Some move turns the square that the fewest moves can turn. Of the symmetry classes of such moves, take the first
 * that the sequence uses. Turning the whole sequence makes that move any one of its class, so the search opens
 * with one move of each class and leaves the earlier classes out altogether.
 *
 * Where the kernel runs, it searches below each position first, and only one that can be finished is entered here.
 */

import { hasSimd } from '../work/kernel.js';
import type { Checkpoint } from '../work/work.js';
import { kernelTest } from './kernel.js';
import { classesOf } from './moves.js';
import type { Move } from './replay.js';
import { type Candidate, type Position, WatchedLines } from './stones.js';

/** One of `count` disjoint parts of a search. */
export interface SearchUnit {
  readonly index: number;
  readonly count: number;
}

/** The positions after this many moves are dealt out to the units in turn. */
const DEALT_DEPTH = 2;

/** A sequence of at most `limit` of `moves`, which are all the solutions of side n, if the unit holds one. */
export function findSequence(
  n: number,
  moves: readonly Move[],
  limit: number,
  unit: SearchUnit,
  checkpoint: Checkpoint,
  withKernel = hasSimd(),
): Move[] | null {
  if (limit < n) return null;
  const lines = new WatchedLines(n);
  const canFinish = withKernel ? kernelTest(lines, checkpoint) : () => true;
  let dealt = 0;

  /** Makes `first` as move number `depth`. The limit needs no test: once it is reached, no row has slack for more. */
  function play(
    before: Position,
    first: Candidate,
    depth: number,
    others: readonly Candidate[],
  ): Move[] | null {
    if (depth === Math.min(DEALT_DEPTH, n) && dealt++ % unit.count !== unit.index) return null;
    checkpoint();
    const position = lines.after(before, first);
    if (depth >= DEALT_DEPTH && !canFinish(position, others)) return null;
    const candidates = lines.affordable(position, others);
    const square = hardestWhite(position, candidates);
    if (square < 0) return [first.move];
    const row = Math.floor(square / n);
    const turners = candidates.filter(({ squares }) => squares[row] === square);
    const left = candidates.filter(({ squares }) => squares[row] !== square).concat(turners);
    for (const turner of turners.reverse()) {
      left.pop();
      const rest = play(position, turner, depth + 1, left);
      if (rest !== null) return [first.move, ...rest];
    }
    return null;
  }

  const start = lines.start(limit);
  const all = moves.map((move) => lines.candidateOf(move));
  const left = new Set(lines.affordable(start, all));
  const square = hardestWhite(start, all);
  for (const indices of classesOf(moves)) {
    const members = indices.map((index) => all[index]);
    const opener = members.find(({ squares }) => squares.includes(square));
    if (opener === undefined) continue;
    const found = left.delete(opener) ? play(start, opener, 1, [...left]) : null;
    if (found !== null) return found;
    for (const member of members) left.delete(member);
  }
  return null;
}

/** The white square that the fewest candidates turn, or -1 on a black board. */
function hardestWhite({ white }: Position, candidates: readonly Candidate[]): number {
  const turners: number[] = new Array(white.length).fill(0);
  for (const { squares } of candidates) for (const square of squares) turners[square]++;
  let hardest = -1;
  for (let square = 0; square < white.length; square++) {
    if (white[square] && (hardest < 0 || turners[square] < turners[hardest])) hardest = square;
  }
  return hardest;
}
