/**
 * The symmetries of a problem: the turns and reflections of the board that map its moves, rules and marks onto themselves.
 * On a wrapped board they may also shift it. `unique` counts their classes, and solvers use them to skip work.
 */

import { TooLargeError } from '../errors.js';
import { countBelow, range } from '../numbers/arithmetic.js';
import { memoise } from '../work/memoise.js';
import { colourImages, colouringsOf, firstColouring } from './colours.js';
import { leapsOf, rangeOf } from './piece.js';
import {
  ascending,
  type Choice,
  choiceOf,
  comparePlacements,
  kindOfChoice,
  kindsOf,
  type PieceKinds,
  type Placement,
  squareOfChoice,
} from './placement.js';
import { type ClassicProblem, NO_REGION, type Problem, type SymmetryName } from './problem.js';
import { fixedAreCompatible } from './rules.js';
import { colOf, rowOf, type Size, type Square } from './square.js';

/** Reverses the rows and the columns as flagged, shifts them across joined edges, then swaps the two if `transposes`. */
export interface Symmetry {
  readonly name: string;
  readonly flipsRows: boolean;
  readonly flipsCols: boolean;
  readonly transposes: boolean;
  readonly shift?: readonly [down: number, right: number];
  /** What each colour becomes. Only `unique` exchanges colours. */
  readonly colours?: readonly number[];
}

/** The eight turns and reflections of a square. */
export const SYMMETRIES: readonly Symmetry[] = [
  { name: 'identity', flipsRows: false, flipsCols: false, transposes: false },
  { name: 'left-right', flipsRows: false, flipsCols: true, transposes: false },
  { name: 'up-down', flipsRows: true, flipsCols: false, transposes: false },
  { name: 'half-turn', flipsRows: true, flipsCols: true, transposes: false },
  { name: 'diagonal', flipsRows: false, flipsCols: false, transposes: true },
  { name: 'quarter-turn-left', flipsRows: false, flipsCols: true, transposes: true },
  { name: 'quarter-turn-right', flipsRows: true, flipsCols: false, transposes: true },
  { name: 'antidiagonal', flipsRows: true, flipsCols: true, transposes: true },
];

export const IDENTITY = SYMMETRIES[0];

/** What the parameter `symmetry` calls them. */
// biome-ignore format: a table
export const NAMED_SYMMETRIES: Readonly<Record<SymmetryName, Symmetry>> = {
  mirror: SYMMETRIES[1], flip: SYMMETRIES[2], 'half-turn': SYMMETRIES[3], diagonal: SYMMETRIES[4],
  'quarter-turn': SYMMETRIES[5], antidiagonal: SYMMETRIES[7],
};

/** With `unique`: the most squares of a torus, and the most columns of a cylinder. */
export const MAX_SHIFTS = 10_000;

/** The image of a square. After a transposing symmetry it lies on the board with rows and columns swapped. */
export function mapSquare(
  { flipsRows, flipsCols, transposes, shift }: Symmetry,
  size: Size,
  square: Square,
): Square {
  let row = flipsRows ? size.rows - 1 - rowOf(size, square) : rowOf(size, square);
  let col = flipsCols ? size.cols - 1 - colOf(size, square) : colOf(size, square);
  if (shift) {
    row = (row + shift[0]) % size.rows;
    col = (col + shift[1]) % size.cols;
  }
  return transposes ? col * size.rows + row : row * size.cols + col;
}

export function mapChoice(symmetry: Symmetry, size: Size & Partial<PieceKinds>, choice: Choice): Choice {
  const kind = kindOfChoice(size, choice);
  return choiceOf(
    size,
    mapSquare(symmetry, size, squareOfChoice(size, choice)),
    symmetry.colours?.[kind] ?? kind,
  );
}

export function mapPlacement(
  symmetry: Symmetry,
  size: Size & Partial<PieceKinds>,
  placement: Placement,
): Placement {
  return ascending(placement.map((choice) => mapChoice(symmetry, size, choice)));
}

