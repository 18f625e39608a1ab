/** Armies, and rows and columns: shapes of model that the kernel has loops for. */

import type { Model, Quota } from '../../model/model.js';
import { range } from '../../numbers/arithmetic.js';

/** Fewer pieces than this are soon placed without looking for lines. */
const FEWEST_LINES = 6;

export function isPlain({ weights, covers }: Model): boolean {
  return !weights && !covers;
}

/** Where each choice is in exactly one quota, as with an army, those quotas are its kinds of piece. The most attacking comes first. */
export function kindsOf(model: Model): Quota[] | undefined {
  const members = model.quotas.flatMap((quota) => quota.members);
  if (!isPlain(model) || members.length === 0) return undefined;
  if (members.length !== model.size || new Set(members).size !== model.size) return undefined;
  const strength = ({ members }: Quota): number =>
    members.length === 0
      ? Number.MAX_VALUE
      : [0.2, 0.45, 0.7].reduce(
          (sum, at) => sum + model.conflicts(members[Math.floor(at * members.length)]).length,
          0,
        );
  return model.quotas
    .map((quota) => ({ quota, strength: strength(quota) }))
    .sort((a, b) => b.strength - a.strength)
    .map(({ quota }) => quota);
}

export type Lines = readonly (readonly number[])[];

/** The ways to split all the choices into `k` cliques, from runs of the model's cliques that do not overlap. */
function partitionsOf(model: Model): Lines[] {
  const runs: { cliques: (readonly number[])[]; covered: Set<number> }[] = [];
  for (const clique of model.cliques()) {
    if (clique.some((choice) => runs.at(-1)?.covered.has(choice) ?? true))
      runs.push({ cliques: [], covered: new Set() });
    const { cliques, covered } = runs[runs.length - 1];
    cliques.push(clique);
    for (const choice of clique) covered.add(choice);
  }
  return runs
    .filter(({ cliques, covered }) => cliques.length + model.size - covered.size === model.k)
    .map(({ cliques, covered }) => [
      ...cliques,
      ...range(model.size)
        .filter((choice) => !covered.has(choice))
        .map((choice) => [choice]),
    ]);
}

function middleFirst(lines: Lines): Lines {
  const fromMiddle = (i: number): number => Math.abs(2 * i + 1 - lines.length);
  return range(lines.length)
    .sort((a, b) => fromMiddle(a) - fromMiddle(b))
    .map((i) => lines[i]);
}

/**
 * Rows and columns: two ways to part the choices into `k` cliques, so that each clique holds exactly one piece.
 * No row and column share more than one choice. Middle lines come first, as their pieces close the most.
 */
export function gridOf(model: Model): readonly [rows: Lines, columns: Lines] | undefined {
  const { k, size, quotas } = model;
  if (!isPlain(model) || quotas.length > 0 || typeof k !== 'number' || k < FEWEST_LINES || k * k < size)
    return undefined;
  const [rows, columns] = partitionsOf(model);
  if (!columns) return undefined;
  const rowOf = new Map(rows.flatMap((row, number) => row.map((choice) => [choice, number])));
  const crossOnce = columns.every(
    (column) => new Set(column.map((choice) => rowOf.get(choice))).size === column.length,
  );
  return crossOnce ? [middleFirst(rows), middleFirst(columns)] : undefined;
}
