/** Plans a question, runs the plan and writes the reply, all on the calling thread, as the library does. */

import type { Checkpoint } from '../../work/work.js';
import type { Plannable, Question, QuestionType } from '../question.js';
import { planOrSuggest, replyOrSuggest } from '../refusals/alternatives.js';
import { resultsFor } from './plan.js';
import { planAndRun } from './plan-and-run.js';
import { type Known, nothingKnown, type Results } from './results.js';

/** The results that the question needs. They are added to `known`, for later questions about the same problem. */
export function resultsHere<Asked extends Question>(
  type: Plannable<Asked>,
  question: Asked,
  checkpoint: Checkpoint,
  known: Known = nothingKnown(),
): Results {
  const { plan } = planAndRun(() => planOrSuggest(type, question, known), known, { checkpoint });
  return resultsFor(plan, known);
}

export function replyHere<Asked extends Question, Reply extends object | string>(
  type: QuestionType<Asked, Reply>,
  question: Asked,
  checkpoint: Checkpoint,
): Reply {
  return replyOrSuggest(type, question, resultsHere(type, question, checkpoint), checkpoint);
}
