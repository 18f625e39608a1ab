import { expect, test } from 'vitest';
import { TooLargeError } from '../../src/errors.js';
import { modelOf } from '../../src/model/model.js';
import { asPilotRun } from '../../src/planner/pilot-run.js';
import { cheapestOffer } from '../../src/planner/planner.js';
import { planQuestion } from '../../src/questions/computations/plan.js';
import { replyHere } from '../../src/questions/computations/reply-here.js';
import { nothingKnown } from '../../src/questions/computations/results.js';
import { readQuestion, typeOf } from '../../src/questions/index.js';
import { planOrSuggest } from '../../src/questions/refusals/alternatives.js';
import { workIn } from '../../src/sets/offers.js';
import { planWithin } from '../../src/work/planning-effort.js';
import { noCheckpoint, runWork, singleUnit } from '../../src/work/work.js';
import { square } from '../support/problems.js';

function refusalOf(body) {
  try {
    const question = readQuestion('job', body);
    replyHere(typeOf(question), question, noCheckpoint);
  } catch (error) {
    return error.document;
  }
}

test.each([
  [
    { kind: 'count', n: 27 },
    /about \d+ years.*n=23\. That one takes about \d+ hours as a job/,
    { n: 23, k: 23 },
  ],
  [{ kind: 'count', n: 100_000, k: 7 }, /too large for a search/, { k: 7 }],
  [{ kind: 'count', n: 100, piece: 'king' }, /too much memory.*n=53\./, { n: 53 }],
  [{ kind: 'count', n: 1_000_000, piece: 'rook' }, /reply is too long/, { piece: 'rook' }],
  [
    { kind: 'count', rows: 120, cols: 60, piece: 'amazon', wrap: 'torus', blocked: '1:2,110:50' },
    /amazons/,
    { wrap: 'torus', blocked: [[1, 2]] },
  ],
  [
    { kind: 'examples', n: 1000, piece: 'rook', limit: 1000, fields: 'board' },
    /reply would take/,
    { limit: 1000 },
  ],
  [
    { kind: 'count', rows: 1_000_000, cols: 4, piece: 'king', k: 'any' },
    /×4, and perhaps further/,
    { cols: 4 },
  ],
  [{ kind: 'count', rows: 40, cols: 5000, piece: 'knight', k: 'any' }, /up to 40×\d\d\./, { rows: 40 }],
  [{ kind: 'count', n: 37, wrap: 'torus' }, /up to n=(19|23|25)\b/, { wrap: 'torus' }],
  [{ kind: 'flip', n: 1001 }, /n=1000/, { n: 1000 }],
])('the refusal of %j has its reason, and a largest board that is taken on', (body, reason, expected) => {
  const { code, detail, largest } = refusalOf(body);
  expect([code, detail, largest]).toEqual([
    'too-large',
    expect.stringMatching(reason),
    expect.objectContaining({ kind: body.kind, ...expected }),
  ]);
  const question = readQuestion('job', largest);
  const type = typeOf(question);
  expect(planQuestion(type, question, nothingKnown()).topics).not.toEqual([]);
});

test.each([
  { kind: 'count', n: 60, piece: 'knight', k: 900 },
  { kind: 'count', n: 60, blocked: '59:59' },
])('no smaller board has a meaning for %j', (body) => {
  expect(refusalOf(body)).toMatchObject({ code: 'too-large', largest: null });
});

test.each([
  [{ kind: 'count', n: 1_000_000, piece: 'rook' }, ['mod', 'solve', 'smaller-board']],
  [{ kind: 'count', n: 60, piece: 'knight', k: 900, mod: 7 }, ['estimate', 'solve']],
  [{ kind: 'count', n: 30 }, ['estimate', 'solve', 'smaller-board']],
  [{ kind: 'count', n: 37, wrap: 'torus' }, ['solve', 'smaller-board']],
  [{ kind: 'heatmap', n: 2000, piece: 'rook' }, ['count', 'smaller-board']],
  [{ kind: 'sample', n: 28, seed: 1 }, ['first-page', 'solve', 'smaller-board']],
  [{ kind: 'examples', n: 28, offset: 1e12, origin: 1 }, ['first-page', 'solve', 'smaller-board']],
])('the refusal of %j names %j, each at the cost of its own plan', (body, ways) => {
  const { alternatives } = refusalOf(body);
  expect(alternatives.map(({ way }) => way)).toEqual(ways);
  for (const { request, estimatedSeconds } of alternatives) {
    const question = readQuestion('job', request);
    const { seconds } = planQuestion(typeOf(question), question, nothingKnown());
    expect(estimatedSeconds / seconds).toBeCloseTo(1, 0.9);
    expect(request.origin).toBe(body.origin);
  }
});

