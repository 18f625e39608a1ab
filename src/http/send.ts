/** Sends finished answers and jobs, with the headers that say how they may be cached. */

import type { FastifyReply } from 'fastify';
import { type Answer, isJson } from '../runtime/answering/answer.js';
import { yieldIfLarge } from '../runtime/event-loop.js';
import type { PrintedJob } from '../runtime/jobs/jobs.js';

export const JSON_TYPE = 'application/json; charset=utf-8';

/** A quotation mark inside a JSON string is escaped, so this never matches a user's text. */
const PAGE_LINK = /,"(?:next|previous)":"(?=\/examples\?)/g;

/** Pages, also those in jobs and batches, are cached and saved with links from the root. This puts BASE_PATH before those. */
export function withBasePath({ server }: FastifyReply, json: string): string {
  return server.prefix === '' ? json : json.replace(PAGE_LINK, `$&${server.prefix}`);
}

export function sendAnswer(reply: FastifyReply, answer: Answer, cached: boolean, isReusable = true): void {
  const { etag, settled } = answer;
  const body = isJson(answer) ? withBasePath(reply, answer.body) : answer.body;
  reply.header('cache-status', cached ? 'nchess; hit' : 'nchess; fwd=miss');
  const type = isJson(answer) ? JSON_TYPE : `${answer.mediaType ?? 'image/svg+xml'}; charset=utf-8`;
  if (!isReusable) reply.header('cache-control', 'no-store').header('content-type', type).send(body);
  else {
    reply.header('cache-control', settled ? 'public, max-age=86400' : 'no-cache');
    sendIfModified(reply, { body, etag, type });
  }
}

/** Sends 304 if the client has this version already. Only GET and HEAD may get one (RFC 9110). A POST only asks, so its condition is ignored and never fails. */
export function sendIfModified(
  reply: FastifyReply,
  { body, etag, type }: { readonly body: string; readonly etag: string; readonly type: string },
): void {
  const { method, headers } = reply.request;
  const held = headers['if-none-match'];
  reply.header('etag', etag);
  if (held === undefined || method === 'POST' || (held !== '*' && !held.includes(etag))) {
    reply.header('content-type', type).send(body);
  } else if (method === 'HEAD') {
    // Fastify gives every reply to HEAD a length, which must then be that of the body.
    reply.code(304).header('content-type', type).send(body);
  } else reply.code(304).send();
}

export async function sendUncached(reply: FastifyReply, json: string): Promise<FastifyReply> {
  const bytes = Buffer.from(withBasePath(reply, json));
  await yieldIfLarge(json);
  return reply.header('cache-control', 'no-store').type(JSON_TYPE).send(bytes);
}

export function sendAccepted(
  reply: FastifyReply,
  { id, etaSeconds, body }: PrintedJob,
): Promise<FastifyReply> {
  const retryAfter = Math.min(Math.max(Math.ceil(etaSeconds ?? 5), 1), 30);
  return sendUncached(
    reply.code(202).header('location', `${reply.server.prefix}/jobs/${id}`).header('retry-after', retryAfter),
    body,
  );
}

/** The reply to a dry run, unless planning ends in a refusal. */
export async function sendDryRun(reply: FastifyReply, planned: Promise<unknown>): Promise<FastifyReply> {
  await planned;
  return reply.code(204).header('cache-control', 'no-store').send();
}
