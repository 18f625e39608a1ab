/** The one place that turns operations into time. `bench/calibrate.ts` fits these to the reference machine. */

export const SECONDS_EACH = {
  /** Numbering one choice of a model. */
  modelChoice: 1e-7,
  /** Finding one conflict of a choice. */
  modelConflict: 1.5e-7,
  /** Setting up one level of a sweep, and one conflict of its choice. */
  sweepLevel: 1e-5,
  sweepConflict: 5e-8,
  /** Finding where one state of a sweep leads, and that for each word of the state. */
  sweepState: 1.2e-7,
  sweepWord: 1.2e-8,
  /** Carrying one limb of a count along a state's links. */
  sweepLimb: 4e-9,
  /** The same two in the kernel, and carrying one residue there. */
  sweepKernelState: 3.5e-8,
  sweepKernelLimb: 2e-9,
  sweepKernelResidue: 1.3e-9,
  /** One set of pieces in one part of a bipartite model, for each word of the other part. */
  bipartiteWord: 4.7e-9,
  /** One level of a descent through a diagram, for each limb. */
  sweepDescent: 2e-7,
  /** Multiplying two counts, for each limb. */
  sweepProduct: 1e-7,
  /** One node of the bit-set search outside its kernel, and one word of a set there. */
  searchNode: 3e-7,
  searchWord: 2e-9,
  /** One turn of an inner loop of its kernel; and one cell tried where each row holds one piece. */
  searchStep: 2e-9,
  searchRow: 2.2e-8,
  /** Looking at one literal in the learning search. */
  propagationStep: 8e-9,
  /** Looking at one square while backtracking without a model. */
  firstFitStep: 5e-8,
  /** Listing one piece of a placement, and holding it against the placement's images. */
  classPiece: 6e-8,
  /** Looking at one item of a list in a tour of an estimate. */
  tourOperation: 4e-9,
  /** Starting a small piece of work, or making one small object. */
  setUp: 1e-6,
  /** One step of a tight loop over typed arrays. */
  typedStep: 1.2e-9,
  /** Working out one square of a placement, and writing it to a list. */
  listItem: 3e-8,
  /** One look-up and change in a map or a set. */
  mapStep: 1.5e-7,
  /** One sum or small product of bigints, whatever their length; and then each bit of that length. */
  bigStep: 4e-8,
  bigStepBit: 2e-11,
  /** A product of two long bigints, by its length in bits to the power 1.5. */
  bigProduct: 3e-12,
  /** Looking at one neighbour in the cluster expansion. */
  clusterStep: 6e-9,
  /** Adding a choice to a pool or taking it out; and looking at one choice, or one word, for the triples. */
  poolChange: 1.8e-7,
  poolChoice: 3e-8,
  poolWord: 2e-9,
  /** One second of the join's nominal time: see specialists/queens/join-cost.ts. */
  joinSecond: 0.6,
  /** One entry of a plane, in a step from one strip of kings to the next. */
  kingEntry: 2.3e-8,
  /** One sum in the counts of a strip of kings, with its share of the garbage; and each bit of it. */
  kingSum: 5e-8,
  kingSumBit: 5e-11,
  /** One edge, for one set of lines: in a count, and in a table. */
  subsetEdge: 1.2e-9,
  rookTableEdge: 3e-9,
};

export type Operation = keyof typeof SECONDS_EACH;
export type Operations = Partial<Record<Operation, number>>;

export function secondsFor(operations: Operations): number {
  let seconds = 0;
  for (const name in operations)
    seconds += (operations[name as Operation] as number) * SECONDS_EACH[name as Operation];
  return seconds;
}

/** The time to add two numbers of this many bits, or to scale one by a small number. */
export function additionSeconds(bits: number): number {
  return secondsFor({ bigStep: 1, bigStepBit: bits });
}

/** The time to multiply two numbers into one of this many bits. */
export function productSeconds(bits: number): number {
  return secondsFor({ bigStep: 1, bigProduct: bits ** 1.5 });
}
