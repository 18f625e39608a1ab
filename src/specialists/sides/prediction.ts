/** What planning needs to know of the search. Everything here is seeded, so that every thread plans the same work. */

import type { Problem } from '../../model/problem.js';
import { piecesByKind } from '../../model/quotas.js';
import { range } from '../../numbers/arithmetic.js';
import { randomBelow, seededRandom } from '../../numbers/random.js';
import { secondsFor } from '../../work/costs.js';
import { memoise } from '../../work/memoise.js';
import { spendOnPlanning } from '../../work/planning-effort.js';
import { graphOf } from './graph.js';
import { ColourSearch, SETTLED } from './search.js';
import { imageCount } from './symmetric.js';
import { TermCounter } from './terms.js';

/** A larger board gets fewer random descents, so that planning takes about as long on any. */
const effortOn = (problem: Problem, most: number): number => {
  const choices = graphOf(problem).squares.length * (problem.sides ?? 1);
  return Math.ceil(Math.min((choices * choices) / 50, most, (most * 250 ** 2) / choices ** 2)) + 1;
};

/** The most pieces of one colour in the search's settled term, if that is `search.least` or more. */
export function mostPiecesAt(search: ColourSearch, counter: TermCounter): number | undefined {
  const term = counter.termOf(search.domains, 1);
  for (let pieces = Math.min(search.most, ...search.room); pieces >= search.least; pieces--)
    if (counter.count(term, pieces) > 0n) return pieces;
  return undefined;
}

/** No colour has fewer pieces than any has fixed. */
export const fewestPieces = (problem: Problem): number => Math.max(...piecesByKind(problem, problem.fixed));

/**
 * A lower bound on the maximum by local search, which on small boards is usually the maximum itself. A move gives a
 * random vertex a random colour, clears its rivals of the other colours, and fills whatever is then free.
 */
export const likelyMost = memoise((problem: Problem): number => {
  const { sides = 1 } = problem;
  const search = new ColourSearch({ ...problem, k: 'max' }, false, fewestPieces(problem));
  const counter = new TermCounter(problem);
  const { rivals, squares } = graphOf(problem);
  const allowed = search.domains.slice();
  const random = seededRandom(1);

  // For each vertex its colour or -1, and for each vertex and colour how many of its rivals have that colour.
  const colourAt = new Int8Array(squares.length).fill(-1);
  const near = new Int32Array(squares.length * sides);
  const nearAny = new Int32Array(squares.length);
  const pieces = new Int32Array(sides);
  const log: number[] = [];
  const paint = (vertex: number, colour: number, change: 1 | -1): void => {
    colourAt[vertex] = change > 0 ? colour : -1;
    pieces[colour] += change * squares[vertex].length;
    for (const rival of rivals[vertex]) {
      near[rival * sides + colour] += change;
      nearAny[rival] += change;
    }
  };
  const set = (vertex: number, colour: number, change: 1 | -1): void => {
    paint(vertex, colour, change);
    log.push(vertex, colour, change);
  };
  const score = (): number =>
    pieces.reduce((sum, each) => sum + Math.log(each + 1), 0) + 2 * Math.log(Math.min(...pieces) + 1);
  let best = search.least;
  let current = score();
  const steps = squares.length > 0 ? 20 * effortOn(problem, 400) : 0;
  spendOnPlanning(secondsFor({ searchStep: 8 * steps * sides * squares.length }));
  for (let step = 0; step < steps; step++) {
    const [vertex, colour] = [randomBelow(squares.length, random), randomBelow(sides, random)];
    if (colourAt[vertex] === colour || ((allowed[vertex] >> colour) & 1) === 0) continue;
    log.length = 0;
    for (const other of [vertex, ...rivals[vertex]])
      if (colourAt[other] >= 0 && colourAt[other] !== colour) set(other, colourAt[other], -1);
    set(vertex, colour, 1);
    for (let other = 0; other < squares.length; other++)
      for (let own = 0; own < sides && colourAt[other] < 0; own++)
        if (nearAny[other] === near[other * sides + own] && (allowed[other] >> own) & 1) set(other, own, 1);
    const next = score();
    if (next - current < 0.12 * Math.log(random())) {
      for (let at = log.length; at > 0; at -= 3) paint(log[at - 3], log[at - 2], log[at - 1] > 0 ? -1 : 1);
      continue;
    }
    current = next;
    if (Math.min(...pieces) <= best) continue;
    const term = counter.termOf(
      allowed.map((domain, at) => (colourAt[at] < 0 ? 0 : domain & ~(255 ^ (1 << colourAt[at])))),
      1,
    );
    best =
      range(Math.min(...pieces) + 1).findLast((size) => size <= best || counter.count(term, size) > 0n) ??
      best;
  }
  return best;
});

