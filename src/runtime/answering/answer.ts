import { createHash } from 'node:crypto';
import { limitOf } from '../../questions/pages/item.js';
import type { Question } from '../../questions/question.js';
import { assertReplyFits } from '../../questions/refusals/size.js';
import { LARGE_LENGTH, yieldToRequests } from '../event-loop.js';
import type { PlanSummary } from './plan-summary.js';

/** A reply as finished text. */
export interface Answer {
  /** Always ASCII or nearly so, which makes its length its size. */
  readonly body: string;
  readonly etag: string;
  /** `false` where a later answer may say more. */
  readonly settled: boolean;
  /** Absent for JSON. Some saved pictures lack it too, so text without it is sent as SVG. */
  readonly mediaType?: string;
}

/** An answer where it was at hand or quick, and else the plan for the slow work. */
export type AnswerOrPlan =
  | {
      readonly answer: Answer;
      readonly plan?: undefined;
      /** Set where it was found in the cache or the store, and not worked out just now. */
      readonly wasKept?: boolean;
    }
  | { readonly answer?: undefined; readonly plan: PlanSummary; readonly wasKept?: undefined };

/** How a caller asks the runtime for an answer. */
export interface AnswerOptions {
  readonly signal: AbortSignal;
  /** From an earlier `answerOrPlan`. */
  readonly plan?: PlanSummary;
  /** More work than this is refused as `needs-job`. */
  readonly mostSeconds?: number;
  /** Hears of each plan: there is a new one whenever a method gives up. */
  readonly onPlan?: (plan: PlanSummary) => void;
}

export function toAnswer(question: Question, reply: object | string, textType = 'image/svg+xml'): Answer {
  const body = typeof reply === 'string' ? reply : JSON.stringify(reply);
  assertReplyFits(body.length, limitOf(question));
  return {
    body,
    etag: etagOf(body),
    settled: true,
    ...(typeof reply === 'string' && { mediaType: textType }),
  };
}

/** The answer as the store holds it. A large body is escaped a chunk at a time, so that other requests get their turn. */
export async function storedText({ body, ...rest }: Answer): Promise<string> {
  const chunks: string[] = [];
  for (let at = 0; at < body.length; at += LARGE_LENGTH) {
    chunks.push(JSON.stringify(body.slice(at, at + LARGE_LENGTH)).slice(1, -1));
    if (body.length > LARGE_LENGTH) await yieldToRequests();
  }
  return ['{"body":"', ...chunks, '",', JSON.stringify(rest).slice(1)].join('');
}

export function isJson({ body, mediaType }: Answer): boolean {
  return mediaType === undefined && body.startsWith('{');
}

/** A reply that is text becomes a JSON string. */
export function asJson(answer: Answer): string {
  return isJson(answer) ? answer.body : JSON.stringify(answer.body);
}

/** The same problem may come as a grid or not, so how the grid was read is added to the shared answer. */
export function withEcho(answer: Answer, { echo }: Question): Answer {
  if (!echo || !isJson(answer)) return answer;
  const fields = JSON.stringify(echo).slice(1);
  return { ...answer, body: `${answer.body.slice(0, -1)},${fields}`, etag: etagOf(answer.etag + fields) };
}

function etagOf(text: string): string {
  return `"${createHash('sha256').update(text).digest('base64url').slice(0, 22)}"`;
}
