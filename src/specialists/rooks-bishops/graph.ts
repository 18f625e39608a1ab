/**
 * A rook or a bishop stands where two lines cross, and takes both. With lines as vertices and free squares as
 * edges, a placement is a matching of a bipartite graph.
 */

import type { Graph } from '../../engines/matching.js';
import { bySquare, classicLines } from '../../model/directions.js';
import type { ClassicProblem } from '../../model/problem.js';
import { fixedAreCompatible } from '../../model/rules.js';
import type { Checkpoint } from '../../work/work.js';
import { SQUARES_PER_CHECKPOINT } from '../free-squares.js';

/** Edge `e` is `squares[e]`. */
export function lineGraph(problem: ClassicProblem, squares: Float64Array, checkpoint: Checkpoint): Graph {
  const [left, right] = classicLines(problem.piece, problem).map((lineAt) => {
    const lineOf = bySquare(problem, lineAt);
    const ends = new Int32Array(squares.length);
    for (let edge = 0; edge < squares.length; edge++) {
      if (edge % SQUARES_PER_CHECKPOINT === 0) checkpoint();
      ends[edge] = lineOf(squares[edge]);
    }
    return ends;
  });
  const lines = problem.rows + problem.cols;
  return { lefts: lines, rights: lines, left, right };
}

/** False where the fixed pieces clash, or outnumber `k`. Such a problem has no placement, and these solvers leave it alone. */
export function mayHavePlacements(problem: ClassicProblem): boolean {
  const { k, fixed } = problem;
  return (k === 'max' || k >= fixed.length) && fixedAreCompatible(problem);
}
