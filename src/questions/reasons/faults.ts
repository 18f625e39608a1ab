/** Why a placement is not one of its problem's, in the words and the notation of the request. */

import { findConflicts } from '../../model/conflicts.js';
import { pluralOf } from '../../model/piece.js';
import { kindsOf, type Placement, squaresOf } from '../../model/placement.js';
import type { Problem } from '../../model/problem.js';
import { type Grouping, groupingsOf, piecesByKind, shortfalls } from '../../model/quotas.js';
import { firstVacancy, undominatedSquares } from '../../model/rules.js';
import type { Square } from '../../model/square.js';
import { firstWithoutImage } from '../../model/symmetry.js';
import { labelsOf } from '../../notation/regions.js';
import { fileName, hasChessNames, pairAt, printSquare, rankName } from '../../notation/squares.js';
import { counted } from '../../notation/text.js';
import type { StyledProblem } from '../../schemas/read-problem.js';
import type { CheckReply } from '../../schemas/replies.js';

type Reason = CheckReply['reasons'][number];

export type Faults = Pick<CheckReply, 'nonAttacking' | 'conflicts' | 'conflictCount' | 'reasons' | 'units'>;

const LISTED_CONFLICTS = 100;
const LISTED_UNITS = 1000;
const MOST_NAMED = 5;

function naming<Member>(
  code: Reason['code'],
  text: string,
  members: readonly Member[],
  print: (member: Member) => string,
): Reason[] {
  const more = members.length > MOST_NAMED ? ` and ${members.length - MOST_NAMED} more` : '';
  const names = members.slice(0, MOST_NAMED).map(print);
  return members.length === 0 ? [] : [{ code, message: `${text}: ${names.join(', ')}${more}.` }];
}

/** `placement` ascends and may have two pieces on a square. `pieces` is how many it should have, where that is known. */
export function findFaults(styled: StyledProblem, placement: Placement, pieces: number | null): Faults {
  const { problem, style } = styled;
  const squares = squaresOf(problem, placement);
  const held = new Set(squares);
  const chosen = squares === placement ? held : new Set(placement);
  const repeated = squares.filter((square, i) => square === squares[i - 1]);
  const apart = placement.filter((_, i) => squares[i] !== squares[i - 1]);
  const conflicts = findConflicts(problem, apart, LISTED_CONFLICTS);
  const nonAttacking = conflicts.count === 0 && repeated.length === 0;

  const at = (code: Reason['code'], text: string, named: readonly Square[]): Reason[] =>
    naming(code, text, named, (square) => printSquare(problem, square, style));
  const isHeld = (square: Square): boolean => held.has(square);
  const missing = squaresOf(
    problem,
    problem.fixed.filter((choice) => !chosen.has(choice)),
  );
  const vacancy = problem.maximal && nonAttacking ? firstVacancy(problem, placement) : undefined;
  const reasons = [
    ...at(
      'attack',
      'Pieces attack each other, first these two',
      problem.dominate ? [] : (conflicts.pairs[0] ?? []),
    ),
    ...at('repeated-square', 'Squares hold more than one piece', repeated),
    ...at('blocked-square', 'Pieces stand on blocked squares', problem.blocked.filter(isHeld)),
    ...at('wall-square', 'Pieces stand on walls', problem.walls?.filter(isHeld) ?? []),
    ...at(
      'missing-fixed',
      problem.army || problem.sides ? 'Fixed pieces are not on their squares' : 'Fixed squares are empty',
      missing,
    ),
    ...(problem.army || problem.sides ? [] : wrongCount(pieces, placement.length)),
    ...(problem.sides
      ? wrongColours(pieces, piecesByKind(problem, placement))
      : groupingsOf(problem).flatMap((grouping) => unmet(styled, grouping, placement))),
    ...asymmetry(styled, placement),
    ...at(
      'not-maximal',
      'There is room for one more piece, first here',
      vacancy === undefined ? [] : [vacancy],
    ),
    ...at(
      'not-dominating',
      problem.dominate === 'total' ? 'Squares are not attacked' : 'Squares are neither filled nor attacked',
      problem.dominate ? undominatedSquares(problem, placement) : [],
    ),
  ];
  return {
    nonAttacking,
    conflicts: conflicts.pairs.map((pair) => pair.map((square) => pairAt(problem, square, style))),
    conflictCount: conflicts.count,
    reasons,
    units: unmetUnits(problem, placement),
  };
}

