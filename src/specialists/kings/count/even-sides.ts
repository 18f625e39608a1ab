/** Counts on even sides as units of work: each unit sweeps the board for a few moduli, along its longer side. */

import { chineseRemainders, moduliFor } from '../../../numbers/moduli.js';
import { secondsFor } from '../../../work/costs.js';
import { exceeds, LONGEST_JOB_SECONDS, UNIT_MEMORY_BYTES } from '../../../work/limit.js';
import type { Checkpoint, Work } from '../../../work/work.js';
import { boundBits, type Cells } from '../cells.js';
import { bytesOf, type Plane, WORDS, type Word, withPlanes } from './memory.js';
import { PlaneArithmetic } from './plane-arithmetic.js';
import {
  DIAGONAL,
  keptByHalfTurn,
  keptByMirror,
  keptInWedge,
  QUARTER_TURN,
  type Wedge,
} from './symmetric.js';
import { countBoard, entriesPerStep, planesOf, SCRATCH_PLANES } from './transfer.js';

/** A unit has at least so many entries, about a tenth of a second. A change needs a new `version`. */
const UNIT_ENTRIES = 1e8 / 23;
/** The largest count. Past it, finding the moduli would make planning slow. */
const MOST_BITS = 48_000;
/** On strips of this many cells no engine comes near, and only asking them would take 25 MiB on each thread. */
const WIDE_CELLS = 12;

/** A term of Burnside's sum that needs a sweep. A plain count has only the identity's. */
interface Term {
  readonly times: number;
  /** Its time, in steps from one strip to the next. */
  readonly steps: number;
  residue(memory: readonly Plane[], arithmetic: PlaneArithmetic): number;
}

function termsOf(width: number, strips: number, unique: boolean): Term[] {
  const identity: Term = {
    times: 1,
    steps: strips % 2 === 0 ? strips / 2 + 1.5 : strips / 2 + 0.3,
    residue: (memory, arithmetic) => countBoard(memory, width, strips, arithmetic),
  };
  const halfTurn: Term = {
    times: 1,
    steps: width % 2 === 1 && strips % 2 === 1 ? 0 : strips / 2,
    residue: (memory, arithmetic) => keptByHalfTurn(memory, width, strips, arithmetic),
  };
  const wedgeTerm = (wedge: Wedge): Term => ({
    times: 2,
    steps: width,
    residue: (memory, arithmetic) => keptInWedge(memory, width, wedge, arithmetic),
  });
  const wedges = width !== strips ? [] : width % 2 === 0 ? [DIAGONAL, QUARTER_TURN] : [DIAGONAL];
  return unique ? [identity, halfTurn, ...wedges.map(wedgeTerm)] : [identity];
}

function residueOf(terms: readonly Term[], memory: readonly Plane[], arithmetic: PlaneArithmetic): number {
  const sum = terms.reduce((total, { times, residue }) => total + times * residue(memory, arithmetic), 0);
  return sum % arithmetic.modulus;
}

/** The first modulus is a spare: the others already determine the count, so any one wrong residue is noticed. */
function fromResidues(
  [spare, ...moduli]: readonly number[],
  [check, ...residues]: readonly number[],
): bigint {
  const [count] = chineseRemainders(
    moduli,
    residues.map((residue) => [BigInt(residue)]),
  );
  if (count % BigInt(spare) !== BigInt(check))
    throw new Error('The count of kings disagrees with its spare modulus: a unit of the work is wrong.');
  return count;
}

/** Starting on a plane costs as much as some dozens of entries. */
function effortPerStep(width: number): number {
  return planesOf(width, true) * (800 / 23 + 2 ** width);
}

/** `words` are tried in order, for the first whose planes fit in memory. */
export function evenSidesCount(
  cells: Cells,
  unique: boolean,
  words: readonly Word[] = WORDS,
): Work<bigint, number[]> | undefined {
  const width = Math.min(cells.down, cells.across);
  const strips = Math.max(cells.down, cells.across);
  const terms = termsOf(width, strips, unique);
  const symmetries = !unique ? 1 : width === strips ? 8 : 4;
  // Only a square's wedges are not the same in a mirror.
  const planes = SCRATCH_PLANES + planesOf(width, symmetries < 8);
  const word = words.find((each) => !exceeds('memory', bytesOf(each, planes, width), UNIT_MEMORY_BYTES));
  if (!word) return undefined;
  const bits = boundBits(strips, width) + Math.log2(symmetries);
  const moduli = bits <= MOST_BITS && moduliFor(word.modulusBits, bits + word.modulusBits);
  if (!moduli) return undefined;

  const stepsPerModulus = terms.reduce((sum, { steps }) => sum + steps, 0);
  const effortPerModulus = stepsPerModulus * effortPerStep(width);
  const perUnit = Math.ceil(UNIT_ENTRIES / effortPerModulus);
  const seconds = secondsFor({ kingEntry: moduli.length * effortPerModulus });

  const run = (unit: number, checkpoint: Checkpoint): number[] => {
    const own = moduli.slice(unit * perUnit, (unit + 1) * perUnit);
    const expected = own.length * stepsPerModulus * entriesPerStep(width);
    let visited = 0;
    const onVisit = (count: number): void => {
      visited += count;
      checkpoint(Math.min(visited / expected, 1));
    };
    return withPlanes(word, planes, width, (memory) =>
      own.map((modulus) => residueOf(terms, memory, new PlaneArithmetic(modulus, onVisit))),
    );
  };

  return {
    method: unique ? 'burnside+strip-transfer' : 'strip-transfer',
    version: '4',
    units: Math.ceil(moduli.length / perUnit),
    seconds,
    beatsEngines: width >= WIDE_CELLS && seconds <= LONGEST_JOB_SECONDS,
    run,
    combine(parts) {
      const mirrors = unique ? keptByMirror(width, strips) + keptByMirror(strips, width) : 0n;
      return (fromResidues(moduli, parts.flat()) + mirrors) / BigInt(symmetries);
    },
  };
}
