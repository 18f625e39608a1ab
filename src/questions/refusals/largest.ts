/** The same question on the largest board of its shape that is within reach. */

import { obstacleTo } from '../../model/obstacles.js';
import type { Problem } from '../../model/problem.js';
import { lastHolding, range } from '../../numbers/arithmetic.js';
import { planWithin } from '../../work/planning-effort.js';
import type { Plannable, ProblemQuestion } from '../question.js';
import { type PlannedCost, plannedCost } from './cost.js';
import { isAlike, smaller } from './smaller.js';

/** Most limits lie near these sides. */
const LIKELY_SIDE = { usually: 16, withColours: 8 };
/** A refusal must be quick, so planning is limited: for each board, for all together, and for all until one is found. */
const MOST_SECONDS = { each: 0.3, inAll: 0.5, forAny: 0.8 };
/** Of any four sides in a row, one is divisible by neither 2 nor 3. */
const MOST_STEPS_DOWN = 4;

export interface SmallerQuestion<Asked> {
  readonly question: Asked;
  readonly cost: PlannedCost;
  /** Whether larger boards were left out only because planning them would have been slow. */
  readonly stoppedEarly: boolean;
}

const hasObstacle = (problem: Problem): boolean =>
  typeof problem.k === 'number' && obstacleTo(problem, problem.k) !== undefined;

/** A board that is quick only because a theorem leaves it empty says nothing of the reach, so the next one down stands in. */
function smallerUnobstructed(problem: Problem, side: number): Problem {
  const steps = range(Math.min(side, MOST_STEPS_DOWN)).find(
    (step) => !hasObstacle(smaller(problem, side - step)),
  );
  return smaller(problem, side - (steps ?? 0));
}

export function largestOf<Asked extends ProblemQuestion<string>>(
  type: Plannable<Asked>,
  question: Asked,
): SmallerQuestion<Asked> | undefined {
  const { problem } = question;
  // Regions, a placement to check and a puzzle to solve belong to their board.
  if (problem.regions || ['check', 'hint', 'explain'].includes(question.kind)) return undefined;
  let best: Omit<SmallerQuestion<Asked>, 'stoppedEarly'> | undefined;
  let [spent, stoppedEarly] = [0, false];

  const isServed = (side: number): boolean => {
    const small = smallerUnobstructed(problem, side);
    // Several sides can step down to the same board.
    if (small.rows === best?.question.problem.rows && small.cols === best.question.problem.cols) return true;
    // It is too small to be of use, so the search has to go up from here.
    if (!isAlike(small, problem)) return true;
    const asked = { ...question, problem: small, after: undefined };
    const allowed = Math.min(MOST_SECONDS.each, (best ? MOST_SECONDS.inAll : MOST_SECONDS.forAny) - spent);
    const planned = planWithin(Math.max(allowed, 0), () => plannedCost(type, asked));
    spent += planned.spent;
    stoppedEarly ||= planned.isCutShort;
    // The search never comes back below a side that was served, so the latest is the largest.
    if (planned.value) best = { question: asked, cost: planned.value };
    return planned.value !== undefined;
  };

  // An odd side can be far easier than the even ones around it, so the search is among even sides, and then tries one more.
  const most = Math.max(problem.rows, problem.cols) - 1;
  const likely = problem.sides ? LIKELY_SIDE.withColours : LIKELY_SIDE.usually;
  const even = 2 * lastHolding((half) => isServed(2 * half), likely / 2, most >> 1);
  if (even > 0 && even < most) isServed(even + 1);
  return best && { ...best, stoppedEarly };
}
