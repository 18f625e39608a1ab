/** Work of a few tenths of a second for each method, and the share that each cost has in its prediction. */

import type { Problem } from '../../src/model/problem.js';
import { askSolver, SOLVERS } from '../../src/planner/planner.js';
import { readQuestion } from '../../src/questions/index.js';
import { workIn } from '../../src/sets/offers.js';
import type { Solver, Topic } from '../../src/sets/solver.js';
import { type Operation, SECONDS_EACH } from '../../src/work/costs.js';
import { runWork, type Work } from '../../src/work/work.js';
import { cpuSeconds } from '../measure.js';

type Case = readonly [solver: string, topic: Topic, query: string];

export const CASES: readonly Case[] = [
  // The counts of these five outgrow the caches, as those of all long sweeps do.
  ['frontier sweep', 'count', 'n=21&piece=king&k=70'],
  ['frontier sweep', 'count', 'n=13&piece=knight&k=42'],
  ['frontier sweep', 'distribution', 'n=20&piece=king'],
  ['frontier sweep', 'distribution', 'n=13&piece=knight'],
  ['frontier sweep', 'count', 'n=21&piece=wazir&k=100'],
  ['frontier sweep', 'count', 'n=18&piece=king&k=40'],
  ['frontier sweep', 'count', 'n=12&piece=knight&k=any'],
  ['frontier sweep', 'count', 'rows=6&cols=2000&piece=king&k=any'],
  ['frontier sweep', 'indexing', 'n=16&piece=king&k=30'],
  ['frontier sweep', 'indexing', 'n=10&piece=knight&k=any'],
  ['frontier sweep', 'heatmap', 'n=14&piece=wazir&k=any'],
  ['bit-set search', 'count', 'n=13&k=7'],
  ['bit-set search', 'count', 'n=9&army=QQRRBN'],
  ['bit-set search', 'count', 'n=17&piece=amazon'],
  ['bit-set search', 'count', 'n=9&k=min'],
  ['bipartite', 'count', 'n=10&piece=zebra&k=12'],
  ['clusters', 'count', 'n=40&piece=knight&k=6'],
  ['clusters', 'count', 'n=300&piece=king&k=2'],
  ['few leapers', 'count', 'n=1000&piece=king&k=7'],
  ['pair counting', 'count', 'n=24&k=4&blocked=0:1'],
  ['pair counting', 'count', 'n=600&k=3&blocked=0:1'],
  ['pair counting', 'count', 'n=40&piece=rook&k=4&blocked=0:1'],
  ['half-board join', 'count', 'n=16'],
  ['kings in cells', 'count', 'n=30&piece=king'],
  ['kings in cells', 'indexing', 'n=22&piece=king'],
  ['narrow rooks', 'indexing', 'n=19&piece=rook&blocked=0:1'],
  ['staircase bishops', 'count', 'n=700&piece=bishop&k=900'],
  ['rook formulas', 'count', 'n=100000&piece=rook'],
];

export interface Sample {
  readonly prediction: number;
  readonly seconds: number;
  readonly shares: ReadonlyMap<Operation, number>;
}

/** The problem is read anew each time, so that nothing is remembered of it. */
function workFor([name, topic, query]: Case): Work<unknown> {
  const { problem } = readQuestion('count', Object.fromEntries(new URLSearchParams(query)));
  const offer = askSolver(
    SOLVERS.find((solver) => solver.name === name) as Solver,
    topic,
    problem as Problem,
  );
  const work = offer && workIn(offer);
  if (!work) throw new Error(`"${name}" makes no offer for ${query}.`);
  return work;
}

/** Too small to change a solver's mind. */
const NUDGE = 1e-6;

/** A prediction is a sum of costs, so a nudge to one of them shows its share. */
function shareOf(cost: Operation, each: Case, prediction: number): number {
  const before = SECONDS_EACH[cost];
  SECONDS_EACH[cost] *= 1 + NUDGE;
  const nudged = workFor(each).seconds;
  SECONDS_EACH[cost] = before;
  return (nudged / prediction - 1) / NUDGE;
}

export function sampleOf(each: Case): Sample {
  const prediction = workFor(each).seconds;
  const shares = new Map<Operation, number>();
  let unexplained = 1;
  for (const cost of Object.keys(SECONDS_EACH) as Operation[]) {
    if (unexplained < 0.01) break;
    shares.set(cost, shareOf(cost, each, prediction));
    unexplained -= shares.get(cost) ?? 0;
  }
  const times = [workFor(each), workFor(each)].map((work) => {
    const startedAt = cpuSeconds();
    runWork(work);
    return cpuSeconds() - startedAt;
  });
  return { prediction, seconds: Math.min(...times), shares };
}
