/** The Play view: finds or makes the puzzle that the address names. It is made in the browser, so it needs no service. */

import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { linkTo, navigate, state } from '../address/address.js';
import { printState, TODAY, TODAYS_PUZZLE } from '../address/state.js';
import { isLive, LARGEST_LIVE_SIDE } from '../board/board.js';
import { ProgressBar } from '../parts/notice.js';
import { NO_PUZZLE } from '../parts/wording.js';
import { problemKey, reading } from '../problem/current.js';
import { stored } from '../stored.js';
import { Choices, taste, today } from './choices.js';
import { type MakerReply, useClues, wantedPuzzle } from './clues.js';
import { Table } from './table.js';
import { useWorker } from './use-worker.js';

const FAILURES: Readonly<Record<string, string>> = {
  'no-puzzle': NO_PUZZLE,
  'too-large': 'No such puzzle was found. Choose another size or difficulty, or a new puzzle.',
};

/** The last of today's puzzles that was made. A hard one takes long, and a player who returns to it should not wait again. */
const daily = stored<(MakerReply & { key: string }) | null>('localStorage', 'daily', null);

export function PlayView(): VNode | null {
  const { problem } = reading.value;
  const isUndated = state.value.seed === TODAY;
  useLayoutEffect(() => {
    if (isUndated)
      navigate({ ...(linkTo({}) === printState(TODAYS_PUZZLE) && taste.value), seed: today() }, 'replace');
  }, [isUndated]);
  const wanted = isUndated ? undefined : wantedPuzzle();
  const key = JSON.stringify(wanted);
  const kept = wanted && daily.value?.key === key ? daily.value : undefined;
  const { reply, failure } = useWorker('puzzle', kept ? undefined : wanted);
  useLayoutEffect(() => {
    if (reply && wanted?.seed === today()) daily.value = { key, problem: reply.problem };
  }, [reply]);
  useClues(kept ?? reply);

  if (isUndated) return null;
  if (!problem || !isLive(problem))
    return (
      <p class="card narrow" role="alert">
        {problem
          ? `A board to play on has at most ${LARGEST_LIVE_SIDE} squares a side.`
          : `This link holds no whole puzzle. ${Object.values(reading.value.errors)[0]}`}{' '}
        <a href={linkTo({ view: 'puzzle' })}>Edit this puzzle</a>
      </p>
    );
  return (
    <section class="card game" aria-label="Game" aria-busy={wanted && !failure}>
      {wanted ? (
        <div class="stack awaited">
          <p role="status">{failure ? (FAILURES[failure.code] ?? failure.detail) : 'Making the puzzle…'}</p>
          {!failure && <ProgressBar />}
          {!failure && wanted.difficulty === 'expert' && (
            <p class="hint">An expert puzzle can take a while to find.</p>
          )}
        </div>
      ) : (
        <Table key={problemKey.value} problem={problem} />
      )}
      <Choices problem={problem} />
    </section>
  );
}
