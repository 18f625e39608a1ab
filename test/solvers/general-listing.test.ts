// Indexes, walks and single placements past brute force.

import { describe, expect, test } from 'vitest';
import { classIndexingSolver } from '../../src/classes/bookmarks.js';
import { classWalkSolver } from '../../src/classes/walk.js';
import { TooLargeError } from '../../src/errors.js';
import { isNonAttacking } from '../../src/model/conflicts.js';
import { comparePlacements } from '../../src/model/placement.js';
import { makeProblem } from '../../src/model/problem.js';
import { orbitOf, symmetriesOf } from '../../src/model/symmetry.js';
import { range } from '../../src/numbers/arithmetic.js';
import { askSolver, cheapestOffer } from '../../src/planner/planner.js';
import { firstFitSolver } from '../../src/specialists/first-fit/solver.js';
import { allFreeSquares } from '../../src/specialists/free-squares.js';
import { packKings } from '../../src/specialists/kings/cell-grid.js';
import { kingPackingSolver } from '../../src/specialists/kings/packing.js';
import { noCheckpoint } from '../../src/work/work.js';
import { finish, openSet, take } from '../support/conformance.js';
import { burnsideSolver, pairCountingSolver, sweepSolver, wideSweepSolver } from '../support/general.js';
import { square } from '../support/problems.js';

const setBy = (solver, problem) => openSet(askSolver(solver, 'indexing', problem));
const pageBy = (solver, problem, last, limit) =>
  take(askSolver(solver, 'walk', problem).after(last, noCheckpoint), limit);
const spread = ({ count }) => [0n, count / 7n, count / 2n, count - 3n];

function expectMember(problem, pieces, placement) {
  const filled = new Set(placement);
  expect(filled.size).toBe(pieces);
  expect(placement.every((at, i) => at > (placement[i - 1] ?? -1) && at < problem.rows * problem.cols)).toBe(
    true,
  );
  expect(isNonAttacking(problem, placement)).toBe(true);
  expect(problem.fixed.every((at) => filled.has(at)) && !problem.blocked.some((at) => filled.has(at))).toBe(
    true,
  );
}

function scattered(seed, count, area) {
  let state = seed;
  return Array.from({ length: count }, () => {
    state = (state * 48271) % 2147483647;
    return state % area;
  });
}

describe('indexes', () => {
  test.each([
    [
      wideSweepSolver.name,
      wideSweepSolver,
      { piece: 'king', rows: 5, cols: 14, k: 12, fixed: [17], blocked: [2, 40] },
    ],
    [
      wideSweepSolver.name,
      wideSweepSolver,
      { piece: 'knight', rows: 4, cols: 9, k: 'max', blocked: [0, 13] },
    ],
    [
      pairCountingSolver.name,
      pairCountingSolver,
      { piece: 'queen', rows: 12, cols: 12, k: 5, fixed: [50], blocked: [1] },
    ],
    [pairCountingSolver.name, pairCountingSolver, { piece: 'bishop', rows: 40, cols: 7, k: 3, blocked: [1] }],
  ])('by %s are those of the sweep by rows (%#)', (_name, solver, given) => {
    const problem = makeProblem(given);
    const [set, swept] = [setBy(solver, problem), setBy(sweepSolver, problem)];
    expect(set.count).toBe(swept.count);
    for (const index of spread(set).filter((at) => at >= 0n)) {
      expect(take(set.from(index), 30)).toEqual(take(swept.from(index), 30));
      expect(set.rank(swept.unrank(index))).toBe(index);
    }
  });

  test.each([
    { piece: 'king', rows: 12, cols: 12, k: 24, fixed: [30], blocked: [0, 77] },
    { piece: 'knight', rows: 8, cols: 8, k: 14, blocked: [9] },
    { piece: 'king', rows: 400, cols: 4, k: 'max', blocked: [5, 801] },
  ])('of $piece on $rows×$cols are in order and rank back', (given) => {
    const problem = makeProblem(given);
    const set = setBy(sweepSolver, problem);
    for (const index of spread(set)) {
      const [placement, next] = take(set.from(index), 2);
      expectMember(problem, set.pieces, placement);
      expect(comparePlacements(placement, next)).toBeLessThan(0);
      expect([set.rank(placement), set.rank(next)]).toEqual([index, index + 1n]);
    }
  });
});

