import { QUESTION_LIMITS } from '../../questions/refusals/limits.js';

/** The fixed limits of the service. `/limits` reports them beside those that settings choose. */
export const LIMITS = {
  ...QUESTION_LIMITS,
  /** Room for a million squares, so that whatever `/solve` gives can go to `/check`. */
  bodyBytes: 24 * 2 ** 20,
  urlLength: 16_000,
  defaultWaitSeconds: 20,
  longestWaitSeconds: 300,
  /** A task ends after this long, or after four times its prediction if that is longer. */
  taskSeconds: 600,
  /** The JavaScript heap of one thread of the pool. */
  threadHeapBytes: 2 ** 30,
  jobsPerClient: 4,
  unfinishedJobs: 64,
  /** Questions that are being worked on, and are not jobs. */
  questionsPerClient: 256,
  questions: 1024,
  /** Those among them that are not quick. */
  slowQuestionsPerClient: 32,
  slowQuestions: 128,
  /** Bodies of more than 64 KiB that wait for memory, and as many that wait for a thread. */
  largeBodiesPerClient: 32,
  largeBodies: 64,
  batchQuestions: 10_000,
  batchesPerClient: 2,
  batches: 16,
  exportsPerClient: 2,
  exports: 16,
  endedJobDays: 30,
} as const;

/** Reading a body of this size takes a few milliseconds. */
export const SMALL_BODY_BYTES = 64 * 1024;
