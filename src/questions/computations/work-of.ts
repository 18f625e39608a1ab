/** From a computation to the work that does it. */

import { TooLargeError } from '../../errors.js';
import { type EstimateRequest, estimateWork, needsSizing } from '../../estimates/work.js';
import { planFlip } from '../../flip/flip.js';
import { type Problem, withoutUnique } from '../../model/problem.js';
import { cheapestOffer } from '../../planner/planner.js';
import { planResidue, withShortTallies } from '../../planner/residues.js';
import { explanationWork, hintWork } from '../../puzzles/logic/work.js';
import { puzzleWork } from '../../puzzles/maker.js';
import { estimateByRejection } from '../../sampling/estimate.js';
import { unlessStruckOff } from '../../sets/offers.js';
import type { Solution } from '../../sets/solver.js';
import { planRecurrence } from '../../specialists/strips/recurrence.js';
import { stripOf } from '../../specialists/strips/strip.js';
import type { Checkpoint, Work } from '../../work/work.js';
import { planSeek } from '../pages/seek.js';
import { type Computation, pilotRunOrCheapest } from './computation.js';
import { type PlannedComputation, planAndRun } from './plan-and-run.js';
import { nothingKnown, readResult } from './results.js';

/** `undefined` where no method is left. */
export function workOf(computation: Computation): Work<unknown> | undefined {
  const { without } = computation;
  switch (computation.topic) {
    case 'count':
    case 'distribution':
    case 'heatmap':
    case 'solve':
      return pilotRunOrCheapest(computation.topic, computation.problem, without);
    case 'indexing':
      return pilotRunOrCheapest(computation.topic, computation.problem, without)?.work;
    case 'residue': {
      const { of, problem, mod } = computation;
      if (of !== 'heatmap') return planResidue(of, problem, mod, without).work;
      const exact = pilotRunOrCheapest(of, problem, without);
      return exact && withShortTallies(exact, BigInt(mod));
    }
    case 'recurrence': {
      const strip = stripOf(computation.problem, computation.longSide);
      const work = planRecurrence(strip, (topic, problem) => cheapestOffer(topic, problem, without));
      return unlessStruckOff(work, without ?? []);
    }
  }
  // Each of the other topics has only one method.
  if (without) return undefined;
  switch (computation.topic) {
    case 'seek':
      return planSeek(computation.problem, computation.offset);
    case 'flip':
      return planFlip(computation.n);
    case 'puzzle':
      return puzzleWork(computation, solveForMaker);
    case 'hint':
      return hintWork(computation);
    case 'explain':
      return explanationWork(computation);
    case 'estimate':
      return cheapestEstimate(computation);
  }
}

/** The puzzle maker has to know that the problem has a placement, and of how many pieces. */
function solveForMaker(problem: Problem, checkpoint: Checkpoint): Solution {
  return solveHere(
    problem,
    checkpoint,
    'A puzzle begins with one placement, and finding one is past the limit here.',
  );
}

/** Every thread of an estimate finds the size for itself. Work whose time is a guess can take ten times as long. */
function isShortEnough({ seconds, openEnded }: Work<Solution>): boolean {
  return seconds <= (openEnded ? 5 : 60);
}

/** Planning the tours takes a model, which is slow to make on a large board. So quick draws are taken at once. */
function cheapestEstimate(request: EstimateRequest): Work<unknown> | undefined {
  const drawing = estimateByRejection(request);
  if (drawing && drawing.seconds < 1) return drawing;
  const growing = sizedEstimate(request);
  return drawing && drawing.seconds < (growing?.seconds ?? Infinity) ? drawing : growing;
}

/** With `k=max` or `k=min`, one placement tells an estimate how many pieces to place. */
function sizedEstimate(request: EstimateRequest): Work<unknown> | undefined {
  if (!needsSizing(request.problem)) return estimateWork(request);
  const problem = withoutUnique(request.problem);
  const first = cheapestOffer('solve', problem);
  if (!first || !isShortEnough(first)) return undefined;
  const refusal = `The number of pieces for k=${problem.k} could not be found quickly. Give a number for k.`;
  return estimateWork(request, {
    seconds: first.seconds,
    mayGiveUp: first.fallbackSeconds === Infinity,
    pieces: (checkpoint) => solveHere(problem, checkpoint, refusal, isShortEnough).pieces,
  });
}

function solveHere(
  problem: Problem,
  checkpoint: Checkpoint,
  refusal: string,
  mayRun = (_work: Work<Solution>): boolean => true,
): Solution {
  const known = nothingKnown();
  const makePlan = (): { missing: PlannedComputation[] } => {
    const without = known.failures.solve?.methods;
    const work = cheapestOffer('solve', problem, without);
    if (!work || !mayRun(work)) throw new TooLargeError(refusal);
    return { missing: [{ computation: { topic: 'solve', problem, without }, work }] };
  };
  planAndRun(makePlan, known, { checkpoint: () => checkpoint() });
  return readResult(known.results, 'solve').result;
}
