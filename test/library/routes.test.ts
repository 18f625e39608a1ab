// Holds every route against brute force on seeded random problems with all the rules, from parameters to reply.
// NCHESS_PROBLEMS says how many, and NCHESS_SEED which.

import { deepStrictEqual as same } from 'node:assert';
import { expect, test } from 'vitest';
import * as nchess from '../../src/index.js';
import { seededRandom, shuffled } from '../../src/numbers/random.js';
import { replyHere } from '../../src/questions/computations/reply-here.js';
import { examples } from '../../src/questions/examples.js';
import { writeProblem } from '../../src/schemas/write-problem.js';
import { noCheckpoint } from '../../src/work/work.js';
import { bruteForce, bySize, imageMaps, requiredMaps } from '../support/brute-force.js';
import { sideProblems } from '../support/side-problems.js';
import { dominationProblems, symmetricProblems, wideProblems } from '../support/wide-problems.js';

const PROBLEMS = Number(process.env.NCHESS_PROBLEMS ?? 300);
const SEED = Number(process.env.NCHESS_SEED ?? 25);
/** Each problem is counted, and put to so many of the eight other routes. */
const OTHER_ROUTES = Number(process.env.NCHESS_ROUTES ?? 2);

/** What names each kind in a list of squares: its piece, or its colour. */
const kindsIn = ({ army, sides = 1 }) => army?.map((troop) => troop.piece) ?? [...Array(sides).keys()];
const plain = (problem) => ({ ...problem, unique: false });
const indexIn = (placements, placement) => placements.map(String).indexOf(String(placement));

function placementOf(problem, item) {
  const kinds = kindsIn(problem);
  return item.squares.map(
    ([row, col], i) =>
      (row * problem.cols + col) * kinds.length + kinds.indexOf((item.kinds ?? item.sides)?.[i] ?? 0),
  );
}

function squaresOf(problem, placement) {
  const kinds = kindsIn(problem);
  return placement.map((choice) => {
    const square = Math.floor(choice / kinds.length);
    const at = `${Math.floor(square / problem.cols)}:${square % problem.cols}`;
    return kinds.length > 1 ? `${kinds[choice % kinds.length]}@${at}` : at;
  });
}

/** Whether the clauses hold once the squares are set. Those decide all other variables, so units suffice. */
function satisfies(clauses, choices, placement) {
  const values = new Map(
    Array.from({ length: choices }, (_, choice) => [choice + 1, placement.includes(choice)]),
  );
  const truth = (literal) => values.get(Math.abs(literal)) === literal > 0;
  for (let open = clauses, before = Infinity; open.length > 0; ) {
    if (open.length === before) throw new Error('The squares leave a variable undecided.');
    before = open.length;
    for (const clause of open.filter((each) => !each.some(truth))) {
      const unset = clause.filter((literal) => !values.has(Math.abs(literal)));
      if (unset.length === 0 && !clause.some(truth)) return false;
      if (unset.length === 1 && !clause.some(truth)) values.set(Math.abs(unset[0]), unset[0] > 0);
    }
    open = open.filter((clause) => !clause.some(truth));
  }
  return true;
}

