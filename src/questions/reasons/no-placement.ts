/** Why a problem has no placement, where that is plain to see without a search. */

import { piecesAtMost } from '../../model/capacity.js';
import { findConflicts, isNonAttacking } from '../../model/conflicts.js';
import { obstacleTo } from '../../model/obstacles.js';
import { MAX_MARKS, type Problem } from '../../model/problem.js';
import { type Grouping, groupingsOf, shortfalls } from '../../model/quotas.js';
import { closedFlags, fixedAreCompatible } from '../../model/rules.js';
import type { Square } from '../../model/square.js';
import { printSquare } from '../../notation/squares.js';
import { capitalised, counted } from '../../notation/text.js';
import { quotasOf } from '../../puzzles/logic/units.js';
import type { StyledProblem } from '../../schemas/read-problem.js';
import { unitName } from './faults.js';

/** Only in a unit with so few open squares is it plain that its pieces would attack each other, and only on a puzzle's board. */
const FEW_SQUARES = 9;
const PUZZLE_SQUARES = 1000;

/** The field of a reply. A reason is a proof by itself, so this may be asked where only a residue is 0. */
export function reasonForNone(styled: StyledProblem): { reason?: string } {
  const { problem } = styled;
  const reason =
    attackAmongFixed(styled) ??
    wrongTotal(problem) ??
    unfilledUnit(styled) ??
    obstacleTo(problem, Number(problem.k));
  return reason === undefined ? {} : { reason };
}

function attackAmongFixed({ problem, style }: StyledProblem): string | undefined {
  if (fixedAreCompatible(problem)) return undefined;
  const [pair] = findConflicts(problem, problem.fixed, 1, 1).pairs;
  const names = pair?.map((square) => printSquare(problem, square, style));
  return names && `The fixed pieces on ${names.join(' and ')} attack each other.`;
}

function wrongTotal(problem: Problem): string | undefined {
  const { k, fixed, sides } = problem;
  const most = piecesAtMost(problem);
  if (sides) return Number(k) > most ? `Each colour has ${k}, and no more than ${most} can fit.` : undefined;
  const totals = groupingsOf(problem).map(({ by, counts }) => {
    const pieces = counts.reduce((sum, count) => sum + count, 0);
    const holder = by === 'kind' ? 'the army' : `${counted(counts.length, by)} with ${counts[0]} each`;
    return { pieces, text: `${pieces} for ${holder}` };
  });
  if (typeof k === 'number') totals.push({ pieces: k, text: `${k} for k` });
  if (totals.length === 0) return undefined;
  const [{ pieces, text }] = totals;
  const other = totals.find((total) => total.pieces !== pieces);
  if (other) return `The quotas disagree on the number of pieces: ${text}, but ${other.text}.`;
  if (fixed.length > pieces) return `The problem has ${counted(pieces, 'piece')}, but fixes ${fixed.length}.`;
  return pieces > most
    ? `The problem has ${counted(pieces, 'piece')}, and no more than ${most} can fit.`
    : undefined;
}

function unfilledUnit(styled: StyledProblem): string | undefined {
  const { problem } = styled;
  const { army, rows, cols, fixed, dominate } = problem;
  if (army || problem.sides || rows * cols > MAX_MARKS) return undefined;
  const implied = dominate
    ? problem
    : { ...problem, perRow: quotasOf(problem).row, perCol: quotasOf(problem).col };
  const groupings = groupingsOf(implied);
  if (groupings.length === 0) return undefined;
  const isClosed = closedFlags(problem, fixed);

  const faultIn = (grouping: Grouping): string | undefined => {
    const { by, counts, groupOf } = grouping;
    const open = counts.map((): Square[] => []);
    for (const [square, closed] of isClosed.entries()) if (!closed) open[groupOf(square)].push(square);
    const missing = shortfalls(grouping, fixed);
    const group = missing.findIndex((left, at) => left < 0 || !hasRoom(problem, open[at], left));
    if (group < 0 || by === 'kind') return undefined;
    const [left, { length }] = [missing[group], open[group]];
    const needs = `${capitalised(unitName(styled, by, group))} needs ${counted(counts[group], 'piece')}`;
    if (left < 0) return `${needs}, but has ${counts[group] - left} fixed.`;
    if (length >= left) return `${needs}, but has no room: they would attack each other.`;
    return `${needs}, but has no room: ${length === 0 ? 'no square is' : `only ${counted(length, 'square is', 'squares are')}`} open.`;
  };
  return groupings.map(faultIn).find(Boolean);
}

/** `false` only where it is sure that so many pieces do not fit on the squares. */
function hasRoom(problem: Problem, squares: readonly Square[], pieces: number): boolean {
  const { rows, cols, dominate } = problem;
  if (dominate || pieces < 2 || squares.length > FEW_SQUARES || rows * cols > PUZZLE_SQUARES)
    return squares.length >= pieces;
  const canFill = (chosen: readonly Square[], from: number): boolean =>
    isNonAttacking(problem, chosen) &&
    (chosen.length === pieces ||
      squares.some((square, at) => at >= from && canFill([...chosen, square], at + 1)));
  return canFill([], 0);
}
