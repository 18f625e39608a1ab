import { expect, test } from 'vitest';
import { defaultK, makeProblem, SYMMETRY_NAMES } from '../../src/model/problem.js';
import { SOLVERS } from '../../src/planner/planner.js';
import { bruteForce } from '../support/brute-force.js';
import { outcomesOf } from '../support/conformance.js';
import { openProblems, randomProblems } from '../support/problems.js';
import { sideProblems } from '../support/side-problems.js';
import { symmetricProblems, wideProblems } from '../support/wide-problems.js';

/** The fast solvers differ most on the default `k`. The others repeat much work, so a share of them will do. */
const isChosen = (problem, i) => problem.k === defaultK(problem) || i % 5 === 0;

/** A method that is this slow on so small a board is never chosen there. */
const MOST_SECONDS = 0.02;
/** These state a budget or a long set-up, whatever the size of the board. */
const mostSeconds = ({ name }) => (/propagation|any size|another order/.test(name) ? Infinity : MOST_SECONDS);

/** For each solver and topic, this many of the offers that were passed over as slow are checked after all. */
const SLOW_CHECKED = 4;
/** Where some of a solver's offers on a topic went unchecked, at least this many others were checked. */
const FEWEST_CHECKED = 10;
/** Of the offers that were run, at most this share may give up. */
const MOST_GIVEN_UP = 0.1;

const topicsOf = (solver) => Object.keys(solver).filter((key) => key !== 'name' && key !== 'looksSlow');

/** Spread over the quicker half, since the very quickest are often the trivial ones. */
function someOf(slow) {
  const quicker = slow
    .toSorted((a, b) => a.seconds - b.seconds)
    .slice(0, Math.max(slow.length >> 1, SLOW_CHECKED));
  const stride = Math.max(Math.floor(quicker.length / SLOW_CHECKED), 1);
  return quicker.filter((_, i) => (i + 1) % stride === 0).slice(0, SLOW_CHECKED);
}

/** What is wrong with how far one solver's offers on one topic were checked. */
function gapsIn(solver, topic, offers) {
  const having = (list, wanted) => list.filter(({ outcome }) => outcome === wanted);
  const slow = having(offers, 'slow');
  const late = someOf(slow).flatMap(({ problem }) =>
    outcomesOf(solver, problem, bruteForce, Infinity, topic),
  );
  const checked = having([...offers, ...late], 'checked').length;
  const givenUp = having([...offers, ...late], 'gave up').length;
  const fewest = checked < offers.length ? Math.min(FEWEST_CHECKED, offers.length) : 1;
  return [
    checked < fewest && `only ${checked} offers were checked`,
    givenUp > MOST_GIVEN_UP * (checked + givenUp) && `${givenUp} offers gave up, and ${checked} were checked`,
    2 * having(late, 'checked').length < late.length && 'most of the slow offers gave up',
  ]
    .filter(Boolean)
    .map((gap) => `${solver.name}, ${topic}: ${gap}`);
}

// Solvers are the inner loop, so that brute force lists each problem once.
test('every solver agrees with brute force on unmarked boards and on seeded random problems', () => {
  const offers = new Map(SOLVERS.map((solver) => [solver, []]));
  for (const problem of [
    ...openProblems().filter(isChosen),
    ...randomProblems(2026, 600),
    ...wideProblems(2026, 600),
    ...sideProblems(2026, 120),
    ...symmetricProblems(2026, 150),
    ...sideProblems(2026, 40, true),
    ...SYMMETRY_NAMES.map((name) => makeProblem({ piece: 'rook', rows: 5, cols: 5, symmetry: [name] })),
    ...[4, 5, 6].map((n) => makeProblem({ piece: 'king', rows: n, cols: n, perRow: 1, perCol: 1 })),
    ...['rook', 'bishop', 'king'].map((piece) => makeProblem({ piece, rows: 4, cols: 4, dominate: true })),
  ]) {
    // Models and tables are remembered for as long as their problem lives, so the solvers get a copy that is not kept.
    const copy = { ...problem };
    for (const solver of SOLVERS) {
      for (const outcome of outcomesOf(solver, copy, bruteForce, mostSeconds(solver)))
        offers.get(solver).push({ ...outcome, problem });
    }
  }
  const gaps = SOLVERS.flatMap((solver) =>
    topicsOf(solver).flatMap((topic) =>
      gapsIn(
        solver,
        topic,
        offers.get(solver).filter((offer) => offer.topic === topic),
      ),
    ),
  );
  expect(gaps).toEqual([]);
}, 300_000);
