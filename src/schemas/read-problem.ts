/** From checked parameters to a problem: the checks that involve more than one parameter. */

import type { Piece } from '../model/piece.js';
import { ascending, type Choice, choiceOf, kindsOf, type PieceKinds, squaresOf } from '../model/placement.js';
import { makeProblem, type Problem } from '../model/problem.js';
import { mergeKinds, pieceKindsOf } from '../notation/army.js';
import { labelsOf, parseRegions, type Regions } from '../notation/regions.js';
import { formOf, type Placed, printSquare, type Style } from '../notation/squares.js';
import { badInput, blame } from '../notation/text.js';
import type { CheckParameters, ProblemParameters } from './problem-parameters.js';
import { type BoardLayout, readLayout, readLegend } from './read-layout.js';
import { type Rules, readRules, starsAsked } from './read-rules.js';
import { assertKeptBySymmetry } from './read-symmetry.js';
import type { RepeatedProblem } from './replies.js';

/** What a reply repeats about how its request was written. It changes no answer, and enters no key. */
export type Echo = Pick<RepeatedProblem, 'marks' | 'legend' | 'fen'>;

export interface StyledProblem {
  readonly problem: Problem;
  /** Absent at its default. */
  readonly style?: Style;
  /** Only with a grid. */
  readonly echo?: Echo;
}

export function readProblem(given: ProblemParameters): Problem {
  return readStyledProblem(given).problem;
}

export function readStyledProblem(given: ProblemParameters): StyledProblem {
  const regions = readRegions(given);
  const rules = readRules(given, regions);
  return assemble(given, regions, rules, readLayout(given, regions, rules));
}

/** A distribution is about every number of pieces, up to the most. */
export function readDistribution(given: Omit<ProblemParameters, 'k'>): StyledProblem {
  const styled = readStyledProblem(given);
  if (given.army !== undefined || styled.problem.army) {
    badInput(
      'army',
      'An army fixes how many pieces there are, so it has no distribution. Ask for its count, or give one piece.',
    );
  }
  return { ...styled, problem: { ...styled.problem, k: 'max' } };
}

export function readRegions(given: ProblemParameters): Regions | undefined {
  const { regions, board, fen, n, rows = n, cols = n } = given;
  if (regions === undefined) return undefined;
  const marks = [...readLegend(given)].flatMap(([mark, { role }]) => (role === 'blocked' ? mark : []));
  const holesAmong = (labels: readonly string[], side: number): string[] => {
    // A legend lists characters, but a label such as -1 may have several.
    const named = labels.includes(marks.join('')) ? [marks.join('')] : marks;
    // Beside a grid, a letter or digit may be meant for that alone.
    const isShared = (board ?? fen) !== undefined && labels.length !== side + 1;
    return named.filter((mark) => labels.includes(mark) && !(isShared && /[\p{L}\d]/u.test(mark)));
  };
  const isSquare = starsAsked(given) !== undefined;
  return blame('regions', () => parseRegions(regions, { rows, cols, isSquare, holesAmong }));
}

/** `placed` is the placement of a check. Its pieces, like fixed ones, name the piece where nothing else does. */
export function assemble(
  given: ProblemParameters,
  regions: Regions | undefined,
  rules: Rules,
  layout: BoardLayout,
  placed: readonly Placed[] = [],
): StyledProblem {
  const { piece, army } = rules.pieceKinds ?? pieceKindsShown(given, layout.fixed, placed);
  const pieceKinds = { piece, army, sides: given.sides };
  const fixed = choicesOf('fixed', pieceKinds, layout, layout.fixed, given);
  // The layout is not spread here, since V8 is slow to add fields to an object that began as a copy.
  const problem = makeProblem({
    rows: layout.rows,
    cols: layout.cols,
    blocked: layout.blocked,
    walls: layout.walls,
    ...rules,
    ...pieceKinds,
    fixed,
    regions: regions?.numbers,
    unique: given.unique,
    symmetry: given.symmetry,
  });
  assertApart(problem, given);
  assertKeptBySymmetry(problem);
  const labels =
    regions?.labels && `${regions.labels}` !== `${labelsOf(problem)}` ? regions.labels : undefined;
  const hole = regions?.hole === '#' ? undefined : regions?.hole;
  const style = {
    ...(given.origin === 1 && { origin: 1 as const }),
    ...(labels && { labels }),
    ...(hole && { hole }),
  };
  return {
    problem,
    ...(Object.keys(style).length > 0 && { style }),
    ...(layout.drawing && { echo: echoOf(given, problem) }),
  };
}

