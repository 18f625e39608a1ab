/** What can be done for a puzzle that has no solution or several. */

import { computed, signal } from '@preact/signals';
import type { VNode } from 'preact';
import { type Problem, regionCount } from '../../model/problem.js';
import type { Square } from '../../model/square.js';
import { listed } from '../../notation/text.js';
import { range } from '../../numbers/arithmetic.js';
import { changeProblem, linkTo, state } from '../address/address.js';
import { FIRST_PAGE, NO_QUOTAS } from '../address/state.js';
import { useAction } from '../api/use-action.js';
import { counted } from '../numbers.js';
import { Button } from '../parts/button.js';
import { Notice } from '../parts/notice.js';
import { parameters, problemKey, reading } from '../problem/current.js';
import { marksOf } from '../problem/marks.js';
import { isStarBattle } from '../problem/names.js';
import { brokenRegions } from '../problem/regions.js';
import { cluesOf, type MakerReply } from './clues.js';
import { useWorker } from './use-worker.js';

const lastRemedy = signal<{ readonly key: string; readonly squares: readonly Square[] } | undefined>(
  undefined,
);

/** The squares that a remedy changed, for as long as its puzzle is on the board. */
export const changedSquares = computed(() =>
  lastRemedy.value?.key === problemKey.value ? lastRemedy.value.squares : [],
);

/** The region and the mark of each square. */
function contents(): string[] {
  const { board, labels } = reading.value;
  if (!board) return [];
  const marks = marksOf(board);
  return range(board.rows * board.cols).map((square) => `${labels?.[square]} ${marks.get(square)?.role}`);
}

function apply(reply: MakerReply): void {
  const before = contents();
  // The heat map of a sound puzzle is its solution.
  changeProblem({ ...cluesOf(reply), heat: '' });
  const squares = contents().flatMap((now, square) => (now === before[square] ? [] : square));
  lastRemedy.value = { key: problemKey.value, squares };
}

function obstacleToMending(problem: Problem, labels: readonly string[], found: number): string | undefined {
  // The maker does not join a region across the edges of a wrapped board.
  const broken = brokenRegions({ ...problem, wrap: undefined }, labels);
  if (broken.length > 0) return `Mending needs each region in one piece. Join up ${listed(broken)} first.`;
  if (found === 0) return 'Mending takes solutions away, so it needs at least one to keep.';
  return undefined;
}

export function Remedies({ problem, found }: { problem: Problem; found: number }): VNode {
  const action = useAction<MakerReply>();
  const { labels } = reading.value;
  const obstacle = labels && obstacleToMending(problem, labels, found);
  // Regions seldom say how many stars they are for, so pasted ones may have met the wrong number.
  const isWhole = isStarBattle(problem) && regionCount(problem) === problem.rows;
  const stars = useWorker('otherStars', isWhole ? parameters.value : undefined).reply;
  const complete = (clues: string) => (): void =>
    action.run({ route: 'puzzle', parameters: { ...parameters.value, clues, seed: '1' } }, apply);
  return (
    <>
      {stars ? (
        <div class="notice">
          <p role="status">With {counted(stars, 'star')} in each, it has exactly one solution.</p>
          <Button class="primary" onPress={() => changeProblem({ ...NO_QUOTAS, stars: String(stars) })}>
            Use {counted(stars, 'star')}
          </Button>
        </div>
      ) : null}
      <div class="toolbar">
        {labels && <Button onPress={!obstacle && complete('regions')}>Mend the regions</Button>}
        {found > 1 && (
          <>
            <Button onPress={complete(state.value.clues || 'fixed')}>Add clues</Button>
            <a class="button quiet" href={linkTo({ ...FIRST_PAGE, view: 'placements', difficulty: '' })}>
              Browse all
            </a>
          </>
        )}
      </div>
      {obstacle && <p class="hint">{obstacle}</p>}
      <Notice query={action.query} />
    </>
  );
}
