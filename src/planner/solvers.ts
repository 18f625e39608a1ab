/** Every solver. Of two equal offers, the earlier one wins. */

import { classIndexingSolver } from '../classes/bookmarks.js';
import { burnsideSolver } from '../classes/burnside.js';
import { classWalkSolver } from '../classes/walk.js';
import { clusterEngine } from '../engines/clusters/engine.js';
import { componentEngine } from '../engines/components.js';
import { pairCountingEngine } from '../engines/pair-counting/engine.js';
import { longPropagationEngine, propagationEngine } from '../engines/propagation/engine.js';
import { searchEngine } from '../engines/search/engine.js';
import { reorderedSweepEngine, sweepEngine } from '../engines/sweep/solver.js';
import { twoSidesEngine } from '../engines/two-sides.js';
import { countedHeatSolver, listedHeatSolver } from '../heat/solvers.js';
import type { Model } from '../model/model.js';
import { anySizeSolver } from '../reductions/any-size.js';
import { impossibleSolver } from '../reductions/impossible.js';
import { onModel } from '../reductions/on-model.js';
import { noSymmetrySolver, redundantRulesSolver } from '../reductions/redundant-rules.js';
import type { Engine, Planner, Solver } from '../sets/solver.js';
import { columnSetSolver } from '../specialists/column-sets.js';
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
import { coreSolver } from '../specialists/maximum/core-solver.js';
import { kingPackingSolver } from '../specialists/maximum/king-packing.js';
import { knightPathSolver } from '../specialists/maximum/knight-paths/solver.js';
import { matchingSolver } from '../specialists/maximum/matching-solver.js';
import { patternSolver } from '../specialists/maximum/patterns.js';
import { queenSolvers } from '../specialists/queens/index.js';
import { edgeBishops } from '../specialists/rooks-bishops/edge-bishops.js';
import { lineMatchings } from '../specialists/rooks-bishops/matching-solvers.js';
import { rookFormulas, symmetricRooksModulo } from '../specialists/rooks-bishops/rook-solvers.js';
import { narrowRooks } from '../specialists/rooks-bishops/rook-table.js';
import { staircaseBishops } from '../specialists/rooks-bishops/staircase-bishops.js';
import { bySizeSolver } from '../specialists/sides/by-size.js';
import { colourSearchSolver } from '../specialists/sides/solver.js';

/** They need no model, so they are asked first. Asking stops once an offer's work would take less time than asking one more. */
export const SPECIALISTS: readonly Solver[] = [
  ...queenSolvers.map(classic),
  classic(kingSolver),
  ...[rookFormulas, narrowRooks, edgeBishops, staircaseBishops, lineMatchings].map(classic),
  symmetricRooksModulo(),
  classic(knightPathSolver),
  ...[constructions, queensBySearch].map(classic),
  classic(patternSolver),
  matchingSolver,
  impossibleSolver,
  dominatingSolver,
  linearSolver,
  byQuotasSolver,
  columnSetSolver,
  inOrderSolver,
  firstFitSolver,
  byRowsSolver,
  classic(kingPackingSolver),
  onePieceSolver,
  twoPieceSolver,
  classic(fewQueensSolver),
  leaperSolver,
];

/** Those with `looksSlow` must stand together and not last, since `askInTurn` puts them off until the next one without it. */
export const ENGINES: readonly Engine[] = [
  pairCountingEngine,
  propagationEngine,
  sweepEngine,
  reorderedSweepEngine,
  searchEngine,
  clusterEngine,
  componentEngine,
  twoSidesEngine,
  longPropagationEngine,
];

/** Asked in turn, until an offer is quick enough: first those that simplify, and last those that serve `unique`. */
export function generalSolvers(planModel: Planner<Model>): Solver[] {
  return [
    redundantRulesSolver,
    anySizeSolver,
    longBoardSolver,
    colourSearchSolver,
    bySizeSolver,
    coreSolver(planModel),
    ...ENGINES.map((engine) => onModel(engine, planModel)),
    sweptLeaperSolver,
    listedHeatSolver,
    countedHeatSolver,
    noSymmetrySolver,
    burnsideSolver(planModel),
    classIndexingSolver,
    classWalkSolver,
  ];
}
