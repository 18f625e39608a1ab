/** The entry point of a thread of the pool. */

import { NchessError, type ProblemDocument, TooLargeError } from '../../errors.js';
import type { Checkpoint } from '../../work/work.js';
import { unpack } from '../packed-lists.js';
import { type Control, checkpointOn } from './control.js';
import { type KernelName, useKernel } from './kernels.js';
import { forgetWork, TASKS, type TaskName } from './tasks.js';
import { collectGarbage, retireIfLarge } from './thread-memory.js';

export interface TaskCall {
  readonly name: TaskName;
  readonly input: unknown;
  readonly control: Control;
  readonly kernel: KernelName;
}

/** Errors lose their class between threads, so one that is meant for the client travels as its document. */
export type TaskReturn = { readonly output: unknown } | { readonly document: ProblemDocument };

const OUT_OF_MEMORY =
  /allocation failed|Invalid (typed )?array length|Invalid string length|maximum size|Maximum BigInt|memory/i;

const IDLE_MS = 1000;

let lastKey: string | undefined;
const idle = setTimeout(retireIfLarge, IDLE_MS).unref();
const longIdle = setTimeout(forgetWork, 5 * IDLE_MS).unref();

/** The pool asks for this to have a thread started ahead of need. */
export function wake(): void {}

export default async function runTask({ name, input, control, kernel }: TaskCall): Promise<TaskReturn> {
  useKernel(kernel);
  const task = TASKS[name] as (input: unknown, checkpoint: Checkpoint) => unknown;
  const key = (input as { key?: string } | null)?.key;
  if (key === undefined || key !== lastKey) retireIfLarge();
  else collectGarbage();
  lastKey = key;
  try {
    return { output: await task(unpack(input), checkpointOn(control)) };
  } catch (error) {
    if (error instanceof NchessError) return { document: error.document };
    if (!(error instanceof RangeError && OUT_OF_MEMORY.test(error.message))) throw error;
    return { document: new TooLargeError('The work passed the memory limit of its thread.').document };
  } finally {
    setImmediate(collectGarbage);
    idle.refresh();
    longIdle.refresh();
  }
}
