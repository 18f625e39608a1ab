/**
 * nchess as a library. Each function takes what the JSON body of its route takes, works on the calling thread with no
 * file, socket or timer, and fails with an `NchessError` that has the route's `code`.
 */

import { assertIsObject } from './library/check-parameters.js';
import { Placements, type PlacementsInput } from './library/placements.js';
import type { Explained, Hinted, HintInput, MadePuzzleReply, PuzzleInput } from './library/puzzle-types.js';
import {
  checkpointOf,
  type InputOf,
  type Item,
  type Options,
  type ProblemInput,
  toItem,
} from './library/types.js';
import { check as checking } from './questions/check.js';
import { replyHere } from './questions/computations/reply-here.js';
import { count as counting } from './questions/count.js';
import { distribution as distributing } from './questions/distribution.js';
import { estimate as estimating } from './questions/estimate.js';
import { explain as explaining } from './questions/explain.js';
import { flip as flipping } from './questions/flip.js';
import { heatmap as mapping } from './questions/heatmap.js';
import { hint as hinting } from './questions/hint.js';
import { model as modelling } from './questions/model.js';
import { puzzle as making } from './questions/puzzle.js';
import type { Question, QuestionType } from './questions/question.js';
import { recurrence as proving } from './questions/recurrence.js';
import { sample as sampling } from './questions/sample.js';
import { sequence as sequencing } from './questions/sequence.js';
import { Terms } from './questions/sequences/terms.js';
import { solve as solving } from './questions/solve.js';
import type { RawParameters } from './schemas/read-parameters.js';
import type {
  CheckReply,
  CountReply,
  DistributionReply,
  EstimateReply,
  FlipReply,
  HeatmapReply,
  RecurrenceReply,
  SequenceReply,
} from './schemas/replies.js';

export { type ErrorCode, NchessError, type ProblemDocument } from './errors.js';
export type { BigNumber, Item, ItemsInput, Options, ProblemInput } from './library/types.js';
export type { GivenRows as GridInput } from './notation/lines.js';
export type { GivenSquare as SquareInput } from './notation/squares.js';
export type { Step } from './puzzles/logic/steps.js';
export type { Unit } from './puzzles/logic/units.js';
export type { Grade } from './schemas/words.js';
export type { Explained as Explanation, Hinted as Hint, HintInput, Placements, PlacementsInput, PuzzleInput };

export type CountInput = InputOf<typeof counting, 'count'>;
export type EstimateInput = InputOf<typeof estimating, 'estimate'>;
export type SolveInput = InputOf<typeof solving, 'solve'>;
export type SampleInput = InputOf<typeof sampling, 'sample'>;
export type ModelInput = Omit<InputOf<typeof modelling, 'model'>, 'unique'>;
export type RecurrenceInput = InputOf<typeof proving, 'recurrence'>;
export type SequenceInput = InputOf<typeof sequencing, 'sequence'>;

function parametersOf(input: object): RawParameters {
  assertIsObject(input);
  return input;
}

function ask<Asked extends Question, Reply extends object | string>(
  type: QuestionType<Asked, Reply>,
  input: object,
  options?: Options,
): Reply {
  const checkpoint = checkpointOf(options);
  const reply = replyHere(type, type.read(parametersOf(input)), checkpoint);
  checkpoint(1);
  return reply;
}

/** The exact number of placements: `count({ n: 8 })` is `92n`. */
export function count(input: CountInput, options?: Options): bigint {
  return BigInt(ask(counting, input, options).count);
}

export type { EstimateReply };

/** About how many placements there are, with a 95% interval. The numbers are text such as `'3.37e20'`. */
export function estimate(input: EstimateInput, options?: Options): EstimateReply {
  return ask(estimating, input, options);
}

/** The count for each number of pieces, from none to the most that fit. */
export function distribution(input: Omit<CountInput, 'k' | 'army'>, options?: Options): bigint[] {
  return ask(distributing, input, options).counts.map(BigInt);
}

/** The placements as an ordered set, to count, index and loop over. Nothing is listed. */
export function placements(input: PlacementsInput, options?: Options): Placements {
  return new Placements(parametersOf(input), options);
}

/** Any one placement. `null` is a proof that there is none. */
export function solve(input: SolveInput, options?: Options): Item<null> | null {
  const { item } = ask(solving, input, options);
  return item && toItem(item);
}

/** Independent, exactly uniform draws. Their `index` is `null` where the set is too large to number. */
export function sample(input: SampleInput, options?: Options): Item<bigint | null>[] {
  return ask(sampling, input, options).items.map(toItem);
}

