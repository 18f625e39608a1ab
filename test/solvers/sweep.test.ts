// The parts of the sweep that small problems do not reach by themselves: the kernel, cases, long counts, stretches.

import { describe, expect, test } from 'vitest';
import { candidatesOf } from '../../src/engines/sweep/candidates.js';
import { countByCases, countingWork } from '../../src/engines/sweep/count.js';
import { buildDiagram } from '../../src/engines/sweep/diagram.js';
import { mostPlaced, sweep } from '../../src/engines/sweep/frontier.js';
import { EVERY_K, goalOf } from '../../src/engines/sweep/goal.js';
import { heatAlong } from '../../src/engines/sweep/heat.js';
import { countInKernel, fitsKernel } from '../../src/engines/sweep/kernel.js';
import { layOut } from '../../src/engines/sweep/layout.js';
import { mirroredBits } from '../../src/engines/sweep/mirror.js';
import { predictedPlans } from '../../src/engines/sweep/plan.js';
import { variableOrder } from '../../src/engines/sweep/variable-order.js';
import { invariantUnder } from '../../src/model/invariant.js';
import { modelOf } from '../../src/model/model.js';
import { makeProblem } from '../../src/model/problem.js';
import { askSolver, cheapestOffer, SOLVERS } from '../../src/planner/planner.js';
import { engineModel } from '../../src/reductions/on-model.js';
import { tallyOf } from '../../src/sets/spectrum.js';
import { noCheckpoint } from '../../src/work/work.js';
import { probe } from '../../tools/reach/probes.js';
import { bruteForce } from '../support/brute-force.js';
import { finish } from '../support/conformance.js';
import { square } from '../support/problems.js';
import { wideProblems } from '../support/wide-problems.js';

const by = (name, need, problem) =>
  finish(
    askSolver(
      SOLVERS.find((solver) => solver.name === name),
      need,
      problem,
    ),
  );
const planOf = (model) => predictedPlans(model, goalOf(model))[0];

function kernelTally(model, order, modulus = 0, checkpoint = noCheckpoint) {
  const [ordering, goal] = [variableOrder(model, order), goalOf(model)];
  if (mostPlaced(ordering, goal) < 0) return tallyOf({ first: 0, counts: [] }, model.k);
  const layout = layOut(ordering);
  if (!fitsKernel(layout)) return undefined;
  const mirrored = mirroredBits(ordering, layout);
  return tallyOf(countInKernel(ordering, goal, { ...layout, mirrored }, modulus, checkpoint), model.k);
}

function diagramTally(model) {
  const { ordering, goal } = planOf(model);
  const { pieces, count } = buildDiagram(ordering, goal, noCheckpoint);
  return { pieces, count };
}

const plainProblems = (seed, length) =>
  wideProblems(seed, length).filter((problem) => !problem.unique && engineModel(problem));

