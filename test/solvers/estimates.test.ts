// Estimates are held against exact counts, with the exact way of the route switched off. NCHESS_SEED gives other problems.

import { describe, expect, test } from 'vitest';
import { exactInterval, intervalOf, NO_TOURS, withTour } from '../../src/estimates/interval.js';
import { estimateWork } from '../../src/estimates/work.js';
import * as nchess from '../../src/index.js';
import { cheapestOffer } from '../../src/planner/planner.js';
import { count } from '../../src/questions/count.js';
import { estimate } from '../../src/questions/estimate.js';
import { estimateByRejection } from '../../src/sampling/estimate.js';
import { noCheckpoint, runWork } from '../../src/work/work.js';
import { compared, comparedFamilies, FAMILIES, holds } from '../support/estimates.js';
import oeis from '../support/oeis.json';
import { sideProblems } from '../support/side-problems.js';
import { dominationProblems, symmetricProblems, wideProblems } from '../support/wide-problems.js';

const SEED = Number(process.env.NCHESS_SEED ?? 1);
const problemOf = (input) => count.read(input).problem;

describe('the interval', () => {
  test('holds the count for at least 90% of 200 problems, and is as narrow as was asked', () => {
    const results = comparedFamilies(200, SEED, 0.3, 1);
    expect(results.filter(({ truth, exact }) => truth < 100 || exact)).toEqual([]);
    expect(results.filter(({ interval }) => !(interval.reached > 0 && interval.reached <= 0.3))).toEqual([]);
    expect(results.filter(({ interval, truth }) => holds(interval, truth)).length).toBeGreaterThanOrEqual(
      180,
    );
    // A family whose estimates are biased would hide among the others.
    const errors = results.map(
      ({ interval, truth }) => Math.log(interval.estimate / truth) / interval.reached,
    );
    const biases = FAMILIES.map((_, family) =>
      errors.reduce((sum, error, i) => sum + (i % FAMILIES.length === family ? error / 10 : 0), 0),
    );
    expect(Math.max(...biases.map(Math.abs))).toBeLessThan(0.6);
  });

  test('holds under every mixture of rules, and no placement is found where there is none', () => {
    const problems = [
      ...wideProblems(SEED, 25),
      ...symmetricProblems(SEED, 25),
      ...dominationProblems(SEED, 10),
      ...dominationProblems(SEED, 10, 12, true),
      ...sideProblems(SEED, 10),
      ...sideProblems(SEED, 10, true),
    ].filter((problem) => cheapestOffer('count', problem).method !== 'inspection');
    const results = problems.map((problem, i) => compared(problem, i, 0.3, 1));
    const [none, some] = [results.filter(({ truth }) => !truth), results.filter(({ truth }) => truth)];
    expect(none.length).toBeGreaterThan(5);
    expect(none.filter(({ interval, exact }) => interval && !exact)).toEqual([]);
    expect(some.filter(({ interval, truth }) => !holds(interval, truth)).length).toBeLessThan(
      some.length / 10,
    );
    expect(some.filter(({ interval, truth }) => !(Math.abs(interval?.estimate / truth - 1) < 0.5))).toEqual(
      [],
    );
  });

  test('is only a pair of bounds where one tour carries the weight', () => {
    const logWeights = [...new Array(999).fill(0), Math.log(1e9)];
    expect(intervalOf(logWeights.reduce(withTour, NO_TOURS), Math.log(5.55e30) - 1e-9, 0.05)).toEqual({
      estimate: '1.00e6',
      low: '2.50e4',
      high: '5.55e30',
      reached: null,
    });
  });

  test('has every digit of an exact count', () => {
    const texts = ['0', '7', '92', '14200', '1000'].map((digits) => exactInterval(digits).estimate);
    expect(texts).toEqual(['0', '7e0', '9.2e1', '1.42e4', '1e3']);
  });
});