function pieceKindsShown(
  given: ProblemParameters,
  fixed: readonly Placed[],
  placed: readonly Placed[],
): PieceKinds {
  const names = new Set<Piece>();
  for (const list of [fixed, placed]) for (const { piece } of list) if (piece) names.add(piece);
  if (names.size <= 1) return { piece: [...names][0] ?? 'queen' };
  const squaresWith = (piece: Piece, list: readonly Placed[]): number =>
    new Set(list.filter((each) => each.piece === piece).map(({ square }) => square)).size;
  const kinds = mergeKinds([...names].map((piece) => ({ piece, count: 1 }))).map(({ piece }) => piece);
  const clash = (['k', 'maximal', 'dominate', 'sides'] as const).find(
    (name) => given[name] !== undefined && given[name] !== false,
  );
  if (clash)
    badInput(
      clash,
      `There are several kinds of piece (${kinds.join(', ')}), and an army does not go with ${clash}.`,
    );
  return pieceKindsOf(
    kinds.map((piece) => ({ piece, count: Math.max(squaresWith(piece, fixed), squaresWith(piece, placed)) })),
  );
}

/** How the request writes its squares: as the first of them is written. */
export function styleUsed({ squares, fixed, blocked, walls, origin }: Partial<CheckParameters>): Style {
  const first = squares?.[0] ?? fixed?.[0] ?? blocked?.[0] ?? walls?.[0];
  return { origin: origin || undefined, squares: first === undefined ? undefined : formOf(first) };
}

/** Ascending, with any repeats. */
export function choicesOf(
  parameter: string,
  pieceKinds: PieceKinds,
  size: BoardLayout | Problem,
  list: readonly Placed[],
  given: ProblemParameters,
): Choice[] {
  const { sides = 0 } = pieceKinds;
  const kinds = kindsOf(pieceKinds);
  const choices = list.map(({ square, piece = pieceKinds.piece, colour }) => {
    const kind = kinds.indexOf(piece);
    const fitsSides = colour === undefined ? !sides : colour < sides;
    if (kind >= 0 && fitsSides) return choiceOf(pieceKinds, square, colour ?? kind);
    const name = printSquare(size, square, styleUsed(given));
    if (!fitsSides) badInput(parameter, wrongColour(name, colour, sides));
    if (piece === pieceKinds.piece)
      badInput(
        parameter,
        `In an army each piece needs its kind, and ${name} has none. Write it as in ${kinds[0]}@${name}.`,
      );
    const wanted = pieceKinds.army
      ? 'the army has none'
      : `the piece is ${pieceKinds.piece}. For several kinds, give army`;
    return badInput(parameter, `There is a ${piece} on ${name}, but ${wanted}.`);
  });
  return ascending(choices);
}

function wrongColour(square: string, colour: number | undefined, sides: number): string {
  if (colour === undefined)
    return `With sides each piece needs its colour, and ${square} has none. Write it as in 0@${square}.`;
  const known = sides
    ? `the colours run from 0 to ${sides - 1}`
    : 'there are no colours. Give sides, or leave the colour out';
  return `The piece on ${square} has the colour ${colour}, but ${known}.`;
}

function assertApart(problem: Problem, given: ProblemParameters): void {
  const { fixed, blocked, walls = [] } = problem;
  const roles = new Map<number, string>();
  const lists = { fixed: squaresOf(problem, fixed), blocked, walls };
  for (const [parameter, squares] of Object.entries(lists)) {
    const role = parameter === 'walls' ? 'a wall' : parameter;
    for (const square of squares) {
      const earlier = roles.get(square);
      roles.set(square, role);
      if (!earlier) continue;
      const name = printSquare(problem, square, styleUsed(given));
      const fault =
        earlier === role ? 'has two pieces. Keep one' : `is both ${earlier} and ${role}. Keep it in one list`;
      badInput(parameter, `The square ${name} ${fault}.`);
    }
  }
}

function echoOf({ fen, legend }: ProblemParameters, { rows, cols, ...problem }: Problem): Echo {
  const [blocked, walls, fixed] = [problem.blocked.length, problem.walls?.length ?? 0, problem.fixed.length];
  return {
    ...(fen !== undefined && { fen }),
    ...(legend !== undefined && { legend }),
    marks: { open: rows * cols - blocked - walls - fixed, blocked, walls, fixed },
  };
}
