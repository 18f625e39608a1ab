/** A page of puzzles to print, in millimetres. With a printer's margins it fits both A4 and Letter. */

import type { Placement } from '../../model/placement.js';
import { type Problem, type SymmetryName, starsOf } from '../../model/problem.js';
import type { Size } from '../../model/square.js';
import { nounFor } from '../../notation/army.js';
import { counted } from '../../notation/text.js';
import { range } from '../../numbers/arithmetic.js';
import { defineShapes, placeShapes } from './board.js';
import { drawGround, drawLines, drawMarks, gridLines } from './ground.js';
import { FONT, svgOf } from './svg.js';
import { drawText, round, wrapped } from './text.js';

export interface Printable {
  /** Empty for a puzzle that was set by hand. */
  readonly seed: string;
  readonly problem: Problem;
  readonly solution: Placement;
  readonly graded?: { readonly grade: string };
}

const [WIDTH, HEIGHT, MARGIN] = [184, 246, 3];
const PAGE = { width: WIDTH, height: HEIGHT, unit: 'mm', attributes: FONT };
const LINE = 4.6;
const LINE_LENGTH = 100;
const LARGEST_CELL = 18;
const THIN_LINE = 0.12;
/** Between regions, as a share of a square. */
const BORDER = 0.15;
/** A board is drawn with as much detail as one on a screen whose squares have this many pixels. */
const DETAIL = 40;

interface Area {
  readonly top: number;
  readonly height: number;
  /** The space between boards. */
  readonly gap: number;
  /** The font size of their captions. */
  readonly letters: number;
  /** Whether each caption has the puzzle's seed and grade. */
  readonly namesSeeds?: boolean;
}

const SYMMETRY_WORDS: Readonly<Record<SymmetryName, string>> = {
  'half-turn': 'after a half turn',
  'quarter-turn': 'after a quarter turn',
  mirror: 'with left and right exchanged',
  flip: 'with top and bottom exchanged',
  diagonal: 'mirrored in the diagonal from the top left',
  antidiagonal: 'mirrored in the diagonal from the top right',
};

function rulesOf({ problem, solution }: Printable): string {
  const { piece, army, k, maximal, perRow, perCol, perRegion, walls, wrap, unique } = problem;
  const stars = !problem.dominate && starsOf(problem);
  const members = (army ?? [{ piece, count: solution.length }])
    .map((troop) => `${troop.count} ${nounFor(troop.piece, troop.count)}`)
    .join(', ');
  const plural = nounFor(piece, 2);
  const amount = k === 'any' ? plural : k === 'min' ? `as few ${plural} as you can` : members;
  const quotas = Object.entries({ row: perRow, column: perCol, region: perRegion }).flatMap(
    ([group, count]) => (count === undefined ? [] : `Each ${group} holds ${count}.`),
  );
  const dominated = problem.dominate === 'total' ? 'attacked, even a filled one' : 'filled or attacked';
  const aim = problem.dominate
    ? `every square${walls ? ' but a wall' : ''} is ${dominated}`
    : 'no piece attacks another';
  const groups = problem.regions ? 'row, column and region' : 'row and column';
  const sentences = [
    ...(stars
      ? [`Place ${counted(stars, 'star')} in each ${groups}. Stars may not touch, not even at a corner.`]
      : [`Place ${amount}${army || k !== 'any' ? ' in all' : ''}, so that ${aim}.`, ...quotas]),
    problem.dominate && 'Pieces may attack each other, and attacks pass through them.',
    maximal && 'No room may be left for one more.',
    problem.fixed.length > 0 && 'Those shown stay where they are.',
    problem.blocked.length > 0 && 'Crossed squares stay empty, and attacks pass through them.',
    walls && 'Brick walls stay empty, and stop attacks along a line.',
    wrap && 'Edges with the same arrows are joined.',
    ...(problem.symmetry ?? []).map((name) => `The solution looks the same ${SYMMETRY_WORDS[name]}.`),
    unique && 'Turned or mirrored solutions count as one.',
  ];
  return sentences.filter(Boolean).join(' ');
}

/** The number of columns that gives the largest squares. */
function gridOf(
  { rows, cols }: Size,
  boards: number,
  { height, gap, letters }: Area,
): { across: number; cell: number } {
  const grids = range(boards).map((i) => {
    const [across, down] = [i + 1, Math.ceil(boards / (i + 1))];
    const wide = (WIDTH - 2 * MARGIN - (across - 1) * gap) / across;
    const high = (height - (down - 1) * gap) / down - 1.6 * letters;
    return { across, cell: Math.min(wide / cols, high / rows, LARGEST_CELL) };
  });
  return grids.reduce((best, grid) => (grid.cell > best.cell ? grid : best));
}

