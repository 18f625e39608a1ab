/** `/export`: a stream that goes at its reader's pace, and is broken off visibly when it cannot go on. */

import { once } from 'node:events';
import type { OutgoingHttpHeaders, ServerResponse } from 'node:http';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import * as z from 'zod';
import { NchessError, toNchessError } from '../../errors.js';
import { pluralOf } from '../../model/piece.js';
import { type ExportRequest, firstPageOf } from '../../questions/export.js';
import { ConcurrencyLimit } from '../../runtime/requests/concurrency-limit.js';
import { exportChunks } from '../../runtime/requests/export.js';
import type { Service } from '../../runtime/service.js';
import { shuttingDown } from '../../runtime/threads/failures.js';
import { PARAMETERS } from '../../schemas/parameters.js';
import { content } from '../openapi.js';
import { clientOf, isDryRun, messageOf } from '../request.js';
import { sendAccepted, sendDryRun } from '../send.js';
import { addRoute, type RouteSpec } from './route.js';

const TYPES = { ndjson: 'application/x-ndjson', csv: 'text/csv; charset=utf-8' };

const SPEC: RouteSpec = {
  url: '/export',
  name: 'export',
  summary: 'Stream every placement',
  description:
    'An NDJSON line is an item. CSV has the header `index,p1,p2,…` and each square as `row*cols+col`. ' +
    'A stream that cannot go on is broken off, never just short; resume it by `offset`.',
  parameters: PARAMETERS.export,
  success: content('The placements, in order.', {
    'application/x-ndjson': z.string(),
    'text/csv': z.string(),
  }),
};

export function exportRoute(app: FastifyInstance, service: Service): void {
  const { requests, runtime, settings } = service;
  const concurrency = new ConcurrencyLimit('exports');
  const streams = new Set<AbortController>();
  app.addHook('preClose', async () => {
    for (const stream of streams) stream.abort(shuttingDown());
  });

  addRoute(app, SPEC, async (request: FastifyRequest, reply: FastifyReply) => {
    const client = clientOf(request, reply);
    const wanted = (await requests.read('export', messageOf(request), client)) as ExportRequest;
    if (isDryRun(request))
      return sendDryRun(reply, requests.answerWithinLimits(firstPageOf(wanted), client, true));
    const release = concurrency.acquire(client.address);
    const stream = new AbortController();
    const stop = (why: string) => (): void => stream.abort(new NchessError('request-timeout', why));
    const longest = setTimeout(
      stop('The export reached its longest duration.'),
      1000 * settings.EXPORT_MAX_SECONDS,
    );
    reply.raw.on('close', stop('The reader left.'));
    if (reply.raw.destroyed) stop('The reader left.')();
    streams.add(stream);
    try {
      const firstPage = await requests.ask(firstPageOf(wanted), { ...client, hangUp: stream.signal });
      if ('job' in firstPage) return sendAccepted(reply, firstPage.job);
      const chunks = exportChunks(wanted, runtime, stream.signal);
      // Until the first chunk is there, a failure can still be an ordinary error.
      let chunk = await chunks.next();
      const { piece, army, rows, cols } = wanted.problem;
      reply.hijack().raw.writeHead(200, {
        ...(reply.getHeaders() as OutgoingHttpHeaders),
        'content-type': TYPES[wanted.format],
        'content-disposition': `attachment; filename="${army ? 'army' : pluralOf(piece).replace(/\W/g, '_')}-${rows}x${cols}.${wanted.format}"`,
        'cache-control': 'no-store',
      });
      for (; !chunk.done && request.method !== 'HEAD'; chunk = await chunks.next()) {
        stream.signal.throwIfAborted();
        if (reply.raw.write(chunk.value, 'latin1')) continue;
        const stall = setTimeout(stop('The reader stalled.'), 1000 * settings.EXPORT_STALL_SECONDS);
        await once(reply.raw, 'drain', { signal: stream.signal }).finally(() => clearTimeout(stall));
      }
      reply.raw.end();
    } catch (error) {
      if (!reply.raw.headersSent) throw error;
      const cause = stream.signal.aborted ? stream.signal.reason : error;
      request.log[stream.signal.aborted ? 'info' : 'error'](
        { err: toNchessError(cause).cause },
        `Export broken off. ${cause.message}`,
      );
      breakOff(reply.raw);
    } finally {
      clearTimeout(longest);
      stream.abort();
      streams.delete(stream);
      release();
    }
    return reply;
  });
}

/** A reset, because to an HTTP/1.0 reader an orderly close looks like the end of the list. */
function breakOff(response: ServerResponse): void {
  // Only an open TCP connection has a port. A Unix socket cannot be reset, and throws at the attempt.
  if (response.socket?.localPort !== undefined) response.socket.resetAndDestroy();
  response.destroy();
}