/** A corner and its two neighbours. A symmetry keeps lines straight, so the images of these three decide all the others. */
export function cornerOf({ rows, cols }: Size): Square[] {
  return [0, cols > 1 ? 1 : 0, rows > 1 ? cols : 0];
}

/** Whether two chains of symmetries, each applied from its first on, move all squares alike. */
function areAlike(size: Size, a: readonly Symmetry[], b: readonly Symmetry[]): boolean {
  const moved = (square: Square, symmetry: Symmetry): Square => mapSquare(symmetry, size, square);
  return cornerOf(size).every((square) => a.reduce(moved, square) === b.reduce(moved, square));
}

/** The group that `symmetry` generates, under which every placement is invariant. The identity comes first. */
export const requiredSymmetries = memoise(({ symmetry = [] }: Problem): Symmetry[] => {
  const board = { rows: 2, cols: 2 };
  const group = new Set([IDENTITY]);
  for (const member of group) {
    for (const name of symmetry) {
      const product = [member, NAMED_SYMMETRIES[name]];
      group.add(SYMMETRIES.find((each) => areAlike(board, product, [each])) as Symmetry);
    }
  }
  return [...group];
});

/** The orbit of a choice under the required symmetries, ascending. */
export function requiredImages(problem: Problem, choice: Choice): Choice[] {
  return ascending(new Set(requiredSymmetries(problem).map((each) => mapChoice(each, problem, choice))));
}

/** The first piece whose image under a required symmetry is missing from the placement, if there is one. */
export function firstWithoutImage(
  problem: Problem,
  placement: Placement,
): [piece: Choice, image: Choice] | undefined {
  if (!problem.symmetry) return undefined;
  const chosen = new Set(placement);
  for (const choice of placement) {
    for (const name of problem.symmetry) {
      const image = mapChoice(NAMED_SYMMETRIES[name], problem, choice);
      if (!chosen.has(image)) return [choice, image];
    }
  }
  return undefined;
}

/**
 * Whether the images of symmetric placements have the required symmetries too. After a quarter turn, one that had
 * `mirror` has `flip` instead.
 */
function keepsRequired(symmetry: Symmetry, problem: Problem): boolean {
  if (!problem.symmetry) return true;
  const group = requiredSymmetries(problem);
  return group.every((member) =>
    group.some((other) => areAlike(problem, [member, symmetry], [symmetry, other])),
  );
}

/** Whether the image of each move is a move of the same piece. Turned upside down, a pawn would attack backwards. */
function keepsMoves({ flipsRows, flipsCols, transposes }: Symmetry, problem: Problem): boolean {
  return kindsOf(problem).every((piece) =>
    leapsOf(piece).every((leap) => {
      const [down, right] = [flipsRows ? -leap.down : leap.down, flipsCols ? -leap.right : leap.right];
      return (transposes ? rangeOf(piece, right, down) : rangeOf(piece, down, right)) === leap.range;
    }),
  );
}

/** On a wrapped board, each of the symmetries with every shift across the joined edges. */
function withShifts(unshifted: readonly Symmetry[], { rows, cols, wrap }: Problem): readonly Symmetry[] {
  if (!wrap) return unshifted;
  const shifts = wrap === 'torus' ? rows * cols : cols;
  if (shifts > MAX_SHIFTS) {
    const measure = wrap === 'torus' ? 'squares' : 'columns';
    throw new TooLargeError(`The limit for unique on a ${wrap} is ${MAX_SHIFTS} ${measure}.`);
  }
  return unshifted.flatMap((symmetry) =>
    range(shifts).map((by): Symmetry => ({ ...symmetry, shift: [Math.floor(by / cols), by % cols] })),
  );
}

/** With `sides` and `unique`, says for each symmetry what becomes of the colours of the fixed pieces. */
function withColours(symmetries: readonly Symmetry[], problem: Problem): readonly Symmetry[] {
  if (!problem.sides || !problem.unique) return symmetries;
  return symmetries.map((symmetry) => ({
    ...symmetry,
    colours: colourImages(problem, (square) => mapSquare(symmetry, problem, square)),
  }));
}