describe('walks', () => {
  test('on a well-filled board, a walk without dead ends is preferred to quicker backtracking', () => {
    const problem = makeProblem({ piece: 'knight', rows: 30, cols: 7, k: 60, blocked: [100] });
    const [search, chosen] = [askSolver(firstFitSolver, 'walk', problem), cheapestOffer('walk', problem)];
    expect(search.secondsPerItem).toBeLessThan(chosen.secondsPerItem);
    expect([search.mayStall, chosen.mayStall]).toEqual([true, undefined]);
    expect(cheapestOffer('walk', { ...problem, k: 5 }).mayStall).toBe(false);
  });

  test.each([
    { piece: 'king', rows: 14, cols: 14, k: 'max' },
    { piece: 'king', rows: 13, cols: 14, k: 25, fixed: [100], blocked: [2] },
    { piece: 'knight', rows: 9, cols: 9, k: 20, blocked: [4] },
  ])('of $piece, k=$k, follow the indexes', (given) => {
    const problem = makeProblem(given);
    expect(pageBy(firstFitSolver, problem, null, 300)).toEqual(
      take(setBy(sweepSolver, problem).from(0n), 300),
    );
  });

  test.each([
    ['queen', 1000, 590],
    ['bishop', 1000, 1000],
    ['king', 200, 10_000],
    ['knight', 200, 13_000],
    ['queen', 1_000_000, 50],
  ])('of %ss on side %i, k=%i, go on from a cursor', (piece, n, k) => {
    const problem = square(n, { piece, k });
    const page = pageBy(firstFitSolver, problem, null, 4);
    for (const placement of page) expectMember(problem, k, placement);
    expect(comparePlacements(page[2], page[3])).toBeLessThan(0);
    expect(pageBy(firstFitSolver, problem, page[1], 2)).toEqual(page.slice(2));
  });
});

describe('classes', () => {
  test.each([
    { piece: 'king', rows: 6, cols: 8, k: 'max' },
    { piece: 'knight', rows: 6, cols: 7, k: 4 },
    { piece: 'queen', rows: 20, cols: 20, k: 2, blocked: [0, 399] },
  ])('of $piece on $rows×$cols number as many as Burnside counts', (given) => {
    const problem = makeProblem({ ...given, unique: true });
    const set = setBy(classIndexingSolver, problem);
    expect(set.count).toBe(finish(askSolver(burnsideSolver, 'count', problem)).count);
    for (const index of spread(set)) {
      const [placement, ...later] = take(set.from(index), 20);
      expect(orbitOf(symmetriesOf(problem), problem, placement)[0]).toEqual(placement);
      expect(set.rank(placement)).toBe(index);
      expect(pageBy(classWalkSolver, problem, placement, 19)).toEqual(later);
    }
  });

  const kingsAmongHoles = (period) => {
    const holes = range(256).filter((at) => (2 * (at >> 4) + 3 * (at & 15)) % period === 0);
    return square(16, { piece: 'king', unique: true, blocked: holes.flatMap((at) => [at, 255 - at]) });
  };

  test('are numbered where holes turn out to leave few placements', () => {
    const problem = kingsAmongHoles(5);
    expect(setBy(classIndexingSolver, problem).count).toBe(
      finish(askSolver(burnsideSolver, 'count', problem)).count,
    );
  });

  test('come by cursor alone where holes turn out to leave too many', () => {
    const problem = kingsAmongHoles(3);
    expect(askSolver(classIndexingSolver, 'indexing', problem)).toBeUndefined();
    expect(pageBy(classWalkSolver, problem, null, 50)).toHaveLength(50);
  });

  test('are walked where the maximum has to be computed', () => {
    const plain = square(15, { piece: 'king', blocked: [0, 14, 112, 210, 224] });
    const problem = { ...plain, unique: true };
    const set = setBy(sweepSolver, plain);
    const isFirst = (placement) =>
      comparePlacements(orbitOf(symmetriesOf(problem), problem, placement)[0], placement) === 0;
    const firsts = take(set.from(0n), 200).filter(isFirst);
    expect(askSolver(classWalkSolver, 'walk', problem).pieces).toBe(set.pieces);
    expect(pageBy(classWalkSolver, problem, null, firsts.length)).toEqual(firsts);
  });
});

describe('packing kings', () => {
  test('gives a placement, and a bound that the true maximum obeys', () => {
    for (let seed = 1; seed <= 200; seed++) {
      const [rows, cols] = [7 + (seed % 5), 7 + (seed % 4)];
      const problem = makeProblem({
        piece: 'king',
        rows,
        cols,
        blocked: scattered(seed, seed % 40, rows * cols),
      });
      const { kings, most } = packKings(problem, [...allFreeSquares(problem, noCheckpoint)], noCheckpoint);
      expectMember(problem, kings.length, kings);
      expect(most).toBeGreaterThanOrEqual(finish(askSolver(sweepSolver, 'count', problem)).pieces);
    }
  });

  test('fills a large board around fixed and blocked squares', () => {
    const problem = square(200, { piece: 'king', fixed: [201, 20_101], blocked: scattered(1, 40, 40_000) });
    const { pieces, placement } = finish(askSolver(kingPackingSolver, 'solve', problem));
    expect(pieces).toBe(10_000);
    expectMember(problem, pieces, placement);
  });

  test('proves that a hole in the only full placement costs a king', () => {
    const solve = (k) =>
      finish(askSolver(kingPackingSolver, 'solve', square(99, { piece: 'king', k, blocked: [4] })));
    expect(solve(2500).placement).toBeNull();
    expect(solve('max').pieces).toBe(2499);
  });

  test('gives its bounds, and no verdict, where they do not meet', () => {
    const problem = square(100, { piece: 'king', blocked: scattered(1, 1000, 10_000) });
    expect(() => finish(askSolver(kingPackingSolver, 'solve', problem))).toThrow(TooLargeError);
  });
});
