/** A question's plan, given what is already known of its computations. */

import { NchessError } from '../../errors.js';
import { isPilotRun } from '../../planner/pilot-run.js';
import type { Topic } from '../../sets/solver.js';
import type { Work } from '../../work/work.js';
import type { Needs, Plannable, ProblemQuestion, Question } from '../question.js';
import { pastReach } from '../refusals/refusals.js';
import { type Computation, type ComputationTopic, pilotRunOrCheapest } from './computation.js';
import type { PlannedComputation } from './plan-and-run.js';
import type { Known, Results } from './results.js';
import { workOf } from './work-of.js';

/** The computations of one question, as its `needs` sees them: without the methods that have given up. */
export class Computations {
  constructor(
    private readonly question: Question,
    private readonly all: readonly Computation[],
    private readonly known: Known,
  ) {}

  get(topic: ComputationTopic): Computation {
    const computation = this.all.find((each) => each.topic === topic);
    if (!computation) throw new Error(`The question has no computation ${topic}.`);
    const failure = this.known.failures[topic];
    return failure ? { ...computation, without: failure.methods } : computation;
  }

  /** Plans the computation, or finds what was planned for it before. `undefined` where no method is left. */
  work(topic: ComputationTopic): Work<unknown> | undefined {
    return workOf(this.get(topic));
  }

  /** The time to read one placement from the table; 0 where there can be no table. */
  secondsPerItem(): number {
    const table = this.get('indexing') as Computation & { topic: 'indexing' };
    return pilotRunOrCheapest('indexing', table.problem, table.without)?.secondsPerItem ?? 0;
  }

  isKnown(topic: ComputationTopic): boolean {
    return this.known.results[topic] !== undefined;
  }

  /**
   * Plans a computation that the reply cannot do without. Refuses the question where no method is left: by default, with
   * the limit that kept the solvers from offering the topic.
   */
  require(
    topic: ComputationTopic,
    refuse = (): NchessError => pastReach(this.question as ProblemQuestion<string>, topic as Topic),
  ): ComputationTopic {
    if (this.isKnown(topic) || this.work(topic)) return topic;
    const failure = this.known.failures[topic];
    // A pilot run is meant to be cut short, so its end says nothing about the problem.
    const hasGivenUp = failure?.methods.some((method) => !isPilotRun(method));
    throw failure && hasGivenUp ? NchessError.from(failure.refusal) : refuse();
  }
}

/** A question's needs, with the work that would meet them. */
export interface Plan extends Required<Needs> {
  readonly computations: Computations;
  /** Those of `topics` that have no result yet. */
  readonly missing: readonly PlannedComputation[];
  /** The predicted time of these, and of writing the reply. */
  readonly seconds: number;
}

/** Asks the planner for work on each computation that has no result yet. Nothing is run. */
export function planQuestion<Asked extends Question>(
  type: Plannable<Asked>,
  question: Asked,
  known: Known,
): Plan {
  const computations = new Computations(question, type.computations(question), known);
  const { topics, optional = [], writeSeconds = 0, isGuess = false } = type.needs(question, computations);
  const missing = topics
    .filter((topic) => !computations.isKnown(topic))
    .map((topic) => plannedComputation(computations, topic));
  const seconds = missing.reduce((sum, { work }) => sum + work.seconds, writeSeconds);
  return { topics, optional, writeSeconds, isGuess, computations, missing, seconds };
}

/** For a topic that a plan has chosen, which therefore has work. */
export function plannedComputation(computations: Computations, topic: ComputationTopic): PlannedComputation {
  return { computation: computations.get(topic), work: computations.work(topic) as Work<unknown> };
}

/** A reply sees only the results that its plan chose, so that it does not depend on what else is cached. */
export function resultsFor({ topics }: Needs, { results }: Known): Results {
  return Object.fromEntries(topics.map((topic) => [topic, results[topic]]));
}