function asymmetry({ problem, style }: StyledProblem, placement: Placement): Reason[] {
  const pair = firstWithoutImage(problem, placement);
  if (!pair) return [];
  const [piece, image] = squaresOf(problem, pair).map((square) => printSquare(problem, square, style));
  const message = `With symmetry=${problem.symmetry}, the piece on ${piece} needs one like it on ${image}.`;
  return [{ code: 'not-symmetric', message }];
}

/** The overfull ones come first, since a piece too many in one place explains the gaps in others. */
function overfullFirst(left: readonly number[]): number[] {
  const groups = [...left.keys()];
  return [...groups.filter((group) => left[group] < 0), ...groups.filter((group) => left[group] > 0)];
}

function unmetUnits(problem: Problem, placement: Placement): CheckReply['units'] {
  const units = groupingsOf(problem).flatMap((grouping) => {
    const { by, counts } = grouping;
    if (by === 'kind') return [];
    const left = shortfalls(grouping, placement);
    return overfullFirst(left)
      .slice(0, LISTED_UNITS)
      .map((index) => ({
        kind: by === 'column' ? ('col' as const) : by,
        index,
        has: counts[index] - left[index],
        needs: counts[index],
      }));
  });
  return overfullFirst(units.map(({ has, needs }) => needs - has))
    .slice(0, LISTED_UNITS)
    .map((at) => units[at]);
}

function wrongCount(wanted: number | null, found: number): Reason[] {
  if (wanted === null || wanted === found) return [];
  return [{ code: 'wrong-count', message: `The problem has ${counted(wanted, 'piece')}, not ${found}.` }];
}

function wrongColours(wanted: number | null, found: readonly number[]): Reason[] {
  if (found.every((pieces) => pieces === (wanted ?? found[0]))) return [];
  const colours = [...found.keys()].filter((colour) => found[colour] !== wanted);
  const text = `Each colour needs ${wanted === null ? 'as many pieces as the others' : counted(wanted, 'piece')}`;
  return naming('wrong-count', text, colours, (colour) => `colour ${colour} has ${found[colour]}`);
}

function unmet(styled: StyledProblem, grouping: Grouping, placement: Placement): Reason[] {
  const { by, counts } = grouping;
  const left = shortfalls(grouping, placement);
  const groups = overfullFirst(left);
  const found = (group: number): number => counts[group] - left[group];
  if (by === 'kind') {
    const kinds = kindsOf(styled.problem);
    const print = (kind: number): string =>
      `${counted(counts[kind], kinds[kind], pluralOf(kinds[kind]))} (not ${found(kind)})`;
    return naming('wrong-count', 'The army has', groups, print);
  }
  const print = (group: number): string => `${unitName(styled, by, group)} has ${found(group)}`;
  return naming(`${by}-quota`, `Each ${by} needs ${counted(counts[0], 'piece')}`, groups, print);
}

export function unitName(
  { problem, style = {} }: StyledProblem,
  by: 'row' | 'column' | 'region',
  group: number,
): string {
  if (by === 'region') return `region ${labelsOf(problem, style)[group]}`;
  if (style.squares !== 'name' || !hasChessNames(problem)) return `${by} ${group + (style.origin ?? 0)}`;
  return by === 'row' ? `rank ${rankName(problem, group)}` : `file ${fileName(problem, group)}`;
}
