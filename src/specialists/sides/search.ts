/**
 * Splits the placements of a problem with sides into terms in which nothing can clash any more, so that binomials count
 * them. Each vertex starts out open to every colour, and each branch closes some.
 *
 * There are two ways to branch. A vertex takes a colour, or does not. Or a whole line is left to one colour, which
 * settles far more. A placement with nothing on that line then lies in every branch, so one more branch, with the line
 * empty, is subtracted. It is skipped unless all others had placements, which is rare near the maximum.
 */

import { kindOfChoice, squareOfChoice } from '../../model/placement.js';
import type { Problem } from '../../model/problem.js';
import { bitCount, lowestBit, range } from '../../numbers/arithmetic.js';
import type { Checkpoint } from '../../work/work.js';
import { graphOf, type SquareGraph } from './graph.js';
import { HELD } from './terms.js';

/** What `fork` gives where there is nothing to branch on. Otherwise it gives a line, or after those a vertex and a colour. */
export const DEAD = -1;
export const SETTLED = -2;

/** `times` is how often the placements below a node count. */
export type Visit = (times: number) => boolean;

export class ColourSearch {
  /** Only placements with so many pieces of each colour are wanted. `least` may rise during the search. */
  least: number;
  readonly most: number;
  private nodes = 0;
  /** For each vertex its domain: a bit for each colour that may still go there. With `HELD`, it has that colour for sure. */
  readonly domains: Uint16Array;
  /** For each colour, its pieces so far plus the squares that are open to it. */
  readonly room: Int32Array;
  readonly sides: number;
  private readonly graph: SquareGraph;
  private readonly lines: SquareGraph['lines'];
  private readonly linesOf: number[][];
  /** 1 for the first line of each direction. The lines from one of these up to the next share no vertex. */
  private readonly turns: Uint8Array;
  private readonly weights: Int32Array;
  private readonly held: Int32Array;
  /** For each line and colour, the open squares. */
  private readonly onLine: Int32Array;
  /** Each change as a vertex and its domain before. */
  private readonly trail: Int32Array;
  changes = 0;

  /** The fixed pieces must be non-attacking. */
  constructor(problem: Problem, byLines: boolean, least: number) {
    const { sides = 1, k, fixed } = problem;
    const graph = graphOf(problem);
    const size = graph.squares.length;
    [this.graph, this.sides, this.least] = [graph, sides, least];
    this.most = typeof k === 'number' ? k : Infinity;
    this.lines = byLines ? graph.lines : [];
    this.weights = Int32Array.from(graph.squares, ({ length }) => length);
    this.domains = new Uint16Array(size);
    this.room = new Int32Array(sides);
    this.held = new Int32Array(sides);
    this.onLine = new Int32Array(this.lines.length * sides);
    this.trail = new Int32Array(2 * size * (sides + 1));
    this.linesOf = graph.squares.map(() => []);
    this.turns = new Uint8Array(this.lines.length);
    let turn = 0;
    for (const [line, members] of this.lines.entries()) {
      if (members.some((vertex) => (this.linesOf[vertex].at(-1) ?? -1) >= turn)) turn = line;
      this.turns[turn] = 1;
      for (const vertex of members) this.linesOf[vertex].push(line);
    }
    for (let vertex = 0; vertex < size; vertex++) this.write(vertex, 2 ** sides - 1);
    const vertexAt = new Map(graph.squares.map(([first], vertex) => [first, vertex]));
    for (const choice of fixed) {
      const vertex = vertexAt.get(squareOfChoice(problem, choice));
      if (vertex !== undefined) this.take(vertex, kindOfChoice(problem, choice));
    }
  }

  /** The search below this node, as a function. It calls `onTerm` at each settled node, and both say whether there were placements. */
  visitor(onTerm: Visit, checkpoint: Checkpoint): Visit {
    const visit: Visit = (times) => {
      if ((++this.nodes & 1023) === 0) checkpoint();
      const fork = this.fork();
      return fork < 0 ? fork === SETTLED && onTerm(times) : this.branch(fork, times, visit);
    };
    return visit;
  }

  /** Enters each branch of a fork that may have placements, and calls `below` there. Returns whether any had. */
  branch(fork: number, times: number, below: Visit): boolean {
    const before = this.changes;
    const colours = this.coloursAt(fork);
    let found = 0;
    for (let left = colours; left !== 0; ) {
      const branch = this.neediest(left);
      left ^= branch;
      this.enter(fork, branch);
      if (below(times)) found |= branch;
      this.undo(before);
    }
    if (this.isLine(fork) && found !== colours) return found !== 0;
    this.enter(fork, 0);
    const hasMore = below(this.isLine(fork) ? times * (1 - bitCount(colours)) : times);
    this.undo(before);
    return hasMore || found !== 0;
  }

  isLine(fork: number): boolean {
    return fork < this.lines.length;
  }

  /** A fork has a branch for each of these bits, and a last one for none of them. */
  coloursAt(fork: number): number {
    const { sides, onLine } = this;
    if (!this.isLine(fork)) return 1 << ((fork - this.lines.length) % sides);
    let colours = 0;
    for (let colour = 0; colour < sides; colour++)
      if (onLine[fork * sides + colour] > 0) colours |= 1 << colour;
    return colours;
  }

