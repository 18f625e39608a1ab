import { expect, test } from 'vitest';
import { countWork, distributionWork, heatWork } from '../../src/engines/search/counting.js';
import { planSearch, searchEngine } from '../../src/engines/search/engine.js';
import { reorderedSweepEngine, sweepEngine } from '../../src/engines/sweep/solver.js';
import { check, count, explain, hint, puzzle, solve } from '../../src/index.js';
import { modelOf } from '../../src/model/model.js';
import { makeProblem } from '../../src/model/problem.js';
import { SOLVERS } from '../../src/planner/planner.js';
import { readProblem } from '../../src/schemas/read-problem.js';
import { writeProblem } from '../../src/schemas/write-problem.js';
import { bruteForce } from '../support/brute-force.js';
import { conform, finish } from '../support/conformance.js';
import { dominationProblems } from '../support/wide-problems.js';

const PROBLEMS = Number(process.env.SEARCH_PROBLEMS ?? 120);

test('every solver agrees with brute force', () => {
  const used = new Set();
  for (const problem of [
    ...dominationProblems(25, PROBLEMS),
    ...dominationProblems(26, PROBLEMS / 4, 12, true),
  ])
    for (const solver of SOLVERS) if (conform(solver, problem).length > 0) used.add(solver.name);
  expect([...used]).toEqual(
    expect.arrayContaining([searchEngine.name, sweepEngine.name, 'propagation', 'Burnside']),
  );
}, 120_000);

test.each([
  { piece: 'bishop' },
  { piece: 'bishop', k: 'max', fixed: [0] },
  { piece: 'knight', dominate: 'total', k: 9 },
  { piece: 'bishop', dominate: 'total', blocked: [1], k: 'any' },
])('choices that share no target are counted apart: %j', (given) => {
  const solver = SOLVERS.find(({ name }) => name === 'components');
  expect(conform(solver, makeProblem({ rows: 4, cols: 4, dominate: true, ...given }))).toEqual(
    given.k === 'max' ? ['count', 'distribution'] : ['count'],
  );
});

test('a sweep by columns numbers the placements by rows', () => {
  const solver = SOLVERS.find(({ name }) => name === reorderedSweepEngine.name);
  for (const rest of [{ k: 'min' }, { k: 9, dominate: 'total', blocked: [3, 17], fixed: [20] }]) {
    const problem = makeProblem({ piece: 'king', rows: 2, cols: 14, dominate: true, ...rest });
    const oracle = () => {
      const indexing = SOLVERS.find(({ name }) => name === searchEngine.name).indexing(problem);
      const set = indexing.open(finish(indexing.work), () => {});
      return { pieces: set.pieces, placements: [...set.from(0n)] };
    };
    expect(conform(solver, problem, oracle)).toEqual(['indexing']);
  }
});

test.each([
  { piece: 'queen', rows: 4, cols: 5, k: 'any' },
  { piece: 'queen', rows: 5, cols: 5, k: 6, dominate: 'total', walls: [7] },
  { piece: 'king', rows: 17, cols: 4, k: 'min', dominate: 'total' },
  { piece: 'knight', rows: 5, cols: 5, k: 8, blocked: [0, 4] },
  { piece: 'rook', rows: 5, cols: 5, k: 'min', wrap: 'torus' },
  { piece: 'silver', rows: 5, cols: 5, k: 'min', fixed: [12] },
  { piece: 'king', rows: 23, cols: 3, k: 'min', blocked: [0, 2, 3, 5, 6, 8, 9] },
])('the search, cut into units, agrees with the sweep on %j', (given) => {
  const model = modelOf(makeProblem({ dominate: true, ...given }));
  const cutUp = (everySize) => {
    const plan = planSearch(model, everySize);
    return { ...plan, prediction: { ...plan.prediction, seconds: 4 } };
  };
  const heat = finish(sweepEngine.heatmap(model));
  expect(heat.count).toBeGreaterThan(0n);
  expect(finish(heatWork(cutUp(false)))).toEqual(heat);
  expect(finish(countWork(planSearch(model, false))).count).toBe(heat.count);
  if (model.size <= 25)
    expect(finish(distributionWork(cutUp(true)))).toEqual(finish(sweepEngine.distribution(model)));
});