/** A board is paler than on a screen, so that pencil shows on it, and its lines are thick enough to print. */
function drawBoard(problem: Problem, pieces: Placement, cell: number): string {
  const { rows, cols } = problem;
  return [
    drawGround(problem, DETAIL),
    `<rect width="${cols}" height="${rows}" fill="#fff" fill-opacity=".45"/>`,
    drawMarks(problem, DETAIL),
    `<path stroke="#999" stroke-width="${round(Math.min(THIN_LINE / cell, 0.03))}" d="${gridLines(problem)}"/>`,
    `<rect width="${cols}" height="${rows}" fill="none" stroke="#000" stroke-width=".08"/>`,
    drawLines(problem, DETAIL, BORDER),
    placeShapes(problem, pieces),
  ].join('');
}

/** Ends at `right`, and is set smaller where a long seed would not fit above its board. */
function caption(right: number, y: number, width: number, seed: string, grade?: string): string {
  const words = seed ? `${grade ? `${grade}, seed` : 'Seed'} ${seed}` : (grade ?? '');
  return drawText(
    words,
    right,
    y,
    round(Math.min(2.6, (width - 5) / (0.56 * words.length))),
    ' text-anchor="end"',
  );
}

function drawBoards(puzzles: readonly Printable[], area: Area, areSolved: boolean): string {
  const { rows, cols } = puzzles[0].problem;
  const { top, gap, letters } = area;
  const { across, cell } = gridOf({ rows, cols }, puzzles.length, area);
  const left = (WIDTH - across * (cols * cell + gap) + gap) / 2;
  const boards = puzzles.map(({ problem, solution, seed, graded }, i) => {
    const x = left + (i % across) * (cols * cell + gap);
    const y = top + Math.floor(i / across) * (rows * cell + 1.6 * letters + gap) + letters;
    return (
      drawText(String(i + 1), x, y, letters) +
      (area.namesSeeds ? caption(x + cols * cell, y, cols * cell, seed, graded?.grade) : '') +
      `<g class="${areSolved ? 'solution' : 'puzzle'}" transform="translate(${round(x)} ${round(y + 0.6 * letters)}) scale(${round(cell)})">` +
      `${drawBoard(problem, areSolved ? solution : problem.fixed, cell)}</g>`
    );
  });
  return boards.join('');
}

/** The puzzles share their size and rules. The answers go below a line on which to fold the page, or with `only` in their place. */
export function drawSheet(puzzles: readonly Printable[], solutions: boolean | 'only'): string {
  const { problem } = puzzles[0];
  const withSolutions = solutions === true;
  const title = `${starsOf(problem) ? 'Star Battle' : 'Peaceful pieces'}${solutions === 'only' ? ': answers' : ''}`;
  const clueCount = (puzzle: Printable): number =>
    puzzle.problem.fixed.length + puzzle.problem.blocked.length;
  const rules = wrapped(
    rulesOf(puzzles.reduce((most, puzzle) => (clueCount(puzzle) > clueCount(most) ? puzzle : most))),
    LINE_LENGTH,
  );
  const top = MARGIN + 10 + LINE * rules.length;
  const bottom = HEIGHT - MARGIN;
  const fold = bottom - (puzzles.length > 6 ? 58 : 44);
  const answers = (): string =>
    `<path stroke="#000" stroke-width=".2" stroke-dasharray="2 1.5" d="M${MARGIN + 16} ${fold}H${WIDTH - MARGIN}"/>` +
    drawText('Answers', MARGIN, fold + 1, 3.2) +
    drawBoards(puzzles, { top: fold + 3, height: bottom - fold - 3, gap: 2.5, letters: 2.6 }, true);
  const fullTitle = `${title}: ${counted(puzzles.length, 'puzzle')} of ${problem.rows} by ${problem.cols}`;
  return svgOf(PAGE, fullTitle, [
    defineShapes(problem),
    `<rect width="${WIDTH}" height="${HEIGHT}" fill="#fff"/>`,
    drawText(title, MARGIN, MARGIN + 5, 6, ' font-weight="bold"'),

    ...rules.map((line, i) => drawText(line, MARGIN, MARGIN + 11 + LINE * i, 3.3)),
    drawBoards(
      puzzles,
      { top, height: (withSolutions ? fold - 5 : bottom) - top, gap: 5, letters: 3, namesSeeds: true },
      solutions === 'only',
    ),
    withSolutions ? answers() : '',
  ]);
}
