/**
 * The kernel of the join: native where the thread has one, or else WebAssembly. kernel/queens/index.ts explains how it
 * works.
 */

import { hasSimd, lazyKernel } from '../../work/kernel.js';
import { QUEENS } from '../../work/kernels.generated.js';
import { UNIT_MEMORY_BYTES } from '../../work/limit.js';
import { hasNativeKernel, nativeKernel } from '../../work/native-kernel.js';
import type { Checkpoint } from '../../work/work.js';

/** A place in the kernel's memory. */
type Address = number;

export interface Kernel {
  readonly memory: { readonly buffer: ArrayBuffer };
  /**
   * Empties the memory. It is a stack: `allocate` and each new list add to its top, and `release` drops all from an
   * address on.
   */
  reset(memoryLimit: number): void;
  allocate(bytes: number): Address;
  stackTop(): Address;
  release(address: Address): void;
  /** Lists the fillings of a quarter that use this subset of its columns. */
  listQuarter(squares: Address, free: Address, height: number, columns: number): Address;
  /** Sets how many planes a mask has and a payload has. A half keeps only `ofHalf` of the mask's: those with diagonals that run on into the other half. */
  layPlanes(ofMask: number, ofPayload: number, ofHalf: number): void;
  /** Gives the start of a list that `addHalves` then fills. */
  beginList(): Address;
  /**
   * Makes fillings of a half from those of its left and right quarters, for each of the left one's subsets of rows in the array from `subsets` to `end`. Gives the end of
   * the list.
   */
  addHalves(
    left: Address,
    right: Address,
    subsets: Address,
    end: Address,
    allRows: number,
    tags: number,
    withPayloads: boolean,
  ): Address;
  /** Sets where the bins lie. A payload is cut into so many `fields` of bits, and each field has a bin for each of its values. */
  setBins(address: Address, fields: number, bitsEach: number): void;
  /**
   * Counts the pairs of a query and a mask from `start` to `end` that have none of the lowest `sharedBits` in common.
   * Each adds `binWeight` to the bins of its query.
   */
  join(
    queries: Address,
    queriesEnd: Address,
    start: Address,
    end: Address,
    sharedBits: number,
    binWeight: number,
  ): number;
}

const OUT_OF_MEMORY = 'The half boards of this problem do not fit in the memory of one thread.';

const inWebAssembly = lazyKernel<Kernel>(QUEENS, OUT_OF_MEMORY);

export function hasKernel(): boolean {
  return hasNativeKernel() || hasSimd();
}

/** The thread's kernel, emptied. Its last user may have been stopped halfway. */
export function freshKernel(checkpoint: Checkpoint, memoryLimit = UNIT_MEMORY_BYTES): Kernel {
  const kernel = nativeKernel<Kernel>(checkpoint, OUT_OF_MEMORY) ?? inWebAssembly(checkpoint);
  kernel.reset(memoryLimit);
  return kernel;
}