// biome-ignore format: a table
test.each([
  ['A075458', {}, 'pieces', 1, '1 1 1 2 3 3 4 5 5'],
  ['A002564', {}, 'count', 1, '1 4 1 12 186 4 86 4860 114'],
  ['A002563', { unique: true }, 'count', 1, '1 1 1 3 37 1 13 638'],
  ['A303003', { dominate: 'total' }, 'pieces', 2, '2 2 2 3 4 4 5'],
  ['A002566', { dominate: 'total' }, 'count', 1, '0 6 20 12 70 960 22 352'],
  ['A287070', { k: 'any' }, 'count', 1, '1 15 495 64903 33487853'],
  ['A347554', { piece: 'king' }, 'count', 1, '1 4 1 256 79 1 243856 3600 1'],
  ['A133791', { piece: 'king', k: 'any' }, 'count', 1, '1 15 417 50625 24879489 48231228511 373654052856545 11546079143118274625'],
  ['A006075', { piece: 'knight' }, 'pieces', 1, '1 4 4 4 5 8 10'],
  ['A103315', { piece: 'knight' }, 'count', 1, '1 1 8 9 47 127 10 2'],
  ['A287071', { piece: 'knight', k: 'any' }, 'count', 1, '1 1 131 29797 13193525'],
])('%s of the OEIS', (_, given, field, first, terms) => {
  const found = terms.split(' ').map((_, i) => field === 'count' ? count({ n: first + i, dominate: true, ...given }) : solve({ n: first + i, dominate: true, ...given }).squares.length);
  expect(found.join(' ')).toBe(terms);
});

test.each([6, 7])('the search and the sweep agree on the dominating sets of queens for n=%i', (n) => {
  const model = modelOf(makeProblem({ rows: n, cols: n, dominate: true, k: 'any' }));
  expect(finish(searchEngine.count(model))).toEqual(finish(sweepEngine.count(model)));
});

test('a given number of pieces is placed on a board that is too large to count', () => {
  const problem = { n: 30, k: 22, dominate: 'total', blocked: '0:0' };
  expect(check({ ...problem, item: solve(problem) })).toMatchObject({ valid: true, pieces: 22 });
});

test('the patterns of the fewest pieces agree with brute force', () => {
  const solver = SOLVERS.find(({ name }) => name === 'dominating patterns');
  const rules = [{ dominate: true }, { dominate: 'total' }, { maximal: true }];
  const marks = [
    {},
    { fixed: [1, 2] },
    { blocked: [0, 1, 2, 3] },
    { blocked: [0] },
    { fixed: [3] },
    { walls: [1] },
    { wrap: 'torus' },
  ];
  let checked = 0;
  for (const piece of ['rook', 'bishop', 'king', 'queen'])
    for (const [rows, cols] of [
      [1, 4],
      [2, 2],
      [3, 3],
      [4, 3],
      [2, 5],
      [4, 4],
    ])
      for (const k of ['min', 'max', 'any', 2, 4])
        for (const given of rules.flatMap((rule) => marks.map((mark) => ({ ...rule, ...mark }))))
          checked += conform(solver, makeProblem({ piece, rows, cols, k, ...given })).length;
  expect(checked).toBeGreaterThan(900);
});

test.each([
  [{ n: 12, piece: 'rook', dominate: true }, 12],
  [{ rows: 300, cols: 200, piece: 'rook', dominate: 'total' }, 200],
  [{ n: 100, piece: 'rook', dominate: true, fixed: '0:0,0:1,1:0', blocked: '5:0' }, 101],
  [{ n: 200, piece: 'bishop', dominate: true }, 200],
  [{ n: 31, piece: 'bishop', k: 'min' }, 31],
  [{ rows: 100, cols: 32, piece: 'king', dominate: true }, 34 * 11],
  [{ n: 200, piece: 'king', k: 'min' }, 67 * 67],
  [{ n: 30, piece: 'king', dominate: true, fixed: '1:1', blocked: '0:0' }, 100],
  [{ n: 30, piece: 'bishop', maximal: true, k: 30 }, 30],
  [{ n: 200, piece: 'knight', dominate: 'total', k: 'max', blocked: '0:0' }, 39_999],
  [{ n: 200, k: 250, dominate: true }, 250],
])('%j is solved by a pattern', (problem, pieces) => {
  expect(check({ ...problem, item: solve(problem) })).toMatchObject({ valid: true, pieces });
});

