import { Readable } from 'node:stream';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import * as z from 'zod';
import { badInput } from '../../notation/text.js';
import { parametersOf } from '../../questions/reading/message.js';
import { batchLines } from '../../runtime/requests/batch.js';
import { ConcurrencyLimit } from '../../runtime/requests/concurrency-limit.js';
import type { Service } from '../../runtime/service.js';
import { LIMITS } from '../../runtime/settings/limits.js';
import { PARAMETERS } from '../../schemas/parameters.js';
import { readParameters } from '../../schemas/read-parameters.js';
import { content, failures, preferHeader } from '../openapi.js';
import { charsetOf, clientOf, messageOf } from '../request.js';
import { withBasePath } from '../send.js';

/** Toward RATE_LIMIT, so many questions count as one request. */
const QUESTIONS_PER_REQUEST = 100;

const schema = {
  tags: ['placements'],
  operationId: 'batch',
  summary: 'Ask many questions',
  description:
    `Up to ${LIMITS.batchQuestions} questions as \`POST /jobs\` takes them, in a JSON array or as NDJSON; \`kind\` ` +
    'defaults to `count`. Each line of the reply has the `status` and `body` that the route itself would give.',
  headers: preferHeader,
  body: z.array(z.record(z.string(), z.unknown())),
  response: {
    200: content('One line for each question, in order.', { 'application/x-ndjson': z.string() }),
    ...failures('invalid-request', 'too-large', 'rate-limited', 'busy'),
  },
};

/** A plugin, so that its parser serves no other route. */
export async function batchRoute(app: FastifyInstance, { service }: { service: Service }): Promise<void> {
  const concurrency = new ConcurrencyLimit('batches');
  const countRequest = service.settings.RATE_LIMIT ? app.createRateLimit() : undefined;

  // NDJSON has several media types, and the text itself shows which form it has.
  app.addContentTypeParser('*', { parseAs: 'buffer' }, async (request: FastifyRequest, bytes: Buffer) => ({
    bytes,
    charset: charsetOf(request),
  }));

  app.post('/batch', { schema }, async (request, reply) => {
    const { query, body } = messageOf(request);
    readParameters(PARAMETERS.none, parametersOf({ query }));
    if (!body) badInput('body', 'Send a JSON array of questions, or one on each line.');
    const client = clientOf(request, reply);
    client.hangUp.throwIfAborted();
    reply.raw.once('close', concurrency.acquire(client.address));
    const texts = await service.runtime.resources.pool.run('splitBatch', body, { signal: client.hangUp });
    // A batch counts as several requests toward RATE_LIMIT. It is answered whole, so only later requests can be refused.
    for (let paid = QUESTIONS_PER_REQUEST; paid < texts.length; paid += QUESTIONS_PER_REQUEST)
      await countRequest?.(request);
    const lines = batchLines(texts, service, client, (err) =>
      request.log.error({ err }, 'a question of a batch failed'),
    );
    async function* mountedLines(): AsyncGenerator<string, void> {
      for await (const text of lines) yield withBasePath(reply, text);
    }
    return reply
      .header('cache-control', 'no-store')
      .type('application/x-ndjson')
      .send(Readable.from(mountedLines(), { objectMode: false }));
  });
}
