/**
 * A term is a set of placements in which each vertex is left to one colour at most, and no two of those clash. Each
 * colour then picks its squares by itself. The terms of a problem, each taken so many times, add up to its placements.
 */

import { choiceOf, type Placement } from '../../model/placement.js';
import type { Problem } from '../../model/problem.js';
import { binomial, lowestBit, range } from '../../numbers/arithmetic.js';
import { multiply, type Polynomial } from '../../numbers/polynomial.js';
import type { Heat, PlacementSet } from '../../sets/solver.js';
import { cached } from '../../work/memoise.js';
import { type Checkpoint, noCheckpoint } from '../../work/work.js';
import { graphOf } from './graph.js';

/** In the domain of a vertex, above the bit of its colour: it must be filled. */
export const HELD = 1 << 8;

/** A vertex has 1, 2, 4 or 8 squares. The number of open ones of each size is a digit in this base. */
const BASE = 2 ** 12;
const digitOf = (squares: number): number => BASE ** lowestBit(squares);

export interface Term {
  /** Negative for one that is subtracted. */
  readonly times: number;
  readonly domains: Uint16Array;
  /** For each colour: the squares that it must fill, and its open vertices as digits. */
  readonly held: readonly number[];
  readonly open: readonly number[];
}

/** For each number of squares, the sets of these open vertices that have so many. */
function subsetsBySize(open: number): Polynomial {
  let ways = [1n];
  for (let [rest, size] = [open, 1]; rest > 0; [rest, size] = [Math.floor(rest / BASE), 2 * size]) {
    const ofSize = range((rest % BASE) * size + 1).map((at) =>
      at % size === 0 ? binomial(rest % BASE, at / size) : 0n,
    );
    ways = multiply(ways, ofSize, noCheckpoint);
  }
  return ways;
}

export class TermCounter {
  private readonly squares: readonly (readonly number[])[];
  private readonly subsetsOf = cached(subsetsBySize);

  constructor(private readonly problem: Problem) {
    this.squares = graphOf(problem).squares;
  }

  termOf(domains: Uint16Array, times: number): Term {
    const held = new Array<number>(this.problem.sides ?? 1).fill(0);
    const open = held.slice();
    domains.forEach((domain, vertex) => {
      if (domain >= HELD) held[lowestBit(domain)] += this.squares[vertex].length;
      else if (domain !== 0) open[lowestBit(domain)] += digitOf(this.squares[vertex].length);
    });
    return { times, domains, held, open };
  }

  /** The term's placements with so many pieces of each colour. */
  count({ held, open }: Term, pieces: number): bigint {
    let ways = 1n;
    for (let colour = 0; colour < held.length && ways > 0n; colour++)
      ways *= this.subsetsOf(open[colour])[pieces - held[colour]] ?? 0n;
    return ways;
  }

  /** The sum of the terms; with `null`, for every number of pieces. */
  total(terms: readonly Term[], pieces: number | null): bigint {
    let sum = 0n;
    for (const term of terms) {
      const most = pieces ?? term.held[0] + this.subsetsOf(term.open[0]).length - 1;
      for (let size = pieces ?? 0; size <= most; size++) sum += BigInt(term.times) * this.count(term, size);
    }
    return sum;
  }

  /** What is left of the terms where a vertex has this colour. The colour `sides` stands for an empty vertex. */
  given(terms: readonly Term[], vertex: number, colour: number): Term[] {
    const size = this.squares[vertex].length;
    const isEmpty = colour === this.problem.sides;
    return terms.flatMap((term) => {
      const domain = term.domains[vertex];
      if (domain === 0) return isEmpty ? term : [];
      const own = lowestBit(domain);
      if (domain >= HELD) return own === colour ? term : [];
      if (!isEmpty && own !== colour) return [];
      const held = isEmpty ? term.held : term.held.with(own, term.held[own] + size);
      return { ...term, held, open: term.open.with(own, term.open[own] - digitOf(size)) };
    });
  }
}

/** The terms of a problem, end to end. */
export interface TermTable {
  readonly pieces: number | null;
  readonly times: Float64Array;
  readonly domains: Uint16Array;
}

function termsIn({ times, domains }: TermTable, counter: TermCounter): Term[] {
  const size = domains.length / times.length;
  return Array.from(times, (each, i) => counter.termOf(domains.subarray(i * size, (i + 1) * size), each));
}

/** Goes through the vertices in order. Of two placements, the earlier has the lower colour, and an empty vertex comes last. */
export function setOfTerms(problem: Problem, table: TermTable, checkpoint: Checkpoint): PlacementSet {
  const { pieces } = table;
  const { sides = 1 } = problem;
  const { squares } = graphOf(problem);
  const counter = new TermCounter(problem);
  const all = termsIn(table, counter);
  const narrowed = (terms: readonly Term[], vertex: number, colour: number): Term[] => {
    checkpoint();
    return counter.given(terms, vertex, colour).filter((term) => counter.total([term], pieces) !== 0n);
  };

  function* from(index: bigint): Generator<Placement> {
    let skipped = index;
    const stack = [{ terms: all, colour: 0 }];
    while (stack.length > 0) {
      const vertex = stack.length - 1;
      const top = stack[vertex];
      if (vertex === squares.length && counter.total(top.terms, pieces) > skipped) {
        const taken = squares.flatMap((own, at) =>
          stack[at].colour > sides
            ? []
            : own.map((square) => choiceOf(problem, square, stack[at].colour - 1)),
        );
        yield taken.sort((a, b) => a - b);
      }
      if (vertex === squares.length || top.colour > sides) {
        stack.pop();
        continue;
      }
      const terms = narrowed(top.terms, vertex, top.colour++);
      const below = counter.total(terms, pieces);
      if (below > skipped) stack.push({ terms, colour: 0 });
      else skipped -= below;
    }
  }

  function rank(placement: Placement): bigint {
    const taken = new Set(placement);
    let [terms, index] = [all, 0n];
    for (const [vertex, [square]] of squares.entries()) {
      let colour = 0;
      for (; colour < sides && !taken.has(choiceOf(problem, square, colour)); colour++)
        index += counter.total(counter.given(terms, vertex, colour), pieces);
      terms = narrowed(terms, vertex, colour);
    }
    return index;
  }

  const count = counter.total(all, pieces);
  return { pieces, count, unrank: (index) => from(index).next().value, rank, from };
}

export function heatOfTerms(problem: Problem, table: TermTable, checkpoint: Checkpoint): Heat {
  const { pieces } = table;
  const counter = new TermCounter(problem);
  const terms = termsIn(table, counter);
  const count = counter.total(terms, pieces);
  const counts = new Array<bigint>(problem.rows * problem.cols).fill(0n);
  for (const [vertex, squares] of graphOf(problem).squares.entries()) {
    checkpoint();
    const filled = count - counter.total(counter.given(terms, vertex, problem.sides ?? 1), pieces);
    for (const square of squares) counts[square] = filled;
  }
  return { pieces, count, counts };
}
