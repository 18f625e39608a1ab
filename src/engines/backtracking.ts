/**
 * Lists placements in order by backtracking. The next placement shares as long a beginning with the last as it can. So
 * take the last choice back, and try to complete the rest from later choices. Where that fails, take back another.
 * Solvers differ only in how they complete.
 */

import type { Model } from '../model/model.js';
import type { Placement } from '../model/placement.js';
import type { Checkpoint } from '../work/work.js';

/** A solver's record of the choices that are taken so far. They are taken in ascending order, and taken back in reverse. */
export interface PartialPlacement {
  take(choice: number): void;
  takeBack(choice: number): void;
  /**
   * Takes the earliest choices from `first` on that complete the placement, and adds them to `taken`. Where there are
   * none it takes nothing, and gives false.
   */
  complete(taken: number[], first: number): boolean;
}

/** The placements after `last`, or all where that is `null`. `write` makes each one from a list that is used again. */
export function* backtrack(
  partial: PartialPlacement,
  last: Placement | null,
  write: (taken: Placement) => Placement = (taken) => taken.slice(),
): Generator<Placement> {
  const taken = last ? last.slice() : [];
  for (const choice of taken) partial.take(choice);
  if (!last && partial.complete(taken, 0)) yield write(taken);
  for (let choice = taken.pop(); choice !== undefined; choice = taken.pop()) {
    partial.takeBack(choice);
    if (partial.complete(taken, choice + 1)) yield write(taken);
  }
}

/** Completes by trying each open choice in turn. That suits a few pieces, which meet few dead ends. */
export function fewPieces(model: Model, pieces: number, checkpoint: Checkpoint): PartialPlacement {
  const attackers = new Uint8Array(model.size);
  /** For each choice that is taken, its rivals. Nothing follows the last piece, so those of that one are not listed. */
  const attacked: (readonly number[])[] = [];

  function take(choice: number): void {
    const rivals = attacked.length + 1 < pieces ? model.conflicts(choice) : [];
    for (const rival of rivals) attackers[rival]++;
    attacked.push(rivals);
  }

  function takeBack(): void {
    for (const rival of attacked.pop() ?? []) attackers[rival]--;
  }

  function complete(taken: number[], first: number): boolean {
    if (taken.length === pieces) return true;
    for (let choice = first; choice < model.size; choice++) {
      if (attackers[choice] > 0) continue;
      checkpoint();
      take(choice);
      taken.push(choice);
      if (complete(taken, choice + 1)) return true;
      taken.pop();
      takeBack();
    }
    return false;
  }

  return { take, takeBack, complete };
}
