import { describe, expect, test } from 'vitest';
import { findSequence } from '../../src/flip/exhaustive.js';
import { planFlip } from '../../src/flip/flip.js';
import { allMoves, classesOf, squaresOf } from '../../src/flip/moves.js';
import { quickSequence } from '../../src/flip/search.js';
import { seededRandom, shuffled } from '../../src/numbers/random.js';
import { noCheckpoint, runWork } from '../../src/work/work.js';
import { turnsEveryStone } from './referee.js';

const WHOLE = { index: 0, count: 1 };

/** The least length, from a list of every set of `moves` that turns the board; null when they are too many. */
function leastByListing(n, moves) {
  const rows = [];
  const reduce = (stones, used) => {
    for (const row of rows) {
      if ((stones ^ row.stones) < stones) [stones, used] = [stones ^ row.stones, used ^ row.used];
    }
    return { stones, used };
  };
  const idle = [];
  moves.forEach((move, i) => {
    const stones = squaresOf(move).reduce((sum, square) => sum | (1n << BigInt(square)), 0n);
    const row = reduce(stones, 1n << BigInt(i));
    if (row.stones === 0n) idle.push(row.used);
    else rows.push(row);
  });
  const board = reduce((1n << BigInt(n * n)) - 1n, 0n);
  if (board.stones !== 0n) return Infinity;
  if (idle.length > 14) return null;
  const sets = idle.reduce((all, extra) => all.flatMap((set) => [set, set ^ extra]), [board.used]);
  return Math.min(...sets.map((set) => set.toString(2).replaceAll('0', '').length));
}

describe('small boards', () => {
  test.each([
    [1, 1, 'row-bound'],
    [5, 5, 'row-bound'],
    [7, 7, 'row-bound'],
    [8, 12, 'exhaustive-search'],
    [9, 13, 'exhaustive-search'],
  ])('n=%i takes %i moves', (n, minimum, proof) => {
    const answer = runWork(planFlip(n));
    expect(answer).toMatchObject({
      minimum,
      possible: true,
      lowerBound: minimum,
      upperBound: minimum,
      proof,
    });
    expect(answer.moves).toHaveLength(minimum);
    expect(turnsEveryStone(n, answer.moves)).toBe(true);
  });

  test.each([2, 3, 4, 6])('n=%i cannot be done', (n) => {
    expect(leastByListing(n, allMoves(n))).toBe(Infinity);
    expect(runWork(planFlip(n))).toEqual({
      n,
      minimum: 0,
      possible: false,
      lowerBound: null,
      upperBound: null,
      moves: [],
      proof: 'unreachable',
    });
  });

  test('n=10 takes 14 moves, in units that report progress', () => {
    const shares = new Set();
    const answer = runWork(planFlip(10), (share) => shares.add(share));
    expect(answer).toMatchObject({ minimum: 14, lowerBound: 14, upperBound: 14, proof: 'exhaustive-search' });
    expect(turnsEveryStone(10, answer.moves)).toBe(true);
    expect(shares.size).toBeGreaterThan(10);
  });
});

describe('the exhaustive search', () => {
  test.each([7, 8, 9, 10])('agrees with a listing on symmetric sets of moves for n=%i', (n) => {
    const random = seededRandom(n);
    const all = allMoves(n);
    const known = new Set(quickSequence(n).map(String));
    const classes = classesOf(all).map((members) => members.map((index) => all[index]));
    const isNeeded = (members) => members.some((move) => known.has(String(move)));
    let compared = 0;
    for (let round = 0; round < 12; round++) {
      const others = shuffled(classes, random).filter((members) => !isNeeded(members));
      const needed = shuffled(classes.filter(isNeeded), random).slice(round % 2);
      const moves = shuffled([...needed, ...others.slice(0, round % 3)].flat(), random);
      const least = leastByListing(n, moves);
      if (least === null) continue;
      const limit = Math.min(least, n + 6);
      expect(findSequence(n, moves, limit - 2, WHOLE, noCheckpoint)).toBeNull();
      if (least > limit) continue;
      const found = findSequence(n, moves, least, WHOLE, noCheckpoint);
      expect(found).toHaveLength(least);
      expect(turnsEveryStone(n, found)).toBe(true);
      compared++;
    }
    expect(compared).toBeGreaterThan(1);
  });

  test('finds the very same without the kernel', () => {
    const random = seededRandom(1);
    for (const [n, limit, units] of [
      [7, 7, 1],
      [7, 9, 2],
      [8, 10, 1],
      [8, 12, 7],
      [9, 11, 5],
      [10, 12, 600],
    ]) {
      const moves = shuffled(allMoves(n), random);
      for (let index = 0; index < Math.min(units, n < 10 ? 7 : 2); index++) {
        const search = (withKernel) =>
          findSequence(n, moves, limit, { index, count: units }, noCheckpoint, withKernel);
        expect(search(true)).toEqual(search(false));
      }
    }
  });

  test.each([2, 5, 24])('loses nothing when cut into %i units', (count) => {
    const moves = allMoves(8);
    const units = Array.from({ length: count }, (_, index) => ({ index, count }));
    const found = units.map((unit) => findSequence(8, moves, 12, unit, noCheckpoint));
    expect(found).toContainEqual(findSequence(8, moves, 12, WHOLE, noCheckpoint));
    expect(found.some((sequence) => sequence !== null && turnsEveryStone(8, sequence))).toBe(true);
  });
});
