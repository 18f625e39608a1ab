import { colouringsOf } from '../../model/colours.js';
import { movesAsRook } from '../../model/piece.js';
import { choiceOf, kindOfChoice, kindsOf, type Placement, squaresOf } from '../../model/placement.js';
import type { Problem } from '../../model/problem.js';
import { colOf, rowOf, type Square } from '../../model/square.js';
import { orbitOf, symmetriesOf } from '../../model/symmetry.js';
import { printFen } from '../../notation/fen.js';
import { printGrid } from '../../notation/grid.js';
import { pairAt, type Style, squaresAt } from '../../notation/squares.js';
import type { StyledProblem } from '../../schemas/read-problem.js';
import type { Item } from '../../schemas/replies.js';
import { FIELDS, type Field } from '../../schemas/words.js';
import type { ProblemQuestion, Question } from '../question.js';

const LARGEST_DEFAULT_BOARD = 64;

export interface WithItems {
  readonly fields?: readonly Field[];
}

interface ItemsQuestion extends ProblemQuestion<string>, WithItems {
  /** Absent where there is only ever one item. */
  readonly limit?: number;
}

/** Whether the reply shows placements. */
export function hasItems(question: Question): question is ItemsQuestion {
  return ['examples', 'sample', 'solve', 'puzzle'].includes(question.kind);
}

/** How many items the question asks for, where it can ask for several. */
export function limitOf(question: Question): number | undefined {
  return hasItems(question) ? question.limit : undefined;
}

/** In one order, so that equal questions have equal keys. */
export function readFields(given: object & WithItems): Field[] | undefined {
  const chosen = FIELDS.filter((field) => given.fields?.includes(field));
  return chosen.length > 0 ? chosen : undefined;
}

export function defaultFields({ piece, army, sides, rows, cols, perRow }: Problem): Field[] {
  const grid: Field[] = Math.max(rows, cols) <= LARGEST_DEFAULT_BOARD ? ['board'] : [];
  if (!army && !sides && movesAsRook(piece)) return ['squares', 'columns'];
  return perRow === 1 ? ['squares', 'columns', ...grid] : ['squares', ...grid];
}

export type ItemMaker = (index: string | null, placement: Placement) => Item;

export function itemMaker({
  problem,
  style,
  fields = defaultFields(problem),
}: StyledProblem & WithItems): ItemMaker {
  const group = problem.unique ? symmetriesOf(problem) : undefined;
  const kinds = kindsOf(problem);
  const origin = style?.origin ?? 0;
  return (index, placement) => {
    const item: Item = { index };
    const squares = squaresOf(problem, placement);
    const hasColumns =
      squares.length === problem.rows && squares.every((square, row) => rowOf(problem, square) === row);
    // Where `columns` cannot show a placement and nothing else was asked for, `squares` stands in.
    if (fields.includes('squares') || (fields.length === 1 && fields[0] === 'columns' && !hasColumns))
      item.squares = squares.map((square) => pairAt(problem, square, style));
    if (problem.army) item.kinds = placement.map((choice) => kinds[kindOfChoice(problem, choice)]);
    if (problem.sides) item.sides = placement.map((choice) => kindOfChoice(problem, choice));
    if (fields.includes('columns') && hasColumns)
      item.columns = squares.map((square) => colOf(problem, square) + origin);
    if (fields.includes('board')) item.board = bitRows(problem, squares);
    if (fields.includes('fen')) item.fen = printFen(problem, placement);
    if (fields.includes('ascii')) item.ascii = printGrid(problem, placement);
    if (group)
      item.orbit =
        orbitOf(group, problem, placement).length * (placement.length > 0 ? colouringsOf(problem) : 1);
    return item;
  };
}

/** The placement that an item shows by its `squares`. */
export function placementOf(
  problem: Problem,
  { squares = [], kinds, sides }: Item,
  style?: Style,
): Placement {
  const all = kindsOf(problem);
  const kindAt = (i: number): number => (kinds ? all.indexOf(kinds[i]) : (sides?.[i] ?? 0));
  return squaresAt(problem, squares, style).map((square, i) => choiceOf(problem, square, kindAt(i)));
}

function bitRows(problem: Problem, squares: readonly Square[]): number[][] {
  const rows = Array.from({ length: problem.rows }, () => new Array<number>(problem.cols).fill(0));
  for (const square of squares) rows[rowOf(problem, square)][colOf(problem, square)] = 1;
  return rows;
}
