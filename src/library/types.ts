/** What the library takes and gives. The names are those of the routes, which docs/api.md explains. */

import type { z } from 'zod';
import type { Pair } from '../notation/squares.js';
import type { Route } from '../questions/question.js';
import type { PARAMETERS } from '../schemas/parameters.js';
import type { Item as ReplyItem } from '../schemas/replies.js';
import { type Checkpoint, noCheckpoint } from '../work/work.js';
import type { Descriptions } from './descriptions.js';

/** A whole number of any size. */
export type BigNumber = bigint | number | string;

/** What a program may give for a route, with each field's description for an editor to show. */
export type InputOf<Asked extends Pick<Route, 'parameters'>, Name extends keyof Descriptions> = z.input<
  Asked['parameters']
> &
  Descriptions[Name];

export interface ProblemInput extends InputOf<{ parameters: typeof PARAMETERS.count }, 'explain'> {}

export type ItemsInput = InputOf<{ parameters: typeof PARAMETERS.example }, 'item'>;

/** One placement. It has `squares` unless `fields` leaves them out. */
export interface Item<Index extends bigint | null = bigint> extends Omit<ReplyItem, 'index' | 'squares'> {
  /** Its place in the order. */
  index: Index;
  squares: Pair[];
}

export interface Options {
  /** Hears the share of the work that is done, from 0 to 1, at most 20 times a second and at the end. If it throws, the work ends with that error. */
  onProgress?: (share: number) => void;
}

export function toItem<Index extends bigint | null>(item: ReplyItem): Item<Index> {
  return { ...item, index: item.index === null ? null : BigInt(item.index) } as Item<Index>;
}

const REPORT_MILLISECONDS = 50;

/** Solvers may begin again, or not know how far they are. What the caller hears never goes back. */
export function checkpointOf({ onProgress }: Options = {}): Checkpoint {
  if (!onProgress) return noCheckpoint;
  let [furthest, nextAt] = [0, 0];
  return (share = 0) => {
    const isEnd = share >= 1 && furthest < 1;
    if (share > furthest) furthest = Math.min(share, 1);
    if (!isEnd && performance.now() < nextAt) return;
    nextAt = performance.now() + REPORT_MILLISECONDS;
    onProgress(furthest);
  };
}
