import { describe, expect, test } from 'vitest';
import { isNonAttacking } from '../../src/model/conflicts.js';
import { comparePlacements } from '../../src/model/placement.js';
import { makeProblem } from '../../src/model/problem.js';
import { mapSquare, SYMMETRIES, symmetriesOf } from '../../src/model/symmetry.js';
import { askSolver, cheapestOffer } from '../../src/planner/planner.js';
import { queenSolvers } from '../../src/specialists/queens/index.js';
import { MAX_UNITS, noCheckpoint } from '../../src/work/work.js';
import { conform, finish, openSet, take } from '../support/conformance.js';
import oeis from '../support/oeis.json';
import { randomProblems, square } from '../support/problems.js';

const [joining, walking] = queenSolvers;
const countBy = (solver, problem) => `${finish(askSolver(solver, 'count', problem)).count}`;
const sides = (first, last) => Array.from({ length: last - first + 1 }, (_, i) => first + i);
const published = (id, n) => oeis[id].terms[n - oeis[id].offset];

// Open boards are left to the conformance suite of all solvers.
test('the queens solvers agree with brute force on seeded random problems', () => {
  const problems = randomProblems(8, 1500).filter(({ piece }) => piece === 'queen');
  const checked = problems.flatMap((problem) => queenSolvers.flatMap((solver) => conform(solver, problem)));
  expect(new Set(checked)).toEqual(new Set(['count', 'indexing', 'walk', 'heatmap']));
});

describe('published values', () => {
  test.each(sides(1, 17))('the join counts %i queens', (n) => {
    expect(countBy(joining, square(n))).toBe(published('A000170', n));
  });

  test.each(sides(1, 16))('%i queens up to symmetry', (n) => {
    expect(`${finish(cheapestOffer('count', square(n, { unique: true }))).count}`).toBe(
      published('A002562', n),
    );
  });

  test.each(sides(1, 10))('every number of queens on a side of %i', (n) => {
    const counts = finish(cheapestOffer('distribution', square(n, { k: 'max' })));
    expect(counts.map(String)).toEqual(oeis.A348129.rows[n].filter((count) => count !== '0'));
    expect(`${counts.reduce((sum, count) => sum + count)}`).toBe(published('A287227', n));
  });

  test.each(Object.entries(oeis.A141843.rows))('the first board of %s queens', (side, row) => {
    const n = Number(side);
    const first = take(askSolver(walking, 'walk', square(n)).after(null, noCheckpoint), 1);
    const columns = first.map((placement) => placement.map((at) => `${(at % n) + 1}`));
    expect(columns).toEqual(row[0] === '0' ? [] : [row]);
  });
});

