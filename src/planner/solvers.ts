/**
 * Every solver, in the order in which they are asked. Of those that were asked the cheapest wins, and of equals the earlier.
 * The asking stops at an offer whose work is done sooner than one more could be made (collect-offers.ts), and after the
 * specialists if one of them `beatsEngines`.
 * The reply to a count names the winner as its `method`, and docs/methods.md explains each method.
 */

import { classIndexingSolver } from '../classes/bookmarks.js';
import { burnsideSolver } from '../classes/burnside.js';
import { classWalkSolver } from '../classes/walk.js';
import { bipartiteEngine } from '../engines/bipartite.js';
import { clusterEngine } from '../engines/clusters/engine.js';
import { componentEngine } from '../engines/components.js';
import { pairCountingEngine } from '../engines/pair-counting/engine.js';
import { longPropagationEngine, propagationEngine } from '../engines/propagation/engine.js';
import { searchEngine } from '../engines/search/engine.js';
import { reorderedSweepEngine, sweepEngine } from '../engines/sweep/solver.js';
import { countedHeatSolver, listedHeatSolver } from '../heat/solvers.js';
import type { Model } from '../model/model.js';
import { anySizeSolver } from '../reductions/any-size.js';
import { impossibleSolver } from '../reductions/impossible.js';
import { onModel } from '../reductions/on-model.js';
import { noSymmetrySolver, redundantRulesSolver } from '../reductions/redundant-rules.js';
import type { Engine, Planner, Solver } from '../sets/solver.js';
import { leaperSolver } from '../specialists/few-pieces/leapers.js';
import { longBoardSolver } from '../specialists/few-pieces/long-boards.js';
import { onePieceSolver, twoPieceSolver } from '../specialists/few-pieces/one-or-two.js';
import { fewQueensSolver } from '../specialists/few-pieces/queens.js';
import { sweptLeaperSolver } from '../specialists/few-pieces/swept-leapers.js';
import { byQuotasSolver } from '../specialists/find-one/by-quotas.js';
import { byRowsSolver } from '../specialists/find-one/by-rows.js';
import { constructions } from '../specialists/find-one/constructions.js';
import { dominatingSolver } from '../specialists/find-one/dominating.js';
import { linearSolver } from '../specialists/find-one/linear.js';
import { queensBySearch } from '../specialists/find-one/queens.js';
import { firstFitSolver } from '../specialists/first-fit/solver.js';
import { classic } from '../specialists/gate.js';
import { inOrderSolver } from '../specialists/in-order.js';
import { kingSolver } from '../specialists/kings/index.js';
import { kingPackingSolver } from '../specialists/kings/packing.js';
import { coreSolver } from '../specialists/maximum/core-solver.js';
import { knightPathSolver } from '../specialists/maximum/knight-paths/solver.js';
import { matchingSolver } from '../specialists/maximum/matching-solver.js';
import { patternSolver } from '../specialists/maximum/patterns.js';
import { onePerRowSolver } from '../specialists/one-per-row.js';
import { queenSolvers } from '../specialists/queens/index.js';
import { edgeBishops } from '../specialists/rooks-bishops/edge-bishops.js';
import { lineMatchings } from '../specialists/rooks-bishops/matching-solvers.js';
import { rookFormulas, symmetricRooksModulo } from '../specialists/rooks-bishops/rook-solvers.js';
import { narrowRooks } from '../specialists/rooks-bishops/rook-table.js';
import { staircaseBishops } from '../specialists/rooks-bishops/staircase-bishops.js';
import { bySizeSolver } from '../specialists/sides/by-size.js';
import { colourSearchSolver } from '../specialists/sides/solver.js';

/** They need no model and decline in microseconds, so they are asked first. */
export const SPECIALISTS: readonly Solver[] = [
  // Counts and tables for one classic piece. The first of these answers n queens.
  ...queenSolvers.map(classic),
  classic(kingSolver),
  ...[rookFormulas, narrowRooks, edgeBishops, staircaseBishops, lineMatchings].map(classic),
  symmetricRooksModulo(),
  classic(knightPathSolver),
  // One placement, the most pieces that fit, or a proof that there is no placement.
  ...[constructions, queensBySearch].map(classic),
  classic(patternSolver),
  matchingSolver,
  impossibleSolver,
  dominatingSolver,
  linearSolver,
  byQuotasSolver,
  // Counts with one piece in each row.
  onePerRowSolver,
  // The first placements, or any one, of a board that is too large to count.
  inOrderSolver,
  firstFitSolver,
  byRowsSolver,
  classic(kingPackingSolver),
  // Few pieces on a board of any size.
  onePieceSolver,
  twoPieceSolver,
  classic(fewQueensSolver),
  leaperSolver,
];

export const ENGINES: readonly Engine[] = [
  pairCountingEngine,
  propagationEngine,
  sweepEngine,
  reorderedSweepEngine,
  searchEngine,
  clusterEngine,
  componentEngine,
  bipartiteEngine,
  longPropagationEngine,
];

/** Asked next: those that go by way of a simpler problem, and then the engines, each of which has to look at the model. */
export function generalSolvers(planModel: Planner<Model>): Solver[] {
  return [
    redundantRulesSolver,
    anySizeSolver,
    longBoardSolver,
    colourSearchSolver,
    bySizeSolver,
    coreSolver(planModel),
    ...ENGINES.map((engine) => onModel(engine, planModel)),
  ];
}

/** Asked last, since each plans other problems and builds on their offers. All but the first three serve `unique`. */
export function derivedSolvers(planModel: Planner<Model>): Solver[] {
  return [
    sweptLeaperSolver,
    listedHeatSolver,
    countedHeatSolver,
    noSymmetrySolver,
    burnsideSolver(planModel),
    classIndexingSolver,
    classWalkSolver,
  ];
}