/** Each node of the opening has to be mapped to all its images, so many nodes must lie below it. */
const OPENING = { fewestNodes: 20_000, nodesEach: 300, mostLines: 16 };

const SPARSE_SQUARES_PER_PIECE = 4;

export interface SearchSize {
  readonly byLines: boolean;
  /** With how many lines the search opens, to skip the images of empty nodes. */
  readonly opening: number;
  readonly seconds: number;
  readonly terms: number;
}

/**
 * Knuth's method: a random descent meets nodes that each stand for the product of the branches above them. With few
 * pieces, the branch without a vertex is a long chain of like forks, which a descent leaves too soon. `foldsChains` lets
 * the first fork stand for them all.
 */
function sizeOf(problem: Problem, byLines: boolean, least: number, foldsChains: boolean): SearchSize {
  const search = new ColourSearch(problem, byLines, least);
  const { rivals, lines } = graphOf(problem);
  const root = search.changes;
  const subtracts = byLines && least < likelyMost(problem) - 1;
  const random = seededRandom(2);
  const descents = effortOn(problem, 200);
  let [nodes, scans, terms] = [0, 0, 0];
  for (let descent = 0; descent < descents; descent++) {
    for (let weight = 1 / descents; ; ) {
      const fork = search.fork();
      nodes += weight;
      spendOnPlanning(secondsFor({ searchStep: 12 * search.sides * (rivals.length + lines.length) }));
      if (fork === SETTLED) terms += weight;
      if (fork === SETTLED || !search.isLine(fork)) scans += weight;
      if (fork < 0) break;
      const branches = range(search.sides)
        .map((colour) => search.coloursAt(fork) & (1 << colour))
        .filter(Boolean);
      const alike = foldsChains && !search.isLine(fork) ? search.squaresPerPiece(fork) : 0;
      if (search.isLine(fork) ? subtracts : alike < SPARSE_SQUARES_PER_PIECE) branches.push(0);
      weight *= alike < SPARSE_SQUARES_PER_PIECE ? branches.length : alike;
      search.enter(fork, branches[randomBelow(branches.length, random)]);
    }
    search.undo(root);
  }
  const conflicts = rivals.reduce((sum, { length }) => sum + length + 4, 0);
  const seconds = secondsFor({
    typedStep: 2 * search.sides * (nodes * (60 + (byLines ? 4 * lines.length : 0)) + (scans * conflicts) / 3),
    setUp: 100 + terms * (least === 0 ? 3 : 1),
  });
  const images = byLines && !subtracts && nodes > OPENING.fewestNodes ? imageCount(problem) : 1;
  if (images === 1) return { byLines, opening: 0, seconds, terms };
  const opening = Math.min(Math.log(nodes / OPENING.nodesEach) / Math.log(search.sides), OPENING.mostLines);
  return { byLines, opening, seconds: seconds / images ** 0.6, terms };
}

/** Both kinds of path give too little, so the larger result holds. */
function cautiousSize(problem: Problem, byLines: boolean, least: number): SearchSize {
  const plain = sizeOf(problem, byLines, least, false);
  const folded = typeof problem.k === 'number' ? sizeOf(problem, byLines, least, true) : plain;
  return folded.seconds > plain.seconds ? folded : plain;
}

/** The quicker of the two ways to branch. */
export function searchSize(problem: Problem, least: number): SearchSize {
  const ways = graphOf(problem).lines.length > 0 ? [false, true] : [false];
  return ways
    .map((byLines) => cautiousSize(problem, byLines, least))
    .reduce((a, b) => (b.seconds < a.seconds ? b : a));
}
