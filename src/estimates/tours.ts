/**
 * The pruned-enriched Rosenbluth method (PERM). A tour takes one walker through the levels of a stage. A walker whose
 * weight runs high is split into lighter copies, and one whose weight runs low is ended or made heavier by lot. Both
 * keep the expected weight, so the weight that a tour brings to the goal has the count as its mean.
 */

import { logSum } from '../numbers/arithmetic.js';
import type { RandomStream } from '../numbers/random-stream.js';
import type { Checkpoint } from '../work/work.js';
import type { FlatModel } from './flat-model.js';
import { type Crossings, LineWalker } from './line-walker.js';
import { newSchedule, type Schedule } from './schedule.js';
import { Annealing, Growth, type Stage } from './stages.js';
import { Walker } from './walker.js';

/** What is counted: the placements of the flat model, each for the share of its class that `classShare` gives. */
export interface Subject {
  readonly flat: FlatModel;
  readonly crossings?: Crossings;
  readonly classShare?: { of(taken: Int32Array): number; readonly operations: number };
}

/** A walker with its weight. */
interface Weighted {
  readonly logWeight: number;
  readonly snapshot: Int32Array;
}

/** Copies of a walker that have yet to leave their level. */
interface Branch extends Weighted {
  readonly level: number;
  readonly logFloor: number;
  copies: number;
}

const EMPTY = new Int32Array(0);
const LEVEL_OPERATIONS = 100;
const CHECKPOINT_OPERATIONS = 2 ** 18;
/** A walker is left alone while its weight is within this factor of the one that is wanted. */
const WINDOW = 2;
const MOST_COPIES = 1000;

export class Tours {
  private readonly walker: Walker;
  private readonly stages: Stage[];
  /** One for each stage. */
  readonly schedules: Schedule[];
  private checkAt = 0;

  constructor(
    private readonly subject: Subject,
    private readonly random: RandomStream,
    private readonly checkpoint: Checkpoint,
    schedules?: Schedule[],
  ) {
    const { flat, crossings } = subject;
    const { covers } = flat;
    this.walker = crossings ? new LineWalker(flat, crossings) : new Walker(flat);
    this.stages = [new Growth(this.walker, random)];
    if (covers) this.stages.push(new Annealing(this.walker, random, covers));
    this.schedules = structuredClone(schedules) ?? this.stages.map(({ levels }) => newSchedule(levels));
  }

  get operations(): number {
    return this.walker.operations;
  }

  /** Makes one tour, and gives the logarithm of its weight. */
  next(): number {
    const { classShare } = this.subject;
    let reached: Weighted = { logWeight: 0, snapshot: EMPTY };
    for (const [i, stage] of this.stages.entries()) {
      this.schedules[i].tours++;
      if (reached.logWeight === -Infinity) continue;
      const goesOn = classShare !== undefined || i + 1 < this.stages.length;
      reached = this.cross(stage, this.schedules[i], reached, goesOn);
    }
    if (!classShare || reached.logWeight === -Infinity) return reached.logWeight;
    this.walker.operations += classShare.operations;
    return reached.logWeight + Math.log(classShare.of(reached.snapshot));
  }

  /** Gives the weight of all the goals that were reached and, if it `goesOn`, one of them, drawn by weight. */
  private cross(stage: Stage, schedule: Schedule, start: Weighted, goesOn: boolean): Weighted {
    const { walker, random } = this;
    const { logArrived, logGoals, logWalkers } = schedule;
    const logTours = Math.log(schedule.tours);
    const branches: Branch[] = [];
    let [logTotal, drawn] = [-Infinity, EMPTY as Int32Array];
    let [level, logWeight, logFloor] = [0, start.logWeight, -Infinity];
    walker.restore(start.snapshot);
    logArrived[0] = logSum(logArrived[0], logWeight);
    for (;;) {
      this.spend(LEVEL_OPERATIONS);
      if (stage.isGoal(level)) {
        logTotal = logSum(logTotal, logWeight);
        logGoals[level] = logSum(logGoals[level], logWeight);
        if (goesOn && random.next() < Math.exp(logWeight - logTotal)) drawn = walker.snapshot();
      }
      const factor = level < stage.levels ? stage.factor(level) : 0;
      schedule.visits[level]++;
      schedule.factors[level] += factor;
      schedule.squares[level] += factor * factor;
      schedule.pieces[level] += walker.count;

      let copies = 0;
      if (factor > 0) {
        logWeight += Math.log(factor);
        logArrived[level + 1] = logSum(logArrived[level + 1], logWeight);
        // Past the level with the most goals, the wanted weight stays put, so that the walkers die out.
        logFloor = Math.max(logFloor, logGoals[level]);
        const logWanted = Math.max(logArrived[level + 1], logFloor) - logTours - logWalkers[level + 1];
        const ratio = Math.min(Math.exp(logWeight - logWanted), MOST_COPIES);
        const mean = ratio >= WINDOW ? Math.round(ratio) : ratio * WINDOW < 1 ? ratio : 1;
        copies = mean >= 1 ? mean : Number(random.next() < mean);
        logWeight -= Math.log(mean);
      }
      if (copies > 1)
        branches.push({ level, logWeight, logFloor, snapshot: walker.snapshot(), copies: copies - 1 });
      if (copies === 0) {
        const branch = branches.at(-1);
        if (!branch) return { logWeight: logTotal, snapshot: drawn };
        if (--branch.copies === 0) branches.pop();
        ({ level, logWeight, logFloor } = branch);
        walker.restore(branch.snapshot);
      }
      logWeight += Math.log(stage.advance());
      level++;
      if (level < stage.levels) this.makeMoves(stage, schedule, level);
    }
  }

  private makeMoves(stage: Stage, { moves, movesMade, operations }: Schedule, level: number): void {
    const before = this.operations;
    for (let move = 0; move < moves[level]; move++) {
      stage.move(level);
      this.spend(0);
    }
    movesMade[level] += moves[level];
    operations[level] += this.operations - before;
  }

  private spend(operations: number): void {
    this.walker.operations += operations;
    if (this.walker.operations < this.checkAt) return;
    this.checkAt = this.walker.operations + CHECKPOINT_OPERATIONS;
    this.checkpoint();
  }
}