describe('the kernel', () => {
  test('agrees with brute force in every order', () => {
    let checked = 0;
    for (const problem of plainProblems(31, 500)) {
      const model = modelOf(problem);
      const count = BigInt(bruteForce(problem).placements.length);
      for (const tally of model.orders().flatMap((order) => kernelTally(model, order) ?? [])) {
        expect(tally.count, JSON.stringify(problem)).toBe(count);
        checked++;
      }
    }
    expect(checked).toBeGreaterThan(800);
  });

  test('merges mirror images after each row, unless a mark spoils the mirror', () => {
    const mirroredLevels = (rest) => {
      const model = modelOf(makeProblem({ piece: 'knight', rows: 5, cols: 4, k: 'any', ...rest }));
      const ordering = variableOrder(model, model.orders()[0]);
      return [...mirroredBits(ordering, layOut(ordering)).keys()];
    };
    expect(mirroredLevels({})).toEqual([3, 7, 11, 15, 19]);
    expect(mirroredLevels({ blocked: [1] })).toEqual([]);
  });

  const LONG = [
    { piece: 'king', rows: 70, cols: 5, k: 50, blocked: [7, 100] },
    { piece: 'king', rows: 121, cols: 6, k: 'max', blocked: [8, 300] },
    { piece: 'knight', rows: 90, cols: 4, k: 'any', fixed: [17] },
    { piece: 'knight', rows: 40, cols: 4, k: 'min' },
    { piece: 'wazir', rows: 80, cols: 5, k: 130, maximal: true, wrap: 'cylinder' },
    { piece: 'knight', rows: 30, cols: 6, perRow: 2 },
    { piece: 'knight', rows: 12, cols: 7, k: 20, blocked: [7, 13] },
    { piece: 'king', rows: 20, cols: 8, k: 'max', wrap: 'cylinder' },
    { piece: 'gold', rows: 12, cols: 7, k: 'any', walls: [24] },
    { piece: 'king', rows: 14, cols: 7, perRow: 1, perCol: 2, blocked: [9] },
    {
      rows: 30,
      cols: 4,
      army: [
        { piece: 'king', count: 7 },
        { piece: 'wazir', count: 9 },
      ],
    },
    { piece: 'R2', rows: 60, cols: 6, k: 'any', maximal: true, walls: [20, 21, 200] },
  ];

  test.each(LONG)('gives the long counts of a diagram, and their residues: %j', (rest) => {
    const model = modelOf(makeProblem(rest));
    const { order } = candidatesOf(model)[0];
    const tally = diagramTally(model);
    expect(tally.count).toBeGreaterThan(0n);
    expect(kernelTally(model, order)).toEqual(tally);
    expect(kernelTally(model, order, 1e15 + 37).count).toBe(tally.count % BigInt(1e15 + 37));
  });

  test.each([{ k: 12 }, { k: 'max' }, { k: 'min' }, { k: 'any', maximal: true }])(
    'counts what each symmetry keeps: %j',
    (rest) => {
      const model = modelOf(square(7, { piece: 'knight', ...rest }));
      for (const symmetry of model.symmetries().slice(1)) {
        const kept = invariantUnder(model, symmetry);
        expect(kernelTally(kept, kept.orders()[0]).count).toBe(diagramTally(kept).count);
      }
    },
  );

  test('is right again after it was stopped', () => {
    const model = modelOf(square(9, { piece: 'knight', k: 'any', maximal: true }));
    const stop = (done) => {
      if (done === undefined) throw new Error('stopped');
    };
    expect(() => kernelTally(model, model.orders()[0], 0, stop)).toThrow('stopped');
    const next = modelOf(square(8, { piece: 'knight', k: 'any' }));
    expect(kernelTally(next, next.orders()[0]).count).toBe(101693175442n);
  });
});

describe('units', () => {
  test.each([
    { piece: 'king', k: 'any' },
    { piece: 'king', k: 9, blocked: [30] },
    { piece: 'king', k: 'max', fixed: [33] },
    { piece: 'king', k: 'min' },
    { piece: 'wazir', k: 'any', maximal: true },
    { piece: 'knight', k: 7, rows: 9, cols: 5 },
  ])('the cases of a torus add up to its count: %j', (rest) => {
    const model = modelOf(makeProblem({ rows: 8, cols: 7, wrap: 'torus', ...rest }));
    const [sweepPlan] = predictedPlans(
      model,
      goalOf(model),
      candidatesOf(model).filter(({ name }) => name === '0'),
    );
    expect(tallyOf(finish(countByCases(sweepPlan)), model.k)).toEqual(diagramTally(model));
  });

  test('a wide board with `perRow` is also planned by rows, which holds one quota open', () => {
    const model = modelOf(makeProblem({ rows: 8, cols: 12, piece: 'knight', perRow: 3 }));
    const plans = predictedPlans(model, goalOf(model));
    const [first, byRows] = [plans[0], plans.find(({ name }) => name === '0')];
    expect(byRows.size.states).toBeLessThan(first.size.states / 3);
  });

  test('long sweeps are split where that costs little', () => {
    expect(cheapestOffer('distribution', square(24, { piece: 'king', k: 'max' })).units).toBeGreaterThan(4);
    expect(
      cheapestOffer('count', square(17, { piece: 'king', k: 'any', wrap: 'torus' })).units,
    ).toBeGreaterThan(4);
    const [sweepPlan] = predictedPlans(modelOf(square(12, { piece: 'king' })), EVERY_K);
    expect(countingWork(sweepPlan).units).toBe(1);
  });
});

describe('the prediction of a large sweep', () => {
  test.each([
    ['knight', 13, false],
    ['knight', 16, true],
    ['zebra', 11, true],
  ])('is near its largest layer: %s on side %i, holes %s', (piece, side, constrained) => {
    const { blocked } = probe('king', 'count', { constrained }, side);
    const { ordering, goal, size } = planOf(modelOf(square(side, { piece, k: 'any', blocked })));
    let peak = 0;
    for (const { to } of sweep(ordering, goal, noCheckpoint)) peak = Math.max(peak, to.low.length);
    expect(Math.abs(Math.log2(peak / size.peakStates))).toBeLessThan(1);
  });

  test('keeps it from starting where it would run out of memory', () => {
    expect(cheapestOffer('count', square(15, { piece: 'knight', k: 76 }))).toBeDefined();
    expect(cheapestOffer('count', square(16, { piece: 'knight', k: 86 }))).toBeUndefined();
  });
});