/** Each takes the problem, its parameters, and the means to draw a number below a bound or a set of choices to judge. */
const ROUTES = {
  count(problem, input) {
    const { pieces, placements } = bruteForce(problem);
    const set = nchess.placements(input);
    same([set.count, set.pieces], [BigInt(placements.length), pieces]);
  },

  distribution(problem, { k: _k, ...input }) {
    if (problem.army) return false;
    same(
      nchess.distribution(input),
      bySize(problem).map((list) => BigInt(list.length)),
    );
  },

  pages(problem, input, { below }) {
    const { placements } = bruteForce(problem);
    const offset = below(2) * below(placements.length);
    const page = (position) =>
      replyHere(examples, examples.read({ ...input, ...position, limit: 3 }), noCheckpoint);
    const first = page({ offset });
    same(first.nextCursor !== null, placements.length > offset + 3);
    const items = [...first.items, ...(first.nextCursor ? page({ cursor: first.nextCursor }).items : [])];
    same(
      items.map((item) => [Number(item.index), placementOf(problem, item)]),
      placements.slice(offset, offset + 6).map((placement, i) => [offset + i, placement]),
    );
    if (!problem.unique) return;
    const images = (item) => imageMaps(problem).map((image) => `${image(placementOf(problem, item))}`);
    for (const item of items.slice(0, 1)) same(item.orbit, new Set(images(item)).size);
  },

  sample(problem, input) {
    const { placements } = bruteForce(problem);
    const items = nchess.sample({ ...input, limit: 3, seed: SEED });
    same(items.length, placements.length > 0 ? 3 : 0);
    for (const item of items) same(placementOf(problem, item), placements[Number(item.index)]);
  },

  solve(problem, input) {
    const { placements } = bruteForce(plain(problem));
    const item = nchess.solve(input);
    same(item ? indexIn(placements, placementOf(problem, item)) >= 0 : false, placements.length > 0);
    same(item === null, placements.length === 0);
  },

  check(problem, input, { candidate }) {
    const placement = candidate();
    const verdict = nchess.check({ ...input, squares: squaresOf(problem, placement) });
    const valid = indexIn(bruteForce(plain(problem)).placements, placement) >= 0;
    same([placement, verdict.valid, verdict.reasons.length === 0], [placement, valid, valid]);
    const each = kindsIn(problem).length;
    const isKept = (map) =>
      placement.every((x) => placement.includes(map[Math.floor(x / each)] * each + (x % each)));
    same(
      verdict.reasons.some(({ code }) => code === 'not-symmetric'),
      !requiredMaps(problem).every(isKept),
    );
    if (!valid) return;
    const images = problem.unique
      ? imageMaps(problem).map((image) => `${image(placement)}`)
      : [`${placement}`];
    same(images.includes(`${bruteForce(problem).placements[Number(verdict.index ?? -1)]}`), true);
  },

  heatmap(problem, { unique: _unique, ...input }) {
    const counts = new Array(problem.rows * problem.cols).fill(0n);
    for (const choice of bruteForce(plain(problem)).placements.flat())
      counts[Math.floor(choice / kindsIn(problem).length)]++;
    same(nchess.heatmap(input).counts.flat(), counts);
  },

  model(problem, { unique: _unique, ...input }, { candidate }) {
    const { placements } = bruteForce(plain(problem));
    const lines = nchess.model(input).trim().split('\n');
    const clauses = lines
      .filter((line) => !/^[cp]/.test(line))
      .map((line) => line.split(' ').slice(0, -1).map(Number));
    const choices = problem.rows * problem.cols * kindsIn(problem).length;
    for (const placement of [candidate(), candidate(), candidate(), candidate()])
      same(
        [placement, satisfies(clauses, choices, placement)],
        [placement, indexIn(placements, placement) >= 0],
      );
  },

  puzzle(problem, input, { below }) {
    if (
      problem.sides ||
      bruteForce(problem).placements.length === 0 ||
      (problem.dominate && problem.k === 'any')
    )
      return false;
    const clues = problem.army || below(2) ? 'fixed' : 'blocked';
    const made = nchess.puzzle({ ...input, clues, seed: SEED });
    const { fixed = [], blocked = [] } = made.problem;
    const marked = {
      ...problem,
      fixed: placementOf(problem, { squares: fixed, kinds: problem.army && fixed.map((each) => each[2]) }),
      blocked: blocked.map(([row, col]) => row * problem.cols + col),
    };
    same(bruteForce(marked).placements, [placementOf(problem, made.solution)]);
    same(nchess.count(made.problem), 1n);
  },
};

/** A placement, one with a piece more, fewer or elsewhere, or one that only a looser problem has. */
function candidateFor(problem, below) {
  const looser = [{}, {}, { symmetry: undefined }, { k: 'any' }][below(4)];
  const { placements } = bruteForce({ ...plain(problem), ...(!(problem.army && looser.k) && looser) });
  const chosen = new Set(placements[below(placements.length)]);
  if (below(4) === 0) chosen.delete([...chosen][below(chosen.size)]);
  if (below(4) === 0) chosen.add(below(problem.rows * problem.cols * kindsIn(problem).length));
  return [...chosen].sort((a, b) => a - b);
}

const DRAWERS = [false, true].flatMap((symmetric) => [
  symmetric ? symmetricProblems : wideProblems,
  symmetric ? symmetricProblems : wideProblems,
  (seed, length) => dominationProblems(seed, length, 10, symmetric),
  (seed, length) => sideProblems(seed, length, symmetric),
]);

function* problems() {
  for (let seed = SEED * 1e6, made = 0; made < PROBLEMS; seed++) {
    const [problem] = DRAWERS[made % DRAWERS.length](seed, 1);
    if (!problem) continue;
    made++;
    yield problem;
  }
}

test(`every route agrees with brute force on ${PROBLEMS} random problems`, {
  timeout: 60_000 + 100 * PROBLEMS,
}, () => {
  const random = seededRandom(SEED);
  const below = (bound) => Math.floor(random() * bound);
  const checked = Object.fromEntries(Object.keys(ROUTES).map((route) => [route, 0]));
  const failures = [];
  const [count, ...others] = Object.entries(ROUTES);
  for (const problem of problems()) {
    const input = writeProblem(problem);
    for (const [route, verify] of [count, ...shuffled(others, random).slice(0, OTHER_ROUTES)]) {
      try {
        if (verify(problem, input, { below, candidate: () => candidateFor(problem, below) }) !== false)
          checked[route]++;
      } catch (error) {
        failures.push(`${route} of ${JSON.stringify(input)}: ${error.message}`);
      }
    }
    if (failures.length >= 10) break;
  }
  expect(failures).toEqual([]);
  expect(Math.min(...Object.values(checked))).toBeGreaterThan((PROBLEMS * OTHER_ROUTES) / 30);
});

test('a symmetry that does not keep the problem is refused', () => {
  for (const problem of symmetricProblems(SEED, 100, false))
    expect(() => nchess.count(writeProblem(problem)), JSON.stringify(problem)).toThrow(
      /symmetry=\S+ does not keep/,
    );
});
