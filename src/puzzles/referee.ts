/**
 * All that a maker may ask about a problem. Every answer follows from the problem alone, whatever way the search
 * takes, so a better search never changes the puzzle of a seed.
 */

import type { Effort } from '../engines/propagation/effort.js';
import { type FormulaBuilder, formulaOf } from '../engines/propagation/formula.js';
import { everyPlacement, firstPlacement, placementsAfter } from '../engines/propagation/listing.js';
import { taken, untaken } from '../engines/propagation/literals.js';
import { LearningSearch } from '../engines/propagation/search.js';
import type { ProblemModel } from '../model/model.js';
import { orbitModelOf } from '../model/orbits.js';
import { type Choice, type Placement, squareOfChoice, squaresOf } from '../model/placement.js';
import type { Problem } from '../model/problem.js';
import type { Square } from '../model/square.js';
import { range } from '../numbers/arithmetic.js';
import { type Random, shuffled } from '../numbers/random.js';
import { onBoard } from '../reductions/on-model.js';

/** The fixed pieces must be non-attacking. Conditions come first, and then one question. With `symmetry`, the first of an orbit stands for it. */
export class Referee {
  private readonly model: ProblemModel;
  private readonly formula: FormulaBuilder;

  /** `pieces` stands in for `k`, and includes the fixed ones. `null` is any number. */
  constructor(
    private readonly problem: Problem,
    private readonly pieces: number | null,
    private readonly effort: Effort,
  ) {
    const free = (pieces ?? 0) - problem.fixed.length;
    this.model = orbitModelOf(problem);
    this.formula = formulaOf(this.model, pieces === null ? [0, Infinity] : [free, free]);
  }

  /** Each region, by the number that its squares have, holds so many pieces. */
  withRegions(regions: readonly number[], count: number, each: number): this {
    const members = range(count).map((): number[] => []);
    const missing = members.map(() => each);
    for (const square of squaresOf(this.problem, this.problem.fixed)) missing[regions[square]]--;
    this.model.choices.forEach((choice, number) => {
      members[regions[squareOfChoice(this.problem, choice)]].push(taken(number));
    });
    for (const [region, pieces] of missing.entries()) this.formula.between(members[region], [pieces, pieces]);
    return this;
  }

  withNoneOn(squares: ReadonlySet<Square>): this {
    for (const number of this.numbersOn(squares)) this.formula.clauses.push([untaken(number)]);
    return this;
  }

  withPieceOn(square: Square): this {
    this.formula.clauses.push(this.numbersOn(new Set([square])).map(taken));
    return this;
  }

  without(placement: Placement): this {
    const held = new Set(placement);
    const { choices } = this.model;
    const lacksOne = range(choices.length).filter((number) => held.has(choices[number]));
    const hasOther =
      this.pieces === null ? range(choices.length).filter((number) => !held.has(choices[number])) : [];
    this.formula.clauses.push([...lacksOne.map(untaken), ...hasOther.map(taken)]);
    return this;
  }

  hasPlacement(): boolean {
    return this.search().find() !== null;
  }

  /** `hasPlacement` for one set of required choices after another. They share a search, which keeps what it has learnt. */
  completionTest(): (required: ReadonlySet<Choice>) => boolean {
    const search = this.search();
    return (required) => {
      search.retract(0);
      for (const [number, choice] of this.model.choices.entries())
        if (required.has(choice)) search.assume(taken(number));
      return search.find() !== null;
    };
  }

  /** All the placements if there are no more than `most`. Otherwise so many, and which ones depends on the search. */
  upTo(most: number): Placement[] {
    const found: Placement[] = [];
    for (const placement of everyPlacement(this.search()))
      if (found.push(onBoard(this.problem, this.model, placement)) === most) break;
    return found;
  }

  /** The first placement in a random order of the choices. */
  draw(random: Random): Placement | null {
    const found = firstPlacement(this.search(), shuffled(range(this.model.size), random));
    return found && onBoard(this.problem, this.model, found);
  }

  *inOrder(): Iterable<Placement> {
    for (const found of placementsAfter(this.search(), null)) yield onBoard(this.problem, this.model, found);
  }

  private search(): LearningSearch {
    return new LearningSearch(this.formula, this.effort);
  }

  private numbersOn(squares: ReadonlySet<Square>): number[] {
    const { choices } = this.model;
    return range(choices.length).filter((number) =>
      squares.has(squareOfChoice(this.problem, choices[number])),
    );
  }
}
