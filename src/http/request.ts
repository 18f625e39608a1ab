/** Takes the message, the preferences and the client from a request. */

import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { NchessError } from '../errors.js';
import { quote } from '../notation/text.js';
import type { Body, Message } from '../questions/reading/message.js';
import type { Client } from '../runtime/requests/requests.js';
import { LIMITS } from '../runtime/settings/limits.js';
import { addressOf } from './client.js';

const GRID_TYPES = ['text/plain', 'text/csv', 'text/tab-separated-values'];

/** Bodies stay bytes until the service reads them. */
export function acceptBodies(app: FastifyInstance): void {
  app.removeAllContentTypeParsers();
  const accept = (type: string, format: Body['format']): void => {
    app.addContentTypeParser(type, { parseAs: 'buffer' }, async (request: FastifyRequest, bytes: Buffer) =>
      bytes.length === 0 ? undefined : { format, bytes, charset: charsetOf(request) },
    );
  };
  accept('application/json', 'json');
  for (const type of GRID_TYPES) accept(type, 'grid');
  accept('application/x-www-form-urlencoded', 'form');
  app.addHook('preParsing', (request, reply, payload, done) => {
    if (request.method !== 'POST' || !isEncoded(request)) return done(null, payload);
    reply.header('accept-encoding', 'identity');
    done(
      new NchessError('unsupported-media-type', 'The body is encoded, as with gzip. Send it uncompressed.'),
    );
  });
}

export function charsetOf({ headers }: FastifyRequest): string | undefined {
  const charset = /;\s*charset\s*=\s*"?([^\s;"]+)/i.exec(headers['content-type'] ?? '')?.[1];
  try {
    return charset && new TextDecoder(charset).encoding;
  } catch {
    throw new NchessError('unsupported-media-type', `The charset ${quote(charset)} is unknown. Send UTF-8.`);
  }
}

/** Node undoes the transfer coding `chunked`, and no other. */
function isEncoded({ headers }: FastifyRequest): boolean {
  const codings = `${headers['content-encoding'] ?? ''},${headers['transfer-encoding'] ?? ''}`.split(',');
  return codings.some((coding) => !/^\s*(identity|chunked)?\s*$/i.test(coding));
}

export function messageOf({ query, body, params }: FastifyRequest): Message {
  return {
    query: { ...(query as object) },
    body: body as Body | undefined,
    path: { ...(params as object) },
  };
}

/** The seconds that `Prefer: wait=N` asks for (RFC 7240). A preference that cannot be read is ignored. */
export function preferredWait(request: FastifyRequest): number | undefined {
  const seconds = /(?:^|[,;])\s*wait\s*=\s*"?(\d+)"?\s*(?:$|[,;])/i.exec(
    String(request.headers.prefer ?? ''),
  )?.[1];
  return seconds === undefined ? undefined : Math.min(Number(seconds), LIMITS.longestWaitSeconds);
}

/** `Prefer: dry-run` asks only whether the question would be taken. */
export function isDryRun(request: FastifyRequest): boolean {
  return /(?:^|[,;])\s*dry-run\s*(?:$|[,;])/i.test(String(request.headers.prefer ?? ''));
}

const HUNG_UP = new NchessError('request-timeout', 'The client hung up.');

export function clientOf(request: FastifyRequest, { raw }: FastifyReply): Client {
  const hangUp = new AbortController();
  if (raw.destroyed) hangUp.abort(HUNG_UP);
  raw.once('close', () => {
    if (raw.writableFinished) return;
    request.log.info({ req: request }, 'request broken off');
    hangUp.abort(HUNG_UP);
  });
  return {
    address: addressOf(request),
    waitSeconds: preferredWait(request) ?? LIMITS.defaultWaitSeconds,
    hangUp: hangUp.signal,
  };
}