describe('beyond brute force', () => {
  test.each([
    [12, { blocked: [0, 17, 77, 78, 143] }],
    [13, { blocked: sides(0, 12).map((row) => 14 * row) }],
    [13, { fixed: [84] }],
    [14, { fixed: [3], blocked: [20, 100, 101] }],
    [17, { fixed: [1, 20, 39, 197] }],
    [12, { k: 'max', blocked: [5] }],
  ])('the join and the walk agree on a side of %i with %j', (n, rest) => {
    const problem = square(n, rest);
    const placements = walked(problem);
    expect(placements.length).toBeGreaterThan(100);
    const oracle = () => ({ pieces: n, placements });
    expect(conform(joining, problem, oracle)).toEqual(['count', 'indexing', 'heatmap']);
    expect(conform(walking, problem, oracle)).toEqual(['walk']);
  });

  const walked = (problem) => [...(askSolver(walking, 'walk', problem)?.after(null, noCheckpoint) ?? [])];

  test.each(['01', '02', '03', '04', '07', '0123', '0347', '0356', '01234567'])(
    'the join uses the symmetries %s of a board with marks',
    (ids) => {
      const group = [...ids].map((id) => SYMMETRIES[id]);
      let solvable = 0;
      for (const n of [9, 10, 11]) {
        const images = (squares) => [
          ...new Set(squares.flatMap((at) => group.map((by) => mapSquare(by, square(n), at)))),
        ];
        const middle = n >> 1;
        for (const fixed of [
          [],
          [2],
          [middle],
          [middle * n + 1],
          [middle * n + middle],
          [n + 1],
          [2 * n - 2],
        ]) {
          const problem = square(n, { fixed: images(fixed), blocked: images([3 * n + 1]) });
          expect(symmetriesOf(problem).length).toBeGreaterThanOrEqual(group.length);
          const placements = walked(problem);
          conform(joining, problem, () => ({ pieces: n, placements }));
          if (placements.length > 0) solvable++;
        }
      }
      expect(solvable).toBeGreaterThan(3);
    },
  );

  test('the join skips the engines unless many squares are blocked', () => {
    expect(cheapestOffer('count', square(16, { blocked: [1] })).beatsEngines).toBe(true);
    expect(
      askSolver(joining, 'count', square(16, { blocked: sides(0, 80).map((i) => 3 * i) })).beatsEngines,
    ).toBe(false);
  });

  test('a symmetry of a board with marks shortens its count', () => {
    const seconds = (blocked) => askSolver(joining, 'count', square(18, { blocked })).seconds;
    expect(seconds([1, 16])).toBeLessThan(0.6 * seconds([1, 15]));
  });

  test.each([15, 16])('the heat map of %i queens is one join, and agrees with counts on its squares', (n) => {
    const work = cheapestOffer('heatmap', square(n));
    expect(work.method).toBe('half-board-join');
    const { count, counts } = finish(work);
    expect(`${count}`).toBe(published('A000170', n));
    expect(counts.reduce((sum, each) => sum + each)).toBe(BigInt(n) * count);
    for (const at of [0, 2 * n + 7, 7 * n + 7, n * n - 5]) {
      expect(`${counts[at]}`).toBe(countBy(joining, square(n, { fixed: [at] })));
    }
  });

  test.each([15, 16])('offsets for %i queens follow the mirror, and agree with the walk', (n) => {
    const set = openSet(cheapestOffer('indexing', square(n)));
    const walk = cheapestOffer('walk', square(n));
    expect(`${set.count}`).toBe(published('A000170', n));
    for (const index of [0n, 1n, set.count / 7n, set.count / 3n, set.count / 2n]) {
      const [first, ...rest] = take(set.from(index), 3000);
      expect(isNonAttacking(square(n), first)).toBe(true);
      expect(set.rank(first)).toBe(index);
      expect(comparePlacements(first, rest[0])).toBeLessThan(0);
      expect(take(walk.after(first, noCheckpoint), rest.length).join(' ')).toBe(rest.join(' '));
      const mirrored = first.map((at) => at + n - 1 - 2 * (at % n));
      expect(set.unrank(set.count - 1n - index)).toEqual(mirrored);
    }
  });

  test('a rectangle has the same count by either side', () => {
    const tall = makeProblem({ rows: 12, cols: 10, blocked: [13] });
    expect(openSet(cheapestOffer('indexing', tall)).count).toBe(finish(cheapestOffer('count', tall)).count);
  });
});

describe('long work', () => {
  test('reaches 23 queens in short units, and no further', () => {
    for (const rest of [{}, { blocked: [1] }, { unique: true }]) {
      const work = cheapestOffer('count', square(23, rest));
      expect(work.units).toBeLessThanOrEqual(MAX_UNITS);
      expect(work.seconds / work.units).toBeLessThan(5);
      expect(cheapestOffer('count', square(24, rest))).toBeUndefined();
    }
  });

  test('the units of a board with marks are not those of the release once they use a symmetry', () => {
    const versionOf = (blocked) => cheapestOffer('count', square(17, { blocked })).version;
    expect(versionOf([1])).toMatch(/^2 /);
    expect(versionOf([0])).not.toMatch(/^2 /);
  });

  test('a count up to symmetry has the units of the plain count, so that saved counts keep their keys', () => {
    const [plain, classes] = [false, true].map((unique) => cheapestOffer('count', square(17, { unique })));
    expect(classes).toMatchObject({
      method: 'burnside+half-board-join',
      version: plain.version,
      units: plain.units,
    });
  });

  test('a unit that is broken off at any checkpoint gives the same part when run again', () => {
    const work = cheapestOffer('count', square(18));
    let checkpoints = 0;
    const part = work.run(1, () => checkpoints++);
    expect(checkpoints).toBeGreaterThan(10);
    for (let left of [0, 3, checkpoints >> 1]) {
      const cancel = () => {
        if (left-- === 0) throw new Error('cancelled');
      };
      expect(() => work.run(1, cancel)).toThrow('cancelled');
      expect(work.run(1, noCheckpoint)).toBe(part);
    }
  });
});