test('fewer rooks or bishops than rows do not dominate', () => {
  expect(solve({ n: 30, piece: 'bishop', k: 29, maximal: true })).toBeNull();
  expect(solve({ n: 50, piece: 'rook', k: 49, dominate: true })).toBeNull();
});

test('where the fixed pieces dominate already, any others may be added', () => {
  const problem = { rows: 1, cols: 20, fixed: '0:0', dominate: true };
  expect(['min', 4, 'any'].map((k) => count({ ...problem, k }))).toEqual([1n, 969n, 2n ** 19n]);
  const model = modelOf(makeProblem({ rows: 1, cols: 20, fixed: [0], dominate: true, k: 'any' }));
  expect(finish(searchEngine.count(model)).count).toBe(2n ** 19n);
});

test('rooks fill every row or every column', () => {
  expect(count({ n: 6, piece: 'rook', dominate: true })).toBe(2n * 6n ** 6n - 720n);
});

test('where nothing dominates, the count is 0 and there is no number of pieces', () => {
  const problem = { n: 3, piece: 'knight', dominate: 'total' };
  expect(count(problem)).toBe(0n);
  const reply = check({ ...problem, squares: 'a1' });
  expect(reply).toMatchObject({ valid: false, pieces: null, k: 'min', dominate: 'total' });
  expect(reply).not.toHaveProperty('maximal');
});

test.each([
  [{ squares: 'a1 b2', k: 2 }, []],
  [{ squares: 'a1' }, ['Squares are neither filled nor attacked: b3, c2.']],
  [{ squares: 'a1', blocked: 'b3', walls: 'c2' }, ['Squares are neither filled nor attacked: b3.']],
  [{ squares: 'b2', k: 1, dominate: 'total' }, ['Squares are not attacked: b2.']],
  [{ squares: 'a1 b2' }, ['The problem has 1 piece, not 2.']],
])('a check of %j gives its reasons', (given, messages) => {
  const { valid, reasons } = check({ n: 3, dominate: true, ...given });
  expect([valid, reasons.map(({ message }) => message)]).toEqual([messages.length === 0, messages]);
});

test.each([
  [count, { army: 'KQ' }, 'army'],
  [count, { fixed: 'K@a1 Q@c2' }, 'an army does not go with dominate'],
  [count, { sides: 2 }, 'sides or dominate'],
  [count, { maximal: true }, 'maximal alone'],
  [count, { dominate: 'all' }, 'true, false or total'],
  [hint, { perRow: 1 }, 'dominating pieces may'],
  [explain, { perRow: 1 }, 'dominating pieces may'],
  [puzzle, { clues: 'regions' }, 'clues=fixed'],
  [puzzle, { k: 'any' }, 'how many'],
])('refusal %# says why', (ask, given, words) => {
  expect(() => ask({ n: 4, dominate: true, ...given })).toThrow(words);
});

test.each(['fixed', 'blocked'])('by brute force, %s clues leave one solution', (clues) => {
  const solvable = dominationProblems(3, 80).filter(
    (problem) => problem.k !== 'any' && bruteForce(problem).placements.length > 0,
  );
  expect(solvable.length).toBeGreaterThan(15);
  for (const [seed, given] of solvable.entries()) {
    const { problem } = puzzle({ ...writeProblem(given), clues, seed });
    expect(count(problem), JSON.stringify(problem)).toBe(1n);
    expect(bruteForce(readProblem(problem)).placements).toHaveLength(1);
  }
});
