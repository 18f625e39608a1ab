/** The replies about puzzles. `nchess/puzzles` shares this, so it needs no zod. */

import { labelsOf } from '../../notation/regions.js';
import type { Style } from '../../notation/squares.js';
import { puzzLink, puzzleId } from '../../puzzles/identity.js';
import { statedPieces } from '../../puzzles/logic/units.js';
import type { MadePuzzle } from '../../puzzles/maker.js';
import type { StyledProblem } from '../../schemas/read-problem.js';
import type { PuzzleReply, RepeatedProblem } from '../../schemas/replies.js';
import { repeatProblem, writeProblem } from '../../schemas/write-problem.js';
import { itemMaker } from '../pages/item.js';
import type { PuzzleQuestion } from './read.js';

/** For a hint or an explanation. */
export function withProblem<Found extends object>(
  styled: StyledProblem,
  found: Found,
): RepeatedProblem & Found {
  return { ...repeatProblem(styled, statedPieces(styled.problem) ?? null), ...found };
}

/** Mended regions keep their labels, though their first squares may have changed. */
function styleOf({ problem, style }: StyledProblem, { regions }: MadePuzzle): Style | undefined {
  if (!problem.regions || !regions) return style;
  const labels = labelsOf(problem, style);
  return { ...style, labels: [...new Set(regions)].flatMap((region) => labels[region] ?? []) };
}

export function puzzleReply(question: PuzzleQuestion, made: MadePuzzle, method: string): PuzzleReply {
  const { clues, seed, fields, perRegion, difficulty } = question;
  const { problem, solution, graded } = made;
  const style = styleOf(question, made);
  const link = puzzLink(problem);
  return {
    ...repeatProblem(question, solution.length),
    ...(perRegion && { perRegion }),
    clues,
    seed,
    ...(difficulty && { difficulty }),
    id: puzzleId(problem),
    ...graded,
    ...(link && { link }),
    problem: writeProblem(problem, style),
    solution: itemMaker({ problem, style, fields })('0', solution),
    method,
  };
}
