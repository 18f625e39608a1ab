/**
 * The most knights on a board two squares wide. Each move crosses the board and goes two squares along it, so the
 * squares form four separate paths. A path of odd length is filled in one way, on every other square. A path of
 * even length 2h has h + 1 ways: its first t knights stand on its even places and the others on its odd places.
 * A placement is thus four numbers t, and a box of placements is four ranges.
 *
 * Two fillings of a path, with t and a greater t', first differ at a square that depends only on t. The paths are
 * numbered so that these squares come in the order of `4 * t + path`, which lets placements be compared by their ts.
 */

import { ascending, type Placement } from '../../../model/placement.js';
import type { Size, Square } from '../../../model/square.js';

export const PATHS = [0, 1, 2, 3] as const;

/** The least and the greatest t of each path. */
export interface Box {
  readonly low: readonly number[];
  readonly high: readonly number[];
}

/** A symmetry gives each path the t of the path `source[path]`, or if it `reverses`, h - t. */
export interface PathSymmetry {
  readonly source: readonly number[];
  readonly reverses: boolean;
}

export interface Paths {
  readonly whole: Box;
  /** All but the identity. */
  readonly symmetries: readonly PathSymmetry[];
  /** Whether a smaller t on this path comes first. */
  smallerFirst(path: number): boolean;
  placementAt(ts: readonly number[]): Placement;
  numbersOf(placement: Placement): number[];
}

/** The board must be longer than it is wide. */
export function pathsOn({ rows, cols }: Size): Paths {
  const flat = rows === 2;
  const length = flat ? cols : rows;
  // A path starts in the first or second place along the board, in one lane of the two.
  const startOf = (path: number): number => (flat ? path & 1 : path >> 1);
  const laneOf = (path: number): number => (flat ? path >> 1 : path & 1);
  const pathAt = (start: number, lane: number): number => (flat ? 2 * lane + start : 2 * start + lane);
  const lengthOf = (path: number): number => Math.ceil((length - startOf(path)) / 2);
  const squareOf = (path: number, place: number): Square => {
    const [along, lane] = [2 * place + startOf(path), (laneOf(path) + place) % 2];
    return flat ? lane * cols + along : along * cols + lane;
  };
  const high = PATHS.map((path) => (lengthOf(path) % 2 === 0 ? lengthOf(path) / 2 : 0));
  const symmetry = (reverses: boolean, changesLane: number): PathSymmetry => ({
    reverses,
    source: PATHS.map((path) =>
      pathAt(reverses ? (length - 1 - startOf(path)) % 2 : startOf(path), laneOf(path) ^ changesLane),
    ),
  });
  return {
    whole: { low: [0, 0, 0, 0], high },
    symmetries: [symmetry(false, 1), symmetry(true, 0), symmetry(true, 1)],
    // On a flat board the top row decides, and there a path that starts below has only its later knights.
    smallerFirst: (path) => flat && laneOf(path) === 1,
    placementAt(ts) {
      const squares: Square[] = [];
      for (const path of PATHS) {
        for (let knight = 0; 2 * knight < lengthOf(path); knight++) {
          squares.push(squareOf(path, 2 * knight + (high[path] > 0 && knight >= ts[path] ? 1 : 0)));
        }
      }
      return ascending(squares);
    },
    numbersOf(placement) {
      const filled = new Set(placement);
      return PATHS.map((path) => {
        let t = 0;
        while (t < high[path] && filled.has(squareOf(path, 2 * t))) t++;
        return t;
      });
    },
  };
}

export function volumeOf({ low, high }: Box): number {
  return (high[0] - low[0] + 1) * (high[1] - low[1] + 1) * (high[2] - low[2] + 1) * (high[3] - low[3] + 1);
}

/** The placements, or by Burnside's lemma their classes. */
export function countOnPaths({ whole: { high }, symmetries }: Paths, unique: boolean): bigint {
  const invariantUnder = ({ source, reverses }: PathSymmetry): bigint =>
    PATHS.reduce((ways: bigint, path) => {
      if (source[path] < path) return ways;
      if (source[path] === path && reverses) return high[path] % 2 === 0 ? ways : 0n;
      return ways * BigInt(high[path] + 1);
    }, 1n);
  const all = invariantUnder({ source: PATHS, reverses: false });
  return unique ? symmetries.reduce((sum, symmetry) => sum + invariantUnder(symmetry), all) / 4n : all;
}
