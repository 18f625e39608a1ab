import { describe, expect, test } from 'vitest';
import { check, count, placements, solve } from '../../src/index.js';
import { makeProblem } from '../../src/model/problem.js';
import { seededRandom } from '../../src/numbers/random.js';
import { replyHere } from '../../src/questions/computations/reply-here.js';
import { solve as solving } from '../../src/questions/solve.js';
import { inOrderSolver } from '../../src/specialists/in-order.js';
import { onePerRowSolver } from '../../src/specialists/one-per-row.js';
import { noCheckpoint } from '../../src/work/work.js';
import { clash } from '../support/brute-force.js';
import { finish, take } from '../support/conformance.js';
import { square } from '../support/problems.js';

const range = (length) => Array.from({ length }, (_, i) => i);

/** Plain backtracking, with one piece in each row and at most one in each column. */
function* byRows(problem) {
  const { rows, cols, blocked, fixed } = problem;
  const all = range(rows * cols);
  const clashes = all.map((a) => all.map((b) => b < a && (a % cols === b % cols || clash(problem, a, b))));
  function* after(chosen) {
    const row = all.slice(chosen.length * cols, (chosen.length + 1) * cols);
    if (chosen.length === rows) yield chosen;
    for (const at of row.some((at) => fixed.includes(at)) ? row.filter((at) => fixed.includes(at)) : row)
      if (!blocked.includes(at) && !chosen.some((other) => clashes[at][other])) yield* after([...chosen, at]);
  }
  yield* after([]);
}

function marked(board, share, random) {
  const all = range(board.rows * board.cols);
  const fixed = random() < 0.5 ? [Math.floor(random() * all.length)] : [];
  return makeProblem({ ...board, fixed, blocked: all.filter((at) => random() < share && at !== fixed[0]) });
}

describe('queens in order', () => {
  // Boards of fewer than ten rows never reach the relaxation.
  test.each([
    [{ rows: 12, cols: 12 }, 0.3],
    [{ rows: 13, cols: 13 }, 0.45],
    [{ rows: 12, cols: 14 }, 0.55],
    [{ rows: 13, cols: 13, piece: 'amazon' }, 0.05],
  ])('branch and bound misses no placement of %j', (board, share) => {
    const random = seededRandom(3);
    const lengths = range(3).map(() => {
      const problem = marked(board, share, random);
      const expected = take(byRows(problem), 200);
      expect(take(inOrderSolver.walk(problem).after(null, noCheckpoint), 200)).toEqual(expected);
      return expected.length;
    });
    expect(Math.max(...lengths)).toBeGreaterThan(5);
  });

  test('it agrees with the other solvers at the start of 22 queens', () => {
    const found = take(inOrderSolver.walk(square(22)).after(null, noCheckpoint), 10);
    const expected = take(placements({ n: 22 }), 10).map(({ columns }) => columns);
    expect(found.map((placement) => placement.map((at) => at % 22))).toEqual(expected);
  });

  test('the first placement of 31 queens is the published one, and 37 are within reach', () => {
    const [[published], [large]] = [31, 37].map((n) => take(placements({ n }), 1));
    expect(published.columns.map((col) => col + 1).join(' ')).toBe(
      '1 3 5 2 4 9 11 13 15 6 18 23 26 28 31 25 27 30 7 17 29 14 10 8 20 12 16 19 22 24 21',
    );
    expect(check({ n: 37, item: large }).valid).toBe(true);
  });
});

describe('counts by sets of columns', () => {
  test.each([
    { piece: 'king', perRow: 1, perCol: 1 },
    { piece: 'king', perRow: 1, perCol: 1, wrap: 'cylinder' },
    { piece: 'knight', perRow: 1, perCol: 1 },
    { piece: 'fN', perRow: 1, perCol: 1 },
    { piece: 'Q2', perRow: 1, perCol: 1 },
    { piece: 'empress', rows: 6 },
    { piece: 'dragon-king', rows: 5 },
  ])('%j agrees with backtracking', (rules) => {
    const random = seededRandom(5);
    for (const share of [0, 0.1, 0.2]) {
      const problem = marked({ rows: 8, cols: 8, ...rules }, share, random);
      expect(finish(onePerRowSolver.count(problem)).count).toBe(BigInt([...byRows(problem)].length));
    }
  });

  test('published counts, and one that needs two moduli', () => {
    // OEIS A002464 and A137774.
    expect([1, 2, 3, 4, 5, 20].map((n) => count({ n, stars: 1 }))).toEqual([
      1n,
      0n,
      0n,
      2n,
      14n,
      327460573946510746n,
    ]);
    expect(count({ n: 15, piece: 'empress' })).toBe(36769177348n);
    const parts = [{ fixed: '3:4' }, { blocked: '3:4' }].map((marks) => count({ n: 18, stars: 1, ...marks }));
    expect(parts[0] + parts[1]).toBe(860568917787402n);
  });
});

describe('stars without regions', () => {
  test('fit exactly where the side is four times their number', () => {
    for (let n = 2; n <= 33; n++) {
      for (let stars = 1; stars <= n / 4 + 1; stars++) {
        const { item, reason } = replyHere(solving, solving.read({ n, stars }), noCheckpoint);
        if (n < 4 * stars) expect([item, reason]).toEqual([null, expect.any(String)]);
        else {
          const { squares } = item;
          const touches = (a, b) => a !== b && Math.abs(a[0] - b[0]) < 2 && Math.abs(a[1] - b[1]) < 2;
          expect(squares.filter((a) => squares.some((b) => touches(a, b)))).toEqual([]);
          const held = [0, 1].flatMap((by) =>
            range(n).map((line) => squares.filter((at) => at[by] === line).length),
          );
          expect(new Set(held)).toEqual(new Set([stars]));
        }
      }
    }
  });

  test.each([
    { n: 25, stars: 6, fixed: '3:3', blocked: '0:0' },
    { n: 100, stars: 10, fixed: '3:3,3:6,50:7' },
    { n: 1000, stars: 3, seed: 1 },
    { rows: 50, cols: 100, piece: 'king', perRow: 10, perCol: 5, wrap: 'torus' },
    { n: 100, piece: 'knight', perRow: 15 },
  ])('a placement of %j', ({ seed, ...problem }) => {
    expect(check({ ...problem, item: solve({ ...problem, seed }) }).valid).toBe(true);
  });
});
