/** What came of a computation, in a form that can be cached, saved and sent to another thread. */

import { NchessError, type ProblemDocument } from '../../errors.js';
import type { Estimate } from '../../estimates/work.js';
import type { FlipAnswer } from '../../flip/flip.js';
import type { Problem } from '../../model/problem.js';
import type { Explanation, Hint } from '../../puzzles/logic/explain.js';
import type { MadePuzzle } from '../../puzzles/maker.js';
import type { Indexing, PlacementSet, Solution } from '../../sets/solver.js';
import type { Checkpoint, Work } from '../../work/work.js';
import type { Seek } from '../pages/seek.js';
import { type Computation, type ComputationTopic, pilotRunOrCheapest } from './computation.js';

/** JSON text, in which big numbers are strings. For `indexing` it is a table, which only its own offer can open. */
export type Result = string | { readonly table: unknown; readonly without?: readonly string[] };

export type Results = Partial<Record<ComputationTopic, Result>>;

interface Values {
  count: { readonly pieces: number | null; readonly count: string };
  distribution: string[];
  heatmap: Values['count'] & { readonly counts: string[] };
  recurrence: { readonly numerator: string[]; readonly denominator: string[] };
  seek: Seek;
  solve: Solution;
  flip: FlipAnswer;
  puzzle: MadePuzzle[];
  hint: Hint;
  explain: Explanation;
  estimate: Estimate;
}

/** These results can be long and hold no bigint, so they are spared the slow search for one. */
const WITHOUT_BIGINTS: readonly ComputationTopic[] = ['solve', 'seek', 'flip', 'hint', 'explain'];

export function resultOf({ topic, without }: Computation, { method }: Work<unknown>, value: unknown): Result {
  if (topic === 'indexing') return { table: value, without };
  const toText = (_key: string, member: unknown): unknown =>
    typeof member === 'bigint' ? String(member) : member;
  return JSON.stringify({ method, result: value }, WITHOUT_BIGINTS.includes(topic) ? undefined : toText);
}

export function readResult<T extends keyof Values>(
  results: Results,
  topic: T,
): { method: string; result: Values[T] } {
  return JSON.parse(results[topic] as string);
}

/** Reads the residue if there is one, and else the exact result. The caller must still apply `mod`. */
export function readCounting<T extends 'count' | 'distribution' | 'heatmap'>(
  results: Results,
  topic: T,
): { method: string; result: Values[T] } {
  return JSON.parse((results.residue ?? results[topic]) as string);
}

/** The offer that made the table among these results, if there is one. Planning always gives the same offer again. */
export function tableOffer(problem: Problem, { indexing }: Results): Indexing | undefined {
  return typeof indexing === 'object' ? pilotRunOrCheapest('indexing', problem, indexing.without) : undefined;
}

export function openTable(problem: Problem, results: Results, checkpoint: Checkpoint): PlacementSet {
  const offer = tableOffer(problem, results);
  if (!offer || typeof results.indexing !== 'object') throw new Error('The plan has no table.');
  return offer.open(results.indexing.table, checkpoint);
}

/** The methods that ran out of memory or time on a computation, and what the last one said. */
export interface Failure {
  readonly methods: readonly string[];
  readonly refusal: ProblemDocument;
}

/** Strikes a method off if the error says that it gave up. Any other error is thrown on. */
export function strikeOffOrThrow({ without = [] }: Computation, method: string, error: unknown): Failure {
  if (!(error instanceof NchessError) || error.code !== 'too-large') throw error;
  return { methods: [...without, method], refusal: error.document };
}

/** What earlier work has shown about a question's computations. */
export interface Known {
  readonly results: Results;
  readonly failures: Partial<Record<ComputationTopic, Failure>>;
}

export function nothingKnown(): Known {
  return { results: {}, failures: {} };
}
