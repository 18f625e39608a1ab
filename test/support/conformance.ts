import { readFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { expect } from 'vitest';
import { askSolver } from '../../src/planner/planner.js';
import { secondsOf, workIn } from '../../src/sets/offers.js';
import { noCheckpoint } from '../../src/work/work.js';
import { bruteForce, bySize } from './brute-force.js';

/** Runs work as the service does: units in any order, and their parts through JSON. */
export function finish(work) {
  const parts = new Array(work.units);
  for (let unit = work.units - 1; unit >= 0; unit--) {
    const part = work.run(unit, noCheckpoint);
    parts[unit] = work.units > 1 ? JSON.parse(JSON.stringify(part)) : part;
  }
  return work.combine(parts, noCheckpoint);
}

export const openSet = (indexing) => indexing.open(structuredClone(finish(indexing.work)), noCheckpoint);

export function take(iterable, limit) {
  const taken = [];
  for (const item of iterable) {
    if (taken.push(item) >= limit) break;
  }
  return taken;
}

const METHODS = readFileSync(new URL('../../docs/methods.md', import.meta.url), 'utf8');
const isUnexplained = (name) => !METHODS.includes(`\`${name}\``);

const LISTED = 300;
const probes = (length) =>
  [...new Set([0, 1, length >> 2, length >> 1, length - 2, length - 1])].filter((i) => i >= 0 && i < length);
const isSame = (a, b) => a.length === b.length && a.every((choice, i) => choice === b[i]);
const text = (placements) => placements.map((placement) => `[${placement}]`).join();

// Vitest is slow at so many comparisons, so it sees only those that look wrong.
function expectEqual(actual, expected, label) {
  if (!isDeepStrictEqual(actual, expected)) expect(actual, label).toEqual(expected);
}

function expectListed(listed, expected, label) {
  if (listed.length !== expected.length || !expected.every((each, i) => isSame(each, listed[i])))
    expect(text(listed), label).toBe(text(expected));
}

function heatOf({ rows, cols, army, sides = 1 }, placements) {
  const counts = new Array(rows * cols).fill(0);
  for (const placement of placements)
    for (const choice of placement) counts[Math.floor(choice / (army?.length ?? sides))]++;
  return counts.map(BigInt);
}

/** Holds all that a solver offers for a problem against an oracle, and returns the topics that it checked. */
export function conform(solver, problem, oracle = bruteForce, mostSeconds = Infinity) {
  return outcomesOf(solver, problem, oracle, mostSeconds)
    .filter(({ outcome }) => outcome === 'checked')
    .map(({ topic }) => topic);
}

/** What became of each offer: it was `checked`, it was passed over as `slow`, or its work `gave up`. */
export function outcomesOf(solver, problem, oracle = bruteForce, mostSeconds = Infinity, only = undefined) {
  const outcomes = [];
  const check = (topic, verify) => {
    const offer = !only || only === topic ? askSolver(solver, topic, problem) : undefined;
    if (!offer) return;
    expectEqual(workIn(offer)?.method.split('+').filter(isUnexplained) ?? [], [], 'not in docs/methods.md');
    const note = (outcome) => outcomes.push({ topic, outcome, seconds: secondsOf(offer) });
    if (secondsOf(offer) > mostSeconds) return note('slow');
    const { pieces, placements } = oracle(problem);
    const label = `${topic} by ${solver.name} on ${JSON.stringify(problem)}`;
    try {
      verify(offer, { pieces, count: BigInt(placements.length) }, placements, label);
    } catch (error) {
      // Only work that says so may give up.
      if (error.code === 'too-large' && offer.fallbackSeconds === Infinity) return note('gave up');
      throw error;
    }
    note('checked');
  };

  check('count', (work, tally, _placements, label) => expectEqual(finish(work), tally, label));

  check('indexing', (indexing, tally, placements, label) => {
    const set = openSet(indexing);
    expectEqual({ pieces: set.pieces, count: set.count }, tally, label);
    expectEqual(take(set.from(set.count), 1), [], label);
    for (const i of probes(placements.length)) {
      expectEqual(set.unrank(BigInt(i)), placements[i], label);
      expectEqual(set.rank(placements[i]), BigInt(i), label);
      expectListed(take(set.from(BigInt(i)), LISTED), placements.slice(i, i + LISTED), label);
    }
  });

  check('walk', (walk, tally, placements, label) => {
    expectEqual(walk.pieces, tally.pieces, label);
    for (const i of [-1, ...probes(placements.length)]) {
      const listed = take(walk.after(placements[i] ?? null, noCheckpoint), LISTED);
      expectListed(listed, placements.slice(i + 1, i + 1 + LISTED), label);
    }
  });

  if (problem.k === 'max' && oracle === bruteForce) {
    check('distribution', (work, _tally, _placements, label) => {
      expectEqual(
        finish(work),
        bySize(problem).map((list) => BigInt(list.length)),
        label,
      );
    });
  }

  if (!problem.unique) {
    check('heatmap', (work, tally, placements, label) => {
      expectEqual(finish(work), { ...tally, counts: heatOf(problem, placements) }, label);
    });

    check('solve', (work, tally, placements, label) => {
      const { pieces, placement } = finish(work);
      expectEqual(pieces, tally.pieces, label);
      expectEqual(placement !== null, placements.length > 0, label);
      if (placement)
        expectEqual(
          placements.some((member) => isSame(member, placement)),
          true,
          label,
        );
    });
  }
  return outcomes;
}