/** Whether the image of each region is a region, though perhaps another one. */
function keepsRegions(symmetry: Symmetry, problem: Problem): boolean {
  const { regions = [] } = problem;
  const images: number[] = [];
  return regions.every((region, square) => {
    const image = regions[mapSquare(symmetry, problem, square)];
    if (region === NO_REGION || image === NO_REGION) return region === image;
    images[region] ??= image;
    return images[region] === image;
  });
}

export type ProblemPart = 'size' | 'wrap' | 'quotas' | 'moves' | 'fixed' | 'blocked' | 'walls' | 'regions';

/**
 * The part of the problem, other than its marks and regions, that a symmetry does not keep. No shift changes the
 * answer.
 */
function ruleBrokenBy(symmetry: Symmetry, problem: Problem): ProblemPart | undefined {
  const { rows, cols, wrap, perRow, perCol } = problem;
  if (symmetry.transposes && rows !== cols) return 'size';
  if (symmetry.transposes && wrap === 'cylinder') return 'wrap';
  if (symmetry.transposes && perRow !== perCol) return 'quotas';
  return keepsMoves(symmetry, problem) ? undefined : 'moves';
}

function marksBrokenBy(symmetry: Symmetry, problem: Problem): ProblemPart | undefined {
  const moved = (['fixed', 'blocked', 'walls'] as const).find((part) => {
    const [list = [], map] = [problem[part], part === 'fixed' ? mapChoice : mapSquare];
    return list.some((mark) => {
      const image = map(symmetry, problem, mark);
      return list[countBelow(list, image)] !== image;
    });
  });
  return moved ?? (keepsRegions(symmetry, problem) ? undefined : 'regions');
}

/** The first part of the problem that the symmetry does not map onto itself. */
export function brokenBy(symmetry: Symmetry, problem: Problem): ProblemPart | undefined {
  return ruleBrokenBy(symmetry, problem) ?? marksBrokenBy(symmetry, problem);
}

/** The symmetries that map the whole problem onto itself; the identity comes first. */
export const symmetriesOf = memoise((problem: Problem): Symmetry[] => {
  const unshifted = SYMMETRIES.filter((symmetry) => !ruleBrokenBy(symmetry, problem));
  return withColours(withShifts(unshifted, problem), problem).filter(
    (symmetry) => !marksBrokenBy(symmetry, problem) && keepsRequired(symmetry, problem),
  );
});

/** The number of symmetries, times the ways in which the interchangeable colours can trade places. */
export function groupOrder(problem: Problem): number {
  return symmetriesOf(problem).length * colouringsOf(problem);
}

/** Whether `unique` makes a difference: the problem has a symmetry besides the identity, and may have placements. */
export function hasClasses(problem: Problem): boolean {
  return problem.unique && groupOrder(problem) > 1 && fixedAreCompatible(problem);
}

/** The earliest image under a symmetry and any exchange of the interchangeable colours. */
export function firstImage(symmetry: Symmetry, problem: Problem, placement: Placement): Placement {
  return firstColouring(problem, mapPlacement(symmetry, problem, placement));
}

/** A placement's distinct images, each as `firstImage` gives it, in order. The first one stands for the class. */
export function orbitOf(group: readonly Symmetry[], problem: Problem, placement: Placement): Placement[] {
  return group
    .map((symmetry) => firstImage(symmetry, problem, placement))
    .sort(comparePlacements)
    .filter((image, i, images) => i === 0 || comparePlacements(images[i - 1], image) !== 0);
}

export function isFirstOfClass(problem: Problem, placement: Placement): boolean {
  return symmetriesOf(problem).every(
    (symmetry) => comparePlacements(placement, firstImage(symmetry, problem, placement)) <= 0,
  );
}

/** The same problem with rows and columns swapped: equal counts, another order. */
export function transposed(problem: ClassicProblem): ClassicProblem {
  const swap = NAMED_SYMMETRIES.diagonal;
  return {
    ...problem,
    rows: problem.cols,
    cols: problem.rows,
    fixed: mapPlacement(swap, problem, problem.fixed),
    blocked: mapPlacement(swap, problem, problem.blocked),
  };
}