describe('an estimate', () => {
  test.each([
    [27, oeis.A000170.terms[27]],
    // Zhang and Ma, Physical Review E 79, 016703 (2009), by another Monte Carlo method.
    [30, '3.3731e20'],
  ])('of %i queens agrees with the published value', (n, published) => {
    const reply = nchess.estimate({ n, seed: 1, precision: 0.25 });
    expect(reply).toMatchObject({
      exact: false,
      method: 'monte-carlo',
      pieces: n,
      precision: 0.25,
      seed: '1',
    });
    expect([holds(reply, Number(published)), reply.reached <= 0.25, 'count' in reply]).toEqual([
      true,
      true,
      false,
    ]);
  });

  test('goes far beyond doubles', () => {
    const input = { rows: 4, cols: 1000, piece: 'king', k: 200 };
    const digits = String(nchess.count(input));
    const { interval } = runWork(estimateWork({ problem: problemOf(input), seed: '1', precision: 0.2 }));
    const scaled = (text) => Number(text.replace(/\d+$/, (power) => power - digits.length));
    expect(digits.length).toBeGreaterThan(310);
    expect(holds({ low: scaled(interval.low), high: scaled(interval.high) }, Number(`0.${digits}`))).toBe(
      true,
    );
  });

  test.each([
    { n: 100_000, k: 4 },
    { n: 200, k: 3, unique: true },
    { rows: 5, cols: 60, piece: 'king', k: 9, fixed: '2:2', blocked: '0:0,4:7' },
    { rows: 3, cols: 40, army: 'KKKNNN' },
  ])('by rejection is near the count of %j', (input) => {
    const { interval } = runWork(
      estimateByRejection({ problem: problemOf(input), seed: '1', precision: 0.1 }),
    );
    expect(Math.abs(interval.estimate / Number(nchess.count(input)) - 1)).toBeLessThan(
      1.5 * interval.reached,
    );
    expect(interval.reached).toBeLessThanOrEqual(0.1);
  });

  test('reaches a few pieces on a board that has no model', () => {
    // Nearly all of the 10^70 / 7! sets of squares are placements.
    expect(holds(nchess.estimate({ n: 100_000, k: 7, seed: 1 }), 1.9827e66)).toBe(true);
  });

  test('depends on its seed, and not on who does which unit', () => {
    const workFor = (seed) =>
      estimateWork({ problem: problemOf({ n: 9 }), seed, precision: 0.3 }, undefined, 1);
    const work = workFor('5');
    const parts = Array.from({ length: work.units }, (_, unit) =>
      JSON.parse(
        JSON.stringify((unit % 4 === 3 ? workFor('5') : work).run(work.units - 1 - unit, noCheckpoint)),
      ),
    ).reverse();
    expect(workFor('5').combine(parts, noCheckpoint)).toEqual(runWork(workFor('5')));
    expect(runWork(workFor(String(2n ** 32n + 5n)))).not.toEqual(runWork(workFor('5')));
  });

  test('is the count where that is quick', () => {
    expect(nchess.estimate({ n: 8 })).toMatchObject({
      estimate: '9.2e1',
      low: '9.2e1',
      high: '9.2e1',
      exact: true,
    });
    expect(nchess.estimate({ n: 40, fixed: '0:0,0:1' })).toMatchObject({ estimate: '0', exact: true });
  });

  test('says what it could not do', () => {
    const ended = (input, precision) => {
      const question = estimate.read({ ...input, seed: 1, precision });
      const result = runWork(estimateWork(question, undefined, 0.05));
      return estimate.reply(question, { estimate: JSON.stringify({ method: 'monte-carlo', result }) });
    };
    // Queens fit on a torus only where its side is coprime to 6.
    expect(ended({ n: 12, wrap: 'torus' }, 0.05)).toMatchObject({
      ...{ estimate: null, low: null, high: null, exact: false },
      reason: expect.stringMatching(/^No placement was found/),
    });
    const short = ended({ n: 12 }, 0.05);
    expect([short.reached > 0.05, holds(short, 14200)]).toEqual([true, true]);
    expect(short.reason).toMatch(/precision of [\d.]+%, short of 5%/);
  });

  test.each([
    [{ n: 8, mod: 7 }, 'invalid-request', /leading digits/],
    [{ n: 8, precision: '5%' }, 'invalid-request', /a share from 0.001 to 1/],
    [{ n: 2000 }, 'too-large', /limit is 1048576 squares/],
    [{ n: 200, piece: 'king', k: 9000 }, 'too-large', /too many pieces/],
    [{ n: 200, precision: 0.001 }, 'too-large', /too much time at precision=0.001/],
    [{ n: 12, sides: 2 }, 'too-large', /Give a number for k/],
  ])('of %j is refused', (input, code, message) => {
    expect(() => nchess.estimate(input)).toThrow(
      expect.objectContaining({ code, message: expect.stringMatching(message) }),
    );
  });
});