  /** At a fork on a vertex: the squares that are open to its colour, for each piece that the colour may still get. */
  squaresPerPiece(fork: number): number {
    const colour = lowestBit(this.coloursAt(fork));
    return (this.room[colour] - this.held[colour]) / (this.most - this.held[colour]);
  }

  enter(fork: number, branch: number): void {
    const vertex = Math.floor((fork - this.lines.length) / this.sides);
    if (this.isLine(fork)) this.leaveTo(this.lines[fork], branch);
    else if (branch !== 0) this.take(vertex, lowestBit(branch));
    else this.change(vertex, this.domains[vertex] & ~this.coloursAt(fork));
  }

  undo(changes: number): void {
    const { trail } = this;
    for (let at = this.changes; at > changes; at -= 2) this.write(trail[at - 2], trail[at - 1]);
    this.changes = changes;
  }

  /** Gives away the lines that a colour cannot do without, and then chooses what to branch on. */
  fork(): number {
    const { sides, room, held, onLine, turns, least, lines } = this;
    for (;;) {
      let spare = 0;
      for (let colour = 0; colour < sides; colour++) {
        if (room[colour] < least || held[colour] > this.most) return DEAD;
        spare += room[colour] - least;
      }
      const before = this.changes;
      let best = -1;
      let bestScore = 0;
      let lost = 0;
      for (let line = 0; line < lines.length; line++) {
        if (turns[line] === 1) lost = 0;
        let all = 0;
        let largest = 0;
        let needy = 0;
        for (let colour = 0; colour < sides; colour++) {
          const open = onLine[line * sides + colour];
          all += open;
          if (open > largest) largest = open;
          if (open > room[colour] - least) needy |= 1 << colour;
        }
        if (all === largest) continue;
        // Whichever colour gets a line, the others lose their squares on it.
        lost += all - largest;
        if (lost > spare || (needy & (needy - 1)) !== 0) return DEAD;
        if (needy !== 0) this.leaveTo(lines[line], needy);
        else if (largest * (all - largest) > bestScore) {
          best = line;
          bestScore = largest * (all - largest);
        }
      }
      if (this.changes === before) return best >= 0 ? best : this.mostContested();
    }
  }

  /** The vertex and colour that would close the most to the other colours. */
  private mostContested(): number {
    const { domains, sides } = this;
    let best = SETTLED;
    let most = 0;
    for (let vertex = 0; vertex < domains.length; vertex++) {
      for (let left = domains[vertex] < HELD ? domains[vertex] : 0; left !== 0; left &= left - 1) {
        const others = ~(left & -left);
        let closed = (domains[vertex] & others) !== 0 ? 1 : 0;
        for (const rival of this.graph.rivals[vertex]) if ((domains[rival] & others) !== 0) closed++;
        if (closed <= most) continue;
        most = closed;
        best = this.lines.length + vertex * sides + lowestBit(left);
      }
    }
    return best;
  }

  /** Of these colours, the bit of the one with the least room. Serving it first finds large placements early. */
  private neediest(colours: number): number {
    let best = lowestBit(colours);
    for (let colour = best + 1; colour < this.sides; colour++)
      if ((colours >> colour) & 1 && this.room[colour] < this.room[best]) best = colour;
    return 1 << best;
  }

  private take(vertex: number, colour: number): void {
    this.leaveTo(this.graph.rivals[vertex], 1 << colour);
    this.change(vertex, HELD | (1 << colour));
    if (this.held[colour] === this.most) this.leaveTo(range(this.domains.length), ~(1 << colour));
  }

  private leaveTo(vertices: readonly number[], colours: number): void {
    for (let i = 0; i < vertices.length; i++) {
      const vertex = vertices[i];
      const domain = this.domains[vertex];
      if (domain < HELD && (domain & ~colours) !== 0) this.change(vertex, domain & colours);
    }
  }

  private change(vertex: number, domain: number): void {
    this.trail[this.changes++] = vertex;
    this.trail[this.changes++] = this.domains[vertex];
    this.write(vertex, domain);
  }

  private write(vertex: number, domain: number): void {
    const { sides, onLine } = this;
    const before = this.domains[vertex];
    const weight = this.weights[vertex];
    const lines = this.linesOf[vertex];
    this.domains[vertex] = domain;
    for (
      let left = ((before ^ domain) < HELD ? before ^ domain : before | domain) & (HELD - 1);
      left !== 0;
      left &= left - 1
    ) {
      const colour = lowestBit(left);
      const had = (before >> colour) & 1;
      const has = (domain >> colour) & 1;
      const opened = weight * ((domain < HELD ? has : 0) - (before < HELD ? had : 0));
      this.room[colour] += weight * (has - had);
      this.held[colour] += weight * (has - had) - opened;
      if (opened !== 0) for (let i = 0; i < lines.length; i++) onLine[lines[i] * sides + colour] += opened;
    }
  }
}