describe('against the sweep', () => {
  const HOLES = { blocked: [3, 20, 41], walls: [28] };

  test.each([
    { piece: 'zebra', rows: 7, cols: 7, k: 9 },
    { piece: 'knight', rows: 9, cols: 9, k: 10 },
    { piece: 'knight', rows: 6, cols: 6, k: 11, wrap: 'torus' },
    { piece: 'wazir', rows: 8, cols: 9, k: 8, fixed: [10], ...HOLES },
    { piece: 'giraffe', rows: 6, cols: 8, k: 5, ...HOLES },
  ])('bipartite: %j', (rest) => {
    const problem = makeProblem(rest);
    expect(by('bipartite', 'count', problem)).toEqual(by('frontier sweep', 'count', problem));
  });

  test.each([
    { piece: 'ferz', k: 20 },
    { piece: 'camel', k: 'any', ...HOLES },
    { piece: 'dabbaba', k: 'min' },
    { piece: 'alfil', k: 30, maximal: true },
    { piece: 'bishop', k: 'max', fixed: [11], ...HOLES },
  ])('components: %j', (rest) => {
    const problem = square(8, rest);
    expect(by('components', 'count', problem)).toEqual(by('frontier sweep', 'count', problem));
  });

  test.each([
    [12, 12],
    [10, 14],
    [16, 6],
  ])('the heat map of the most kings on %i×%i', (rows, cols) => {
    const problem = makeProblem({ piece: 'king', rows, cols });
    expect(by('kings in cells', 'heatmap', problem)).toEqual(by('frontier sweep', 'heatmap', problem));
  });
});

test('a heat map in stretches has the counts with one piece fixed', () => {
  const rest = { piece: 'king', rows: 40, cols: 6, k: 30, blocked: [9] };
  const model = modelOf(makeProblem(rest));
  const sweepPlan = planOf(model);
  const { count, counts } = heatAlong(
    { ...sweepPlan, size: { ...sweepPlan.size, limbs: 2 ** 30 } },
    noCheckpoint,
  );
  expect(counts.reduce((sum, ways) => sum + ways)).toBe(30n * count);
  for (const choice of [0, 15, 16, 17, 120, 238]) {
    const fixed = modelOf(makeProblem({ ...rest, fixed: [model.choices[choice]] }));
    expect(counts[choice]).toBe(kernelTally(fixed, fixed.orders()[0]).count);
  }
});

test.each([
  ['A006506', 15, { piece: 'wazir', k: 'any' }, 52521741712869136440040654451875316861275n],
  ['A067958', 13, { piece: 'king', k: 'any', wrap: 'torus' }, 4216437656471537450175n],
  ['A067965', 15, { piece: 'ferz', k: 'any' }, 2628141044813862018744988536642011269669959n],
  ['A141243', 12, { piece: 'knight', k: 'any' }, 375615195988659173454092n],
  ['A182407', 11, { piece: 'knight', k: 'any', wrap: 'cylinder' }, 4098570575535958632n],
  ['A182408', 9, { piece: 'knight', k: 'any', wrap: 'torus' }, 242407820869n],
  ['A243281', 10, { piece: 'knight', k: 10, unique: true }, 140026612346n],
  ['A244284', 10, { piece: 'zebra', k: 10 }, 2170312156170n],
  ['A289201', 9, { piece: 'knight', k: 'any', maximal: true }, 26990541n],
])('the OEIS has this term of %s for n=%i', (_id, n, rest, count) => {
  expect(finish(cheapestOffer('count', square(n, rest))).count).toBe(count);
});

test('classes of knights are counted where the cluster expansion would give up on a symmetry', () => {
  const problem = square(11, { piece: 'knight', k: 11 });
  const { count } = finish(cheapestOffer('count', problem));
  const classes = finish(cheapestOffer('count', { ...problem, unique: true })).count;
  // Hardly any placement is symmetric.
  expect(8n * classes - count).toBeGreaterThan(0n);
  expect(8n * classes - count).toBeLessThan(count / 10_000n);
});
