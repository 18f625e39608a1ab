/** Puzzles at a terminal: the steps of a hint or an explanation with their boards, and a series of puzzles. */

import { TooLargeError } from '../errors.js';
import type { Square } from '../model/square.js';
import { labelsOf } from '../notation/regions.js';
import { range } from '../numbers/arithmetic.js';
import type { Panel } from '../output/pictures/explanation.js';
import type { Explanation, Hint } from '../puzzles/logic/explain.js';
import type { Step } from '../puzzles/logic/steps.js';
import { readQuestion } from '../questions/index.js';
import { panelsOf, verdictOf } from '../questions/puzzles/panels.js';
import type { HintQuestion, PuzzleQuestion } from '../questions/puzzles/read.js';
import type { Question } from '../questions/question.js';
import type { Answer } from '../runtime/answering/answer.js';
import { PARAMETERS } from '../schemas/parameters.js';
import { type RawParameters, readParameters } from '../schemas/read-parameters.js';
import type { StyledProblem } from '../schemas/read-problem.js';
import type { Answerer } from './answerer.js';

export const KEY_TO_BOARDS =
  'On a board, * is a piece and . an empty square. A step places [*] and crosses [x].';

/** An open square shows its region, so that the sentence can be followed. */
function drawPanel({ problem, style }: StyledProblem, { pieces, empty, place, cross }: Panel): string[] {
  const labels = labelsOf(problem, style);
  const width = Math.max(3, ...labels.map(({ length }) => length + 1));
  const markOf = (square: Square): string => {
    if (place.includes(square) || cross.includes(square)) return place.includes(square) ? '[*]' : '[x]';
    if (pieces.includes(square) || empty.includes(square)) return pieces.includes(square) ? '* ' : '. ';
    return `${labels[problem.regions?.[square] ?? -1] ?? 'o'} `;
  };
  const line = (name: string, cells: readonly string[]): string =>
    `${name.padStart(2)} ${cells.map((cell) => cell.padStart(width)).join('')}`.trimEnd();
  const cols = range(problem.cols);
  return [
    line(
      '',
      cols.map((col) => `${col + 1} `),
    ),
    ...range(problem.rows).map((row) =>
      line(
        String(row + 1),
        cols.map((col) => markOf(row * problem.cols + col)),
      ),
    ),
  ];
}

function chainLines({ chain = [] }: Step, indent = '  '): string[] {
  return chain.flatMap((step) => [`${indent}- ${step.text}`, ...chainLines(step, `${indent}  `)]);
}

export function printExplanation(styled: StyledProblem, reply: Explanation): string {
  const { steps } = reply;
  const printed = panelsOf(styled, steps).map((panel, i) =>
    [`${panel.heading}. ${panel.text}`, ...chainLines(steps[i]), ...drawPanel(styled, panel)].join('\n'),
  );
  return [...printed, verdictOf(reply)].join('\n\n');
}

export function printHint(question: HintQuestion, { state, step, mistakes }: Hint): string {
  if (mistakes) return `These marks are wrong: ${mistakes.map((pair) => pair.join(':')).join()}`;
  if (!step) return state.replace('-', ' ');
  const [panel] = panelsOf(question, [step], question);
  return [step.text, ...chainLines(step), ...drawPanel(question, panel)].join('\n');
}

/** A small board has only so many puzzles. */
const MOST_REPEATS = 200;

/** Puzzles whose seeds count up. One that repeats an earlier id is skipped. */
export async function* puzzleSeries(
  { limit, ...parameters }: RawParameters,
  answerer: Answerer,
): AsyncGenerator<[Question, Answer]> {
  const wanted = readParameters(PARAMETERS.series, { limit }).limit;
  const first = BigInt((readQuestion('puzzle', parameters) as PuzzleQuestion).seed);
  const ids = new Set<string>();
  for (let [seed, repeats] = [first, 0]; ids.size < wanted; seed = BigInt.asUintN(64, seed + 1n)) {
    const question = readQuestion('puzzle', { ...parameters, seed });
    const answer = await answerer.answer(question);
    const { id } = JSON.parse(answer.body);
    repeats = ids.has(id) ? repeats + 1 : 0;
    if (repeats === MOST_REPEATS)
      throw new TooLargeError(
        `After ${ids.size} puzzles, ${repeats} seeds in a row repeated one of them. Try a larger board.`,
      );
    if (repeats > 0) continue;
    ids.add(id);
    yield [question, answer];
  }
}
