/**
 * Long work is a list of independent, repeatable units and a way to combine the parts that they give.
 * Threads, progress, resuming and many machines are all built on this one shape.
 */

/**
 * Long loops call this about every 50 ms or sooner, with the share of the unit that is done where they know it.
 * It costs some tens of nanoseconds. It may block, to let other work run, or throw, to end the unit:
 * let that exception pass, and leave no shared state half-written.
 */
export type Checkpoint = (progress?: number) => void;

export const noCheckpoint: Checkpoint = () => {};

/** Describing work is instant, and the same on every machine; only `run` and `combine` may be slow. */
export interface Work<Result, Part = unknown> {
  /** A short name of the algorithm, shown in replies. */
  readonly method: string;
  /** Part of every saved key. Change it whenever results, or the split into units, change. */
  readonly version: string;
  /** At most `MAX_UNITS`, each ideally between 0.05 s and 2 s. */
  readonly units: number;
  /** Predicted time on one thread of the machine in docs/benchmarks.md. */
  readonly seconds: number;
  /** Set when `seconds` is only a guess, so that a time limit has to end the work. */
  readonly openEnded?: boolean;
  /** Where `seconds` is for a shortcut that may fail: the time without it, infinite if the work then gives up. */
  readonly fallbackSeconds?: number;
  /** Set by a specialist that is known to be quicker than any engine here, so that only the other specialists are asked. */
  readonly beatsEngines?: boolean;
  /** Exempts the work from `LONGEST_JOB_SECONDS`, for a method whose largest boards are known to end soon after that. */
  readonly hasOwnTimeLimit?: boolean;
  /** The share of the whole that one unit takes, where units are far from equal. */
  share?(unit: number): number;
  /** With more than one unit, a part is saved and sent as JSON. */
  run(unit: number, checkpoint: Checkpoint): Part;
  combine(parts: readonly Part[], checkpoint: Checkpoint): Result;
}

export const MAX_UNITS = 200_000;

const SHORTEST_SECONDS = 0.05;
const USUAL_SECONDS = 0.3;
/** Shorter units keep every thread busy to the end of a short job. */
const ENOUGH_UNITS = 64;

/** Into how many units work of this length is cut. */
export function unitsFor(seconds: number, most: number, shortest = SHORTEST_SECONDS): number {
  const unitSeconds = Math.min(Math.max(seconds / ENOUGH_UNITS, shortest), USUAL_SECONDS);
  return Math.min(Math.max(Math.ceil(seconds / unitSeconds), 1), most);
}

export type WorkLabel = Pick<
  Work<unknown>,
  'method' | 'version' | 'seconds' | 'openEnded' | 'fallbackSeconds'
>;

/** For the label of work that may fail, and whose time is only a guess. */
export const MAY_GIVE_UP = { openEnded: true, fallbackSeconds: Infinity };

/** Work that cannot be split. */
export function singleUnit<Result>(
  label: WorkLabel,
  compute: (checkpoint: Checkpoint) => Result,
): Work<Result> {
  return {
    ...label,
    units: 1,
    run: (_unit, checkpoint) => compute(checkpoint),
    combine: ([result]) => result as Result,
  };
}

type Convert<From, To> = (result: From, checkpoint: Checkpoint) => To;

/** The same work with its result converted; `undefined` where there is no work. */
export function mapWork<From, To>(work: Work<From>, convert: Convert<From, To>): Work<To>;
export function mapWork<From, To>(
  work: Work<From> | undefined,
  convert: Convert<From, To>,
): Work<To> | undefined;
export function mapWork<From, To>(
  work: Work<From> | undefined,
  convert: Convert<From, To>,
): Work<To> | undefined {
  return (
    work && { ...work, combine: (parts, checkpoint) => convert(work.combine(parts, checkpoint), checkpoint) }
  );
}

export function shareOf(work: Work<unknown>, unit: number): number {
  return work.share?.(unit) ?? 1 / work.units;
}

/** Does all of the work on the calling thread. */
export function runWork<Result>(work: Work<Result>, checkpoint: Checkpoint = noCheckpoint): Result {
  const parts: unknown[] = [];
  let done = 0;
  for (let unit = 0; unit < work.units; unit++) {
    const share = shareOf(work, unit);
    parts.push(work.run(unit, (progress = 0) => checkpoint(done + progress * share)));
    done += share;
  }
  return work.combine(parts, () => checkpoint());
}