test.each([
  { kind: 'count', n: 100 },
  { kind: 'count', n: 100, piece: 'king', k: 1000 },
  { kind: 'examples', n: 100, piece: 'nightrider', k: 200, offset: 1e15 },
])('no time is quoted for %j, where there is only a bound', (body) => {
  expect(refusalOf(body).detail).not.toMatch(/would take|years/);
});

test('a refusal does not count on a method that has given up', () => {
  const question = readQuestion('job', { kind: 'examples', n: 9, piece: 'king', k: 'any', offset: 1e15 });
  const refuse = () => {
    throw new TooLargeError('It ran out of memory.');
  };
  const waysWithout = (methods) => {
    const failure = { methods, refusal: new TooLargeError('It gave up.').document };
    try {
      planOrSuggest({ ...typeOf(question), needs: refuse }, question, {
        results: {},
        failures: { solve: failure },
      });
    } catch ({ document }) {
      return document.alternatives.map(({ way }) => way);
    }
  };
  const methods = [];
  const next = () => cheapestOffer('solve', question.problem, methods);
  while (next()) methods.push(next().method);
  expect(waysWithout([])).toContain('solve');
  expect(waysWithout(methods)).not.toContain('solve');
});

test('an engine that gave up is left out, even under another method', () => {
  const problem = square(7, { piece: 'zebra', k: 9, unique: true });
  const first = cheapestOffer('count', problem);
  const second = cheapestOffer('count', problem, [first.method]);
  expect([first.method, second.method]).toEqual([
    expect.stringMatching(/^burnside\+/),
    expect.stringMatching(/^burnside\+/),
  ]);
  expect(second.method).not.toBe(first.method);
  expect(runWork(second)).toEqual(runWork(first));
});

test('a pilot run gives the result of work that turns out short, and ends work that does not', () => {
  const tried = (compute) =>
    workIn(asPilotRun(singleUnit({ method: 'guess', version: '1', seconds: 1e9 }, compute)));
  expect(runWork(tried(() => 7))).toBe(7);
  const endless = tried((checkpoint) => {
    for (;;) checkpoint();
  });
  expect(() => runWork(endless)).toThrow(TooLargeError);
});

test('a strip is told a length that is really long', () => {
  const { largest } = refusalOf({ kind: 'count', rows: 4, cols: 1_000_000, piece: 'king', k: 'any' });
  expect(largest.cols).toBeGreaterThan(30_000);
});

test('planning that is cut short makes no model, and leaves no limit behind', () => {
  const problem = square(300, { piece: 'zebra', k: 3 });
  expect(planWithin(1e-3, () => modelOf(problem))).toEqual({ spent: 0, isCutShort: true });
  expect(modelOf(problem).size).toBe(90_000);
});

test.each([
  [{ rows: 6, cols: 7, piece: 'king', k: 'any', unique: true }, ['count']],
  [{ rows: 24, cols: 25, piece: 'king', k: 'any' }, []],
])('the first page of %j waits only for %j', (problem, topics) => {
  const question = readQuestion('job', { kind: 'examples', ...problem });
  expect(planQuestion(typeOf(question), question, nothingKnown()).topics).toEqual(topics);
});

test('no engine plans for the most kings on a wide board', () => {
  const problem = square(40, { piece: 'king', k: 'max' });
  expect(cheapestOffer('count', problem)).toMatchObject({ method: 'strip-transfer', beatsEngines: true });
});

test('the time of a walk that may stall is called a guess', () => {
  const { detail } = refusalOf({ kind: 'examples', n: 60, limit: 1 });
  expect(detail).toMatch(/past the limit for listing queens.*as a job, at a guess\.$/);
});
