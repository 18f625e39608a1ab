import { expect, test } from 'vitest';
import { check, count, solve } from '../../src/index.js';
import { obstacleTo } from '../../src/model/obstacles.js';
import { makeProblem } from '../../src/model/problem.js';
import { replyHere } from '../../src/questions/computations/reply-here.js';
import { solve as solving } from '../../src/questions/solve.js';
import { byRowsSolver } from '../../src/specialists/find-one/by-rows.js';
import { linearSolver } from '../../src/specialists/find-one/linear.js';
import { noCheckpoint } from '../../src/work/work.js';
import { bruteForce, clash } from '../support/brute-force.js';
import { finish } from '../support/conformance.js';

const range = (length) => Array.from({ length }, (_, i) => i);
const replyTo = (input) => replyHere(solving, solving.read(input), noCheckpoint);

test('n queens on a torus: a placement where the side is coprime to 6, and else the reason', () => {
  for (const n of [...range(60).map((i) => i + 4), 101, 1000, 10_001, 999_999]) {
    const { item, reason } = replyTo({ n, wrap: 'torus', fields: 'columns' });
    if (n % 2 === 0 || n % 3 === 0) expect(reason).toMatch(/divisible by neither 2 nor 3/);
    else
      for (const slope of [n - 1, 0, 1])
        expect(new Set(item.columns.map((col, row) => (col + slope * row) % n)).size).toBe(n);
  }
  expect(count({ n: 30, wrap: 'cylinder' })).toBe(0n);
  expect(replyTo({ rows: 100, cols: 150, wrap: 'torus' }).reason).toMatch(/only 50 lines/);
  expect(replyTo({ n: 100, piece: 'semiqueen', wrap: 'torus' }).reason).toMatch(/side is odd/);
});

test.each([
  { n: 1001, wrap: 'torus', k: 'max' },
  { n: 1009, wrap: 'torus', fixed: '500:3,502:13', blocked: '0:0,1:2' },
  { n: 1009, wrap: 'torus', piece: 'amazon' },
  { n: 999, wrap: 'torus', piece: 'semiqueen' },
  { n: 300, wrap: 'torus', k: 270 },
  { rows: 100, cols: 200, wrap: 'torus' },
  { rows: 297, cols: 99, wrap: 'torus' },
  { rows: 100, cols: 150, wrap: 'torus', k: 'max' },
  { rows: 200, cols: 300, wrap: 'cylinder' },
])('a placement of %j', (problem) => {
  expect(check({ ...problem, item: solve(problem) }).valid).toBe(true);
});

function* smallBoards(sides) {
  for (const piece of ['queen', 'semiqueen', 'amazon', 'empress'])
    for (const wrap of ['torus', 'cylinder'])
      for (const rows of sides) for (const cols of sides) yield { piece, wrap, rows, cols };
}

test('what the construction and the local search place on a wrapped board does not clash', () => {
  const placed = new Map([linearSolver, byRowsSolver].map((solver) => [solver, 0]));
  for (const board of smallBoards([1, 5, 6, 11, 22])) {
    const side = Math.min(board.rows, board.cols);
    for (const [solver, k] of [
      [linearSolver, side],
      [linearSolver, side >> 1],
      [byRowsSolver, side >> 2],
    ]) {
      const problem = makeProblem({ ...board, k, blocked: k > 1 ? [0] : [] });
      const work = solver.solve(problem);
      if (!work) continue;
      const { placement } = finish(work);
      const faults = placement.filter(
        (a) => problem.blocked.includes(a) || placement.some((b) => a < b && clash(problem, a, b)),
      );
      expect([new Set(placement).size, faults], JSON.stringify(problem)).toEqual([k, []]);
      placed.set(solver, placed.get(solver) + 1);
    }
  }
  expect(Math.min(...placed.values())).toBeGreaterThan(100);
});

test('an obstacle is named only where brute force finds no placement', () => {
  const obstructed = [...smallBoards([1, 2, 3, 4, 6])]
    .map(makeProblem)
    .filter((problem) => obstacleTo(problem, problem.k));
  expect(obstructed.length).toBeGreaterThan(30);
  expect(obstructed.filter((problem) => bruteForce(problem).placements.length > 0)).toEqual([]);
});
