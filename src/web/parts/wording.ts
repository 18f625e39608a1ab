/** The API speaks to programs. These are the same facts in the page's words, with its names for fields and squares. */

import type { Size } from '../../model/square.js';
import type { ApiError, Trouble } from '../api/connection.js';
import type { JobProgress } from '../api/jobs.js';
import { duration } from '../numbers.js';
import { inOwnWords, LABELS } from '../problem/names.js';

export const TROUBLES: Readonly<Record<Trouble, string>> = {
  unreachable: 'The service cannot be reached. The page keeps trying, and goes on by itself.',
  silent: 'The service is not answering. The page keeps trying, and goes on by itself.',
  'rate-limited': 'The service takes only so many requests a minute. The page waits for its turn.',
  crowded:
    'You have as much work under way as the service allows. The page waits; cancel a job to make room.',
  busy: 'The service is busy. The page asks again in a moment.',
};

export function describeProgress({ state, progress, etaSeconds }: JobProgress): string {
  if (state === 'queued') return 'Waiting for a free worker…';
  const left = etaSeconds === null ? '' : `, about ${duration(etaSeconds)} left`;
  return `Working: ${Math.floor(100 * progress)}% done${left}.`;
}

export const NO_PUZZLE = 'No puzzle with exactly one solution can be made on this board with these rules.';
export const GOES_ON = 'It goes on if you leave.';

/** Promises only what the job itself says. */
export function describeCancellation(job: JobProgress | undefined, isElsewhere = false): string {
  const cancelled = isElsewhere ? 'The job was cancelled from elsewhere.' : 'Cancelled.';
  if (job?.resumable === false)
    return `${cancelled} This work cannot be kept in part, so it would start afresh.`;
  return job?.resumable && job.progress > 0 ? `${cancelled} The finished part is kept.` : cancelled;
}

export function describeFailure(
  { code, status, detail, errors, estimatedSeconds, hadToken }: ApiError,
  size?: Size,
): string {
  switch (code as string) {
    case 'invalid-request':
      return (
        errors?.map(({ parameter, message }) => describeError(parameter, message, size)).join(' ') ?? detail
      );
    case 'needs-job':
      return `This takes ${estimatedSeconds ? `about ${duration(estimatedSeconds)} on one thread` : 'long'}, so it runs as a job, which goes on if you leave.`;
    case 'too-large':
    case 'payload-too-large':
      return `This is past the limit: ${excess(detail)}.`;
    case 'no-puzzle':
      return NO_PUZZLE;
    case 'unauthorized':
      return hadToken
        ? 'That is the wrong token for this service.'
        : 'This service needs its token to start or cancel a job.';
    default:
      return status >= 500 ? 'The service failed. Its log has the cause.' : inOwnWords(detail);
  }
}

function excess(detail: string): string {
  if (/attempts/.test(detail)) return 'no regions were found that leave one solution, and there may be none';
  if (/reply|body/i.test(detail)) return 'it is too much to send';
  if (/too large for/.test(detail)) return 'the board is too large for any method that the service has';
  if (!/memory/i.test(detail)) return 'it would take the service too long';
  return `it needs more ${/\btime\b/i.test(detail) ? 'time and ' : ''}memory than the service has`;
}

function describeError(parameter: string, message: string, size?: Size): string {
  const label = LABELS[parameter as keyof typeof LABELS];
  if (parameter === 'cursor') return 'The address names a page of another problem. Go to the first page.';
  return `${label ? `${label}: ` : ''}${inOwnWords(message, size)}`;
}
