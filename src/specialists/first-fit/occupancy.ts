/** Which choices are still free while a search puts pieces down and takes them back, on a board of any size. */

import { isWall } from '../../model/attack.js';
import { classicLines } from '../../model/directions.js';
import { axesOf, segmentNumbers } from '../../model/lines.js';
import { movesAsRook, slides } from '../../model/piece.js';
import { type Choice, kindOfChoice, kindsOf, squareOfChoice } from '../../model/placement.js';
import type { ClassicProblem, Problem } from '../../model/problem.js';
import { colOf, rowOf, type Square, squareAt, wrappedSquareAt } from '../../model/square.js';
import { memoise } from '../../work/memoise.js';
import { isClassic } from '../gate.js';

export interface Occupancy {
  /** Only earlier squares are searched for attackers, unless there are fixed pieces, joined edges or `maximal`. */
  isFree(row: number, col: number, kind: number): boolean;
  isRowHeld(row: number): boolean;
  set(choice: Choice, filled: boolean): void;
}

/** With the fixed pieces on it. */
export function occupancyOf(problem: Problem): Occupancy {
  const occupancy = isClassic(problem) && slides(problem.piece) ? heldLines(problem) : anyPieces(problem);
  for (const choice of problem.fixed) occupancy.set(choice, true);
  return occupancy;
}

/** Queens, rooks and bishops have few enough lines for arrays, which are several times quicker than maps. */
function heldLines(problem: ClassicProblem): Occupancy {
  const { closed } = movesOf(problem);
  const directions = classicLines(problem.piece, problem);
  const held = directions.map(() => new Uint8Array(problem.rows + problem.cols));
  return {
    isFree(row, col) {
      for (let i = 0; i < directions.length; i++) if (held[i][directions[i](row, col)]) return false;
      return !closed.has(squareAt(problem, row, col));
    },
    isRowHeld: (row) => problem.piece !== 'bishop' && held[0][row] === 1,
    set(square, filled) {
      const [row, col] = [rowOf(problem, square), colOf(problem, square)];
      for (let i = 0; i < directions.length; i++) held[i][directions[i](row, col)] = filled ? 1 : 0;
    },
  };
}

function ridesBothWays(forwards: readonly number[], backwards: readonly number[], kind: number): boolean {
  return forwards[kind] === Infinity && backwards[kind] === Infinity;
}

/**
 * The attack of a piece that rides both ways is found by looking up who holds its segment of line; any other by looking
 * at the squares in range.
 */
const movesOf = memoise((problem: Problem) => {
  const axes = axesOf(kindsOf(problem));
  const looksAhead = problem.wrap || problem.maximal || problem.fixed.length > 0;
  const longestLine = problem.wrap ? problem.rows * problem.cols : Math.max(problem.rows, problem.cols);
  const look = (down: number, right: number, own: readonly number[], theirs: readonly number[]) => {
    const ranges = own.map((range, kind) =>
      ridesBothWays(own, theirs, kind) ? 0 : Math.max(range, theirs[kind]),
    );
    const reach = Math.min(Math.max(...ranges), longestLine);
    return { down, right, own, theirs, reach };
  };
  return {
    closed: new Set([...problem.blocked, ...(problem.walls ?? [])]),
    rides: axes
      .map((axis) => ({
        axis,
        isRider: axis.forwards.map((_, kind) => ridesBothWays(axis.forwards, axis.backwards, kind)),
      }))
      .filter(({ isRider }) => isRider.includes(true))
      .map(({ axis, isRider }) => ({ isRider, segmentOf: segmentNumbers(problem, axis) })),
    looks: axes
      .flatMap(({ down, right, forwards, backwards }) => [
        look(-down, -right, backwards, forwards),
        ...(looksAhead ? [look(down, right, forwards, backwards)] : []),
      ])
      .filter(({ reach }) => reach > 0),
  };
});

/** The most look-ups that one `isFree` takes. */
export function lookUpsOf(problem: Problem): number {
  const { rides, looks } = movesOf(problem);
  return looks.reduce((sum, { reach }) => sum + reach, 1 + 2 * rides.length);
}

/** A segment holds one rider, or any number of other pieces. */
const HAS_RIDER = -1;

function anyPieces(problem: Problem): Occupancy {
  const { closed, rides, looks } = movesOf(problem);
  const kindAt = new Map<Square, number>();
  const held = rides.map(() => new Map<number, number>());
  const rowRiders = kindsOf(problem).map((piece) => !problem.walls && movesAsRook(piece));
  const heldRows = new Set<number>();
  return {
    isFree(row, col, kind) {
      const square = squareAt(problem, row, col);
      for (let i = 0; i < rides.length; i++) {
        const pieces = held[i].get(rides[i].segmentOf(square));
        if (pieces === HAS_RIDER || (pieces && rides[i].isRider[kind])) return false;
      }
      for (const { down, right, own, theirs, reach } of looks) {
        for (let steps = 1; steps <= reach; steps++) {
          const at = wrappedSquareAt(problem, row + steps * down, col + steps * right);
          if (at === undefined || at === square || isWall(problem, at)) break;
          const other = kindAt.get(at);
          if (other !== undefined && steps <= Math.max(own[kind], theirs[other])) return false;
        }
      }
      return !closed.has(square) && !kindAt.has(square);
    },
    isRowHeld: (row) => heldRows.has(row),
    set(choice, filled) {
      const [square, kind] = [squareOfChoice(problem, choice), kindOfChoice(problem, choice)];
      if (filled) kindAt.set(square, kind);
      else kindAt.delete(square);
      if (rowRiders[kind]) heldRows[filled ? 'add' : 'delete'](rowOf(problem, square));
      for (const [i, { isRider, segmentOf }] of rides.entries()) {
        const segment = segmentOf(square);
        const change = (isRider[kind] ? HAS_RIDER : 1) * (filled ? 1 : -1);
        const pieces = (held[i].get(segment) ?? 0) + change;
        if (pieces === 0) held[i].delete(segment);
        else held[i].set(segment, pieces);
      }
    },
  };
}
