/** Plans a question, runs the plan and writes the reply, all on the calling thread, as the library does. */

import type { Checkpoint } from '../../work/work.js';
import type { Plannable, Question, QuestionType } from '../question.js';
import { withAlternatives } from '../refusals/alternatives.js';
import { type Plan, planQuestion, resultsFor } from './plan.js';
import { planAndRun } from './plan-and-run.js';
import { type Known, nothingKnown, type Results } from './results.js';

/** The plan for a question that somebody has asked. If there is none, the refusal says what to ask instead. */
export function planOrRefuse<Asked extends Question>(
  type: Plannable<Asked>,
  question: Asked,
  known: Known,
): Plan {
  return withAlternatives(type, question, () => planQuestion(type, question, known), known.failures);
}

/** A reply can still be refused while it is written, as when it turns out to be too long. */
export function replyOrRefuse<Asked extends Question, Reply extends object | string>(
  type: QuestionType<Asked, Reply>,
  question: Asked,
  results: Results,
  checkpoint: Checkpoint,
): Reply {
  return withAlternatives(type, question, () => type.reply(question, results, checkpoint));
}

/** The results that the question needs. They are added to `known`, for later questions about the same problem. */
export function resultsHere<Asked extends Question>(
  type: Plannable<Asked>,
  question: Asked,
  checkpoint: Checkpoint,
  known: Known = nothingKnown(),
): Results {
  const { plan } = planAndRun(() => planOrRefuse(type, question, known), known, { checkpoint });
  return resultsFor(plan, known);
}

export function replyHere<Asked extends Question, Reply extends object | string>(
  type: QuestionType<Asked, Reply>,
  question: Asked,
  checkpoint: Checkpoint,
): Reply {
  return replyOrRefuse(type, question, resultsHere(type, question, checkpoint), checkpoint);
}
