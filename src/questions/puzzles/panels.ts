/** The board at each step of an explanation, for the picture and for the command. */

import type { Square } from '../../model/square.js';
import { squaresAt } from '../../notation/squares.js';
import { counted } from '../../notation/text.js';
import { range } from '../../numbers/arithmetic.js';
import type { Panel } from '../../output/pictures/explanation.js';
import { MarkedBoard } from '../../puzzles/logic/board.js';
import { type Explanation, logicEffort, type PlayerMarks } from '../../puzzles/logic/explain.js';
import type { Step } from '../../puzzles/logic/steps.js';
import { squaresOfUnits } from '../../puzzles/logic/units.js';
import type { StyledProblem } from '../../schemas/read-problem.js';
import { noCheckpoint } from '../../work/work.js';

export function verdictOf({ state, grade, score, steps }: Explanation): string {
  const length = counted(steps.length, 'step');
  if (state === 'solved') return `Solved in ${length}. Grade: ${grade}. Score: ${score}.`;
  return `The puzzle has ${state === 'no-solution' ? 'no solution' : 'several solutions'}. Logic goes ${length} far.`;
}

export function panelsOf(
  { problem, style }: StyledProblem,
  steps: readonly Step[],
  marks?: PlayerMarks,
): Panel[] {
  const board = new MarkedBoard(problem, logicEffort(noCheckpoint));
  if (marks) board.markAll(marks.placed, marks.crossed);
  const read = (pairs: readonly number[][]): Square[] => squaresAt(problem, pairs, style);
  const squares = range(problem.rows * problem.cols);
  return steps.map(({ grade, text, units, chain, ...settled }, i) => {
    const [place, cross] = [read(settled.place), read(settled.cross)];
    const panel = {
      ...{ heading: `Step ${i + 1}: ${grade}`, text, place, cross, lit: squaresOfUnits(problem, units) },
      pieces: squares.filter((square) => board.hasPiece[square] === 1),
      empty: squares.filter((square) => board.hasPiece[square] === 0 && !board.isOpen(square)),
      supposed: chain ? [...cross, ...chain.flatMap((step) => read(step.place))] : [],
    };
    board.mark(place, cross);
    return panel;
  });
}