/** The placement comes as `squares`, `columns` or `item`, or else is drawn in the grid. */
export type CheckInput = Omit<InputOf<typeof checking, 'check'>, 'item'> & {
  item?: Partial<Item<bigint | null>> | null;
};

export type Verdict = Omit<CheckReply, 'index'> & { index: bigint | null };

/** Whether a placement is one of the problem's, and if not, why. */
export function check(input: CheckInput, options?: Options): Verdict {
  const verdict = ask(checking, input, options);
  return { ...verdict, index: verdict.index === null ? null : BigInt(verdict.index) };
}

export type Heatmap = Omit<HeatmapReply, 'count' | 'counts'> & { count: bigint; counts: bigint[][] };

/** How many placements fill each square, by rows, and which squares all or none of them fill. */
export function heatmap(input: Omit<CountInput, 'unique'>, options?: Options): Heatmap {
  const reply = ask(mapping, input, options) as HeatmapReply;
  return { ...reply, count: BigInt(reply.count), counts: reply.counts.map((row) => row.map(BigInt)) };
}

/** The problem as text for another solver, with exactly one model for each placement. */
export function model(input: ModelInput, options?: Options): string {
  return ask(modelling, input, options);
}

export type Puzzle = Omit<MadePuzzleReply, 'solution'> & { solution: Item };

/** A puzzle with exactly one solution: `count(puzzle({ n: 8, stars: 1 }).problem)` is `1n`. */
export function puzzle(input: PuzzleInput, options?: Options): Puzzle {
  const reply = ask(making, input, options) as unknown as MadePuzzleReply;
  return { ...reply, solution: toItem(reply.solution) };
}

/** The easiest next step from the player's marks, or the marks that are wrong. */
export function hint(input: HintInput, options?: Options): Hinted {
  return ask(hinting, input, options) as Hinted;
}

/** The steps from the empty board to the solution, with the puzzle's grade and score. */
export function explain(input: ProblemInput, options?: Options): Explained {
  return ask(explaining, input, options) as Explained;
}

export type Recurrence = Omit<RecurrenceReply, 'numerator' | 'denominator' | 'count'> & {
  numerator: bigint[];
  denominator: bigint[];
  count?: bigint;
};

/**
 * The proved generating function of a strip, in lowest terms: the coefficient of x^c is the count on c columns.
 * A strip has `rows` and no `cols`; a tube has `cols`, no `rows`, and `wrap: 'cylinder'`.
 */
export function recurrence(input: RecurrenceInput, options?: Options): Recurrence {
  const { numerator, denominator, count, ...reply } = ask(proving, input, options);
  return {
    ...reply,
    numerator: numerator.map(BigInt),
    denominator: denominator.map(BigInt),
    ...(count && { count: BigInt(count) }),
  };
}

export type Flip = FlipReply;

/** The fewest n-queens solutions that turn over every stone of an n×n board. */
export function flip(input: InputOf<typeof flipping, 'flip'>, options?: Options): Flip {
  return ask(flipping, input, options);
}

export type Sequence = Omit<SequenceReply, 'terms'> & {
  terms: { index: number; pieces: number | null; count: bigint }[];
};

export type Triangle = Omit<SequenceReply, 'terms'> & {
  terms: { index: number; pieces: number | null; counts: bigint[] }[];
};

/**
 * The count for each value of a range. One of `n`, `rows`, `cols` and `k` is a range such as `'1..20'`. Or `i` is, and they
 * are written in it, as in `n: '2i'`. `k: 'all'` gives a triangle. The first term past a limit ends the list.
 */
export function sequence(input: SequenceInput & { format: 'bfile' | 'csv' }, options?: Options): string;
export function sequence(input: SequenceInput & { format?: 'json'; k: 'all' }, options?: Options): Triangle;
export function sequence(input: SequenceInput & { format?: 'json' }, options?: Options): Sequence;
export function sequence(input: SequenceInput, options?: Options): Sequence | Triangle | string {
  const checkpoint = checkpointOf(options);
  const question = sequencing.read(parametersOf(input));
  const terms = new Terms(question);
  const type: QuestionType<Question, CountReply | DistributionReply> =
    question.given.k === 'all' ? distributing : counting;
  while (!terms.isDone) {
    try {
      terms.add(
        replyHere(type, terms.next(), (share = 0) => checkpoint((terms.list.length + share) / terms.length)),
      );
    } catch (error) {
      terms.stop(error);
    }
  }
  checkpoint(1);
  const list = terms.list.map(({ count, counts, ...term }) =>
    counts ? { ...term, counts: counts.map(BigInt) } : { ...term, count: BigInt(count as string) },
  );
  return terms.text() ?? ({ ...terms.reply(), terms: list } as Sequence | Triangle);
}
