/** Completes a refusal with the nearest questions that are within reach. Each is planned before it is named. */

import { type Alternative, NchessError } from '../../errors.js';
import { DEFAULT_PRECISION } from '../../estimates/work.js';
import { piecesAtMost } from '../../model/capacity.js';
import { type Problem, withoutUnique } from '../../model/problem.js';
import { isShortRange } from '../../sampling/rejection.js';
import { printDuration } from '../../work/duration.js';
import { planWithin } from '../../work/planning-effort.js';
import type { Checkpoint } from '../../work/work.js';
import { type Plan, planQuestion } from '../computations/plan.js';
import type { Known, Results } from '../computations/results.js';
import { count } from '../count.js';
import { estimate } from '../estimate.js';
import { LISTING } from '../pages/listing.js';
import {
  type Plannable,
  type ProblemQuestion,
  type Question,
  type QuestionType,
  requestOf,
} from '../question.js';
import { solve } from '../solve.js';
import { isRefusal, type PlannedCost, plannedCost } from './cost.js';
import { largestOf } from './largest.js';
import { QUESTION_LIMITS } from './limits.js';

type Refused = ProblemQuestion<string> & {
  readonly mod?: string;
  readonly offset?: string;
  readonly limit?: number;
};

interface Candidate {
  readonly way: Alternative['way'];
  readonly type: Plannable<never>;
  readonly question: ProblemQuestion<string> & Record<string, unknown>;
  /** The start of a sentence that ends in the cost. */
  readonly words: string;
}

/** The prime of most contest problems. */
const USUAL_MODULUS = '1000000007';
/** A refusal must be quick, so a question that is slower than this to plan is not named. */
const MOST_PLANNING_SECONDS = 0.4;
/** With more marks than this, the caller is better served by its own copy of the request. */
const MOST_REPEATED_MARKS = 1000;

/** An estimate seldom meets a placement of short-range pieces with so little room, or of the most riders where edges are joined. */
function isNearlyFull(problem: Problem): boolean {
  const { k, dominate, wrap } = problem;
  const share = k === 'max' ? 1 : Number(k) / piecesAtMost(problem);
  return !dominate && (isShortRange(problem) ? share > 0.75 : wrap !== undefined && share >= 1);
}

/** Other questions about the same board, the nearest first. */
function candidatesFor(type: Plannable<never>, refused: Refused): Candidate[] {
  const { kind, problem, style, mod, offset, limit } = refused;
  const isCounted = kind === 'count' || kind === 'distribution';
  const isListed = kind === 'examples' || kind === 'sample';
  const fields = 'fields' in refused ? refused.fields : undefined;
  const candidates: (Candidate | false)[] = [
    isCounted &&
      !mod && {
        way: 'mod',
        type,
        question: { ...refused, mod: USUAL_MODULUS },
        words: `With mod, such as mod=${USUAL_MODULUS}, it takes`,
      },
    kind === 'count' &&
      !isNearlyFull(problem) && {
        way: 'estimate',
        type: estimate,
        question: { kind: 'estimate', problem, style, precision: DEFAULT_PRECISION },
        words: 'An estimate, by /estimate, takes',
      },
    (kind === 'distribution' || kind === 'heatmap') && {
      way: 'count',
      type: count,
      question: { kind: 'count', problem, style, mod },
      words: `/count${kind === 'distribution' ? ' with k=max' : ''} takes`,
    },
    isListed &&
      offset !== '0' && {
        way: 'first-page',
        type: LISTING,
        question: { kind: 'examples', problem, style, offset: '0', limit, shape: 'page', fields },
        words: 'The first page of /examples, from which cursors lead on, takes',
      },
    (kind === 'count' || kind === 'estimate' || isListed) && {
      way: 'solve',
      type: solve,
      question: { kind: 'solve', problem: withoutUnique(problem), style, fields },
      words: 'One placement, by /solve, takes',
    },
  ];
  return candidates.filter((candidate) => candidate !== false);
}

export function printCost({ seconds, isGuess }: PlannedCost): string {
  const time = seconds < 1 ? 'under 1 s' : `about ${printDuration(seconds)}`;
  return `${time}${seconds > QUESTION_LIMITS.requestSeconds ? ' as a job' : ''}${isGuess ? ', at a guess' : ''}`;
}

function hasManyMarks({ rows, cols, fixed, blocked, walls = [], regions }: Problem): boolean {
  return fixed.length + blocked.length + walls.length + (regions ? rows * cols : 0) > MOST_REPEATED_MARKS;
}

export function alternativeOf(way: Alternative['way'], question: Question, cost: PlannedCost): Alternative {
  return {
    way,
    ...(!(question.problem && hasManyMarks(question.problem)) && { request: requestOf(question) }),
    estimatedSeconds: cost.seconds < 10 ? Number(cost.seconds.toPrecision(2)) : Math.round(cost.seconds),
    ...(cost.isGuess && { guess: true }),
  };
}

function completed(
  { document }: NchessError,
  type: Plannable<ProblemQuestion<string>>,
  refused: Refused,
  failures: Known['failures'],
): NchessError {
  const sentences = [document.detail];
  const alternatives: Alternative[] = [];
  for (const { way, type: other, question, words } of candidatesFor(type, refused)) {
    const plannable = other as Plannable<ProblemQuestion<string>>;
    const cost = planWithin(MOST_PLANNING_SECONDS, () => plannedCost(plannable, question, failures)).value;
    // A search that is guessed to be long is not known to work. An estimate limits its own work.
    if (!cost || (cost.isGuess && cost.seconds > QUESTION_LIMITS.requestSeconds && way !== 'estimate'))
      continue;
    sentences.push(`${words} ${printCost(cost)}.`);
    alternatives.push(alternativeOf(way, question, cost));
  }
  const largest = largestOf(type, refused);
  if (largest) {
    const { question, cost, stoppedEarly } = largest;
    const { rows, cols } = question.problem;
    const size = `${rows === cols ? `n=${rows}` : `${rows}×${cols}`}${stoppedEarly ? ', and perhaps further' : ''}`;
    sentences.push(`Boards of this shape are within reach up to ${size}. That one takes ${printCost(cost)}.`);
    alternatives.push(alternativeOf('smaller-board', question, cost));
  }
  const detail = sentences.join(' ');
  return NchessError.from({
    ...document,
    detail,
    alternatives,
    largest: largest ? requestOf(largest.question) : null,
  });
}

/** Does `act`, and completes a refusal that it throws. `failures` are the methods that have given up on the question. */
function withAlternatives<Asked extends Question, Value>(
  type: Plannable<Asked>,
  question: Asked,
  act: () => Value,
  failures: Known['failures'] = {},
): Value {
  try {
    return act();
  } catch (error) {
    if (!isRefusal(error) || !question.problem || error.document.largest) throw error;
    throw completed(error, type as Plannable<Question>, question as Refused, failures);
  }
}

/** The plan for a question that somebody has asked. If there is none, the refusal says what to ask instead. */
export function planOrSuggest<Asked extends Question>(
  type: Plannable<Asked>,
  question: Asked,
  known: Known,
): Plan {
  return withAlternatives(type, question, () => planQuestion(type, question, known), known.failures);
}

/** A reply can still be refused while it is written, as when it turns out to be too long. */
export function replyOrSuggest<Asked extends Question, Reply extends object | string>(
  type: QuestionType<Asked, Reply>,
  question: Asked,
  results: Results,
  checkpoint: Checkpoint,
): Reply {
  return withAlternatives(type, question, () => type.reply(question, results, checkpoint));
}
