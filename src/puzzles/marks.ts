/** Puzzles whose clues are fixed pieces or blocked squares: give every clue, then drop all that can be dropped. */

import { solutionOf } from '../engines/propagation/sizes.js';
import { orbitModelOf } from '../model/orbits.js';
import { ascending, type Placement } from '../model/placement.js';
import type { Problem } from '../model/problem.js';
import { mapChoice, mapSquare, orbitOf, requiredSymmetries, symmetriesOf } from '../model/symmetry.js';
import { shuffled } from '../numbers/random.js';
import type { Grade } from '../schemas/words.js';
import { isHarderThan } from './logic/distance.js';
import { gradeOf } from './logic/explain.js';
import { emptySquares, gradeNotFound, type Puzzle, plant, plantAlone, type Setting } from './plant.js';
import { Referee } from './referee.js';

type Mark = 'fixed' | 'blocked';

/** A symmetry must keep the clues too, so each is given or dropped with all its images. */
function imagesOf(problem: Problem, mark: Mark, clue: number): number[] {
  const map = mark === 'fixed' ? mapChoice : mapSquare;
  return requiredSymmetries(problem).map((symmetry) => map(symmetry, problem, clue));
}

function marked(problem: Problem, mark: Mark, clues: Iterable<number>): Problem {
  const all = new Set([...clues].flatMap((clue) => imagesOf(problem, mark, clue)));
  return { ...problem, [mark]: ascending([...problem[mark], ...all]) };
}

/** The one placement of the problem, or the first of its one class. It has some placement. */
function soleSolution({ pieces, effort }: Setting, problem: Problem): Placement | undefined {
  // Blocked squares need no attacker, so they can make a larger symmetric placement maximal.
  const mayGrow = problem.symmetry && problem.maximal && problem.k === 'max';
  if (mayGrow && Number(solutionOf(orbitModelOf(problem), effort).pieces) + problem.fixed.length !== pieces)
    return undefined;
  // In a maximal placement blocked squares need no attacker, so they can lower the fewest pieces.
  for (
    let size = problem.k === 'min' && problem.maximal ? problem.fixed.length : pieces;
    ;
    size = (size as number) + 1
  ) {
    const [first] = new Referee(problem, size, effort).inOrder();
    if (!first && problem.k === 'min') continue;
    const others = new Referee(problem, size, effort);
    for (const image of problem.unique ? orbitOf(symmetriesOf(problem), problem, first) : [first])
      others.without(image);
    return others.hasPlacement() ? undefined : first;
  }
}

/** Gives a test of whether dropping one clue, and keeping the `others`, would let in a second solution. */
function rivalTest(
  { problem, pieces, effort }: Setting,
  mark: Mark,
  solution: Placement,
): (others: ReadonlySet<number>, dropped: number) => boolean {
  const referee = (): Referee => new Referee(problem, pieces, effort);
  return mark === 'fixed'
    ? referee().without(solution).completionTest()
    : (others, dropped) => referee().withNoneOn(others).withPieceOn(dropped).hasPlacement();
}

function pruned(setting: Setting, mark: Mark, planted: Placement, given: readonly number[]): Puzzle {
  const { random, effort, difficulty } = setting;
  // Here a clue can also bring a placement, or split a class. So one that was needed may not stay so.
  const isFickle = setting.problem.unique || (mark === 'blocked' && setting.problem.maximal === true);
  const firsts = given.filter((clue) => clue === Math.min(...imagesOf(setting.problem, mark, clue)));
  const clues = new Set(shuffled(firsts, random));
  const letsInRival = isFickle ? undefined : rivalTest(setting, mark, planted);
  let solution = planted;
  const drop = (clue: number): boolean => {
    const others = new Set(clues);
    others.delete(clue);
    if (!letsInRival) {
      const sole = soleSolution(setting, marked(setting.problem, mark, others));
      if (!sole) return false;
      solution = sole;
    } else if (letsInRival(others, clue)) return false;
    if (difficulty && isHarderThan(difficulty, marked(setting.problem, mark, others), effort)) return false;
    return clues.delete(clue);
  };
  for (let isDone = false; !isDone; ) isDone = [...clues].filter(drop).length === 0 || !isFickle;
  return { problem: marked(setting.problem, mark, clues), solution };
}

function fixedPuzzle(setting: Setting): Puzzle {
  const solution = plant(setting);
  const given = new Set(setting.problem.fixed);
  return pruned(
    setting,
    'fixed',
    solution,
    solution.filter((choice) => !given.has(choice)),
  );
}

function blockedPuzzle(setting: Setting): Puzzle {
  const { problem, pieces } = setting;
  const alone = (solution: Placement): Placement | undefined =>
    soleSolution(setting, marked(problem, 'blocked', emptySquares(problem, solution)));
  // Where any piece may be left out, only the fixed ones can stand alone.
  const isLoose =
    pieces === null && !problem.maximal && !(problem.perRow ?? problem.perCol ?? problem.perRegion);
  const planted = isLoose ? problem.fixed : plantAlone(setting, (solution) => alone(solution) !== undefined);
  return pruned(setting, 'blocked', alone(planted) as Placement, emptySquares(problem, planted));
}

const GRADED_ATTEMPTS = 300;

/** With a difficulty, a clue also stays if the puzzle would be too hard without it. One that is still too easy is begun again. */
export function markedPuzzle(setting: Setting, mark: Mark): Puzzle {
  const { difficulty, effort } = setting;
  for (let attempt = 0; attempt < GRADED_ATTEMPTS; attempt++) {
    const puzzle = mark === 'fixed' ? fixedPuzzle(setting) : blockedPuzzle(setting);
    const graded = difficulty && gradeOf(puzzle.problem, effort);
    if (graded?.grade === difficulty) return { ...puzzle, graded };
  }
  throw gradeNotFound(difficulty as Grade);
}
