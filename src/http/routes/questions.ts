/**
 * The routes that answer one question each. They are a table, and share the one handler below it.
 * A quick question goes on through `Requests.ask` and `Runtime.answerOrPlan` to `answerIfQuick` on a thread.
 */

import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import * as z from 'zod';
import { ROUTES, type RouteName } from '../../questions/index.js';
import { yieldIfLarge } from '../../runtime/event-loop.js';
import type { Service } from '../../runtime/service.js';
import { questionKey } from '../../runtime/store/keys.js';
import { PARAMETERS } from '../../schemas/parameters.js';
import * as replies from '../../schemas/replies.js';
import { content, json } from '../openapi.js';
import { clientOf, isDryRun, messageOf } from '../request.js';
import { sendAccepted, sendAnswer, sendDryRun } from '../send.js';
import { addRoute, type RouteSpec } from './route.js';

/** A route's path and its operation have its name, unless its row says otherwise. */
type Row = Pick<RouteSpec, 'summary' | 'description' | 'success'> & Partial<RouteSpec>;

const svg = (description: string): object => content(description, { 'image/svg+xml': z.string() });
const AT_INDEX = { params: PARAMETERS.index, errors: ['not-found'] } as const;

const SPECS: Readonly<Record<Exclude<RouteName, 'job' | 'batched' | 'export'>, Row>> = {
  count: {
    summary: 'Count placements',
    description: 'The exact number of placements. A `k` that cannot fit counts 0.',
    success: json(replies.countReply),
  },
  estimate: {
    summary: 'Estimate a count',
    description: 'With a 95% interval, for problems that are too large to count.',
    success: json(replies.estimateReply),
  },
  examples: {
    summary: 'Page through placements',
    description: 'In order, from any `offset` or from a `cursor`.',
    success: json(replies.pageReply),
  },
  picture: {
    url: '/examples/:index.svg',
    summary: 'Draw one placement',
    description: 'The placement at an index, with coordinates and with fixed and blocked squares marked.',
    success: svg('The picture.'),
    ...AT_INDEX,
  },
  item: {
    url: '/examples/:index',
    name: 'example',
    summary: 'Get one placement',
    description: 'The placement at an index. Past the end, the 404 names the valid range.',
    success: json(replies.exampleReply),
    ...AT_INDEX,
  },
  sample: {
    summary: 'Draw placements at random',
    description: 'A smaller `limit` gives a prefix of the same draws.',
    success: json(replies.sampleReply),
  },
  solve: {
    summary: 'Find any one placement',
    description: 'Works on boards far too large to count. Different seeds give different placements.',
    success: json(replies.solveReply),
  },
  distribution: {
    summary: 'Count for every k',
    description: 'From no pieces to the most that fit.',
    success: json(replies.distributionReply),
  },
  sequence: {
    summary: 'Count for a range',
    description:
      'One of `n`, `rows`, `cols` and `k` is a range, or `i` is, and they are written in it. `k=all` gives a triangle. The first term past a limit ends the list.',
    success: content('The terms.', {
      'application/json': replies.sequenceReply,
      'text/plain': z.string(),
      'text/csv': z.string(),
    }),
  },
  recurrence: {
    summary: 'Prove the recurrence of a strip',
    description:
      'The generating function of the counts for every length, and with `at` and `mod` one far term.',
    success: json(replies.recurrenceReply),
  },
  heatmap: {
    summary: 'Count for every square',
    description: 'How many placements fill each square, and which squares are forced or impossible.',
    success: json(replies.heatmapReply),
  },
  heatmapPicture: {
    url: '/heatmap.svg',
    summary: 'Draw a heat map',
    description: 'Each square in the colour of its share of the placements, with a scale.',
    success: svg('The picture.'),
  },
  model: {
    summary: 'Write the problem for another solver',
    description: 'As DIMACS or MiniZinc, with exactly one model for each placement.',
    success: content('The model.', { 'text/plain': z.string() }),
  },
  puzzle: {
    summary: 'Make a puzzle',
    description:
      'Adds regions, fixed pieces or blocked squares to a problem, until it has exactly one solution.',
    success: json(replies.puzzleReply),
    errors: ['no-puzzle'],
  },
  sheet: {
    url: '/puzzle.svg',
    name: 'puzzleSheet',
    summary: 'Draw a sheet of puzzles',
    description: 'One page to print on A4 or Letter.',
    success: svg('The sheet.'),
    errors: ['no-puzzle'],
  },
  hint: {
    summary: 'Give a hint',
    description: "The easiest next step from a player's marks, with its reason; or the marks that are wrong.",
    success: json(replies.hintReply),
  },
  explain: {
    summary: 'Explain and grade a puzzle',
    description: 'The steps by which a person can solve it, each of which can be checked by itself.',
    success: json(replies.explainReply),
  },
  explainPicture: {
    url: '/explain.svg',
    summary: 'Draw an explanation',
    description: 'Each step as a board, with its sentence.',
    success: svg('The picture.'),
  },
  check: {
    summary: 'Check a placement',
    description: "Whether it is one of the problem's, and if not, why.",
    success: json(replies.checkReply),
    methods: ['POST'],
  },
  flip: {
    summary: 'Solve the flip puzzle',
    description:
      'Stones cover an n×n board, white side up. A move turns over those on one n-queens solution. ' +
      'This gives the fewest moves that leave every stone black.',
    success: json(replies.flipReply),
    methods: ['GET'],
    tag: 'flip',
  },
};

export function questionRoutes(app: FastifyInstance, { requests, runtime, metrics }: Service): void {
  const { cache } = runtime;

  const ask = async (
    route: RouteName,
    request: FastifyRequest,
    reply: FastifyReply,
  ): Promise<FastifyReply> => {
    const client = clientOf(request, reply);
    const question = await requests.read(route, messageOf(request), client);
    if (isDryRun(request)) return sendDryRun(reply, requests.answerWithinLimits(question, client, true));
    const response = await requests.ask(question, client);
    if ('job' in response) return sendAccepted(reply, response.job);
    const isReusable = !question.unseeded;
    if (isReusable && !question.echo && request.method !== 'POST')
      cache.set(request.url, { alias: questionKey(question) });
    await yieldIfLarge(response.answer.body);
    sendAnswer(reply, response.answer, response.cached, isReusable);
    return reply;
  };

  for (const [route, row] of Object.entries(SPECS) as [keyof typeof SPECS, Row][]) {
    const { parameters } = ROUTES[route];
    // Not async, so that a repeated request costs two look-ups and no promise.
    addRoute(app, { url: `/${route}`, name: route, ...row, parameters }, (request, reply) => {
      const key = request.method === 'POST' ? undefined : cache.get(request.url)?.alias;
      const answer = key === undefined ? undefined : cache.get(key)?.answer;
      if (!answer || isDryRun(request)) return ask(route, request, reply);
      metrics.cacheHits.inc();
      return sendAnswer(reply, answer, true);
    });
  }
}
