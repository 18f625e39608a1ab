import { createHash, timingSafeEqual } from 'node:crypto';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import * as z from 'zod';
import { NchessError } from '../../errors.js';
import { ROUTES } from '../../questions/index.js';
import { parametersOf } from '../../questions/reading/message.js';
import type { JobRecord } from '../../runtime/jobs/records.js';
import type { Client } from '../../runtime/requests/requests.js';
import type { Service } from '../../runtime/service.js';
import { QUESTION_KINDS } from '../../schemas/kinds.js';
import { PARAMETERS } from '../../schemas/parameters.js';
import { type RawParameters, readParameters } from '../../schemas/read-parameters.js';
import { job, jobsReply } from '../../schemas/replies.js';
import { DRY_RUN_RESPONSE, failures, json, preferHeader } from '../openapi.js';
import { clientOf, isDryRun, messageOf, preferredWait } from '../request.js';
import { sendAccepted, sendDryRun, sendUncached } from '../send.js';

const params = z.object({ id: z.string().describe("The job's id.") });
const jobBody = z.union(
  QUESTION_KINDS.map((kind) => ROUTES[kind].parameters.extend({ kind: z.literal(kind) })),
);

/** Digests have equal lengths, so the comparison tells nothing about the token, not even its length. */
function tokenGuard(token: string | undefined): (request: FastifyRequest) => Promise<void> {
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
  return async (request) => {
    const given = /^Bearer\s+(.+)$/i.exec(request.headers.authorization ?? '')?.[1] ?? '';
    if (token === undefined || timingSafeEqual(digest(given), digest(token))) return;
    throw new NchessError(
      'unauthorized',
      "Send the service's token in the header Authorization: Bearer TOKEN.",
    );
  };
}

function queryOf(request: FastifyRequest): RawParameters {
  return parametersOf({ query: messageOf(request).query });
}

function idOf(request: FastifyRequest): string {
  const id = (request.params as { id: string }).id.trim().toLowerCase();
  if (/^[0-9a-f]{1,64}$/.test(id)) return id;
  throw new NchessError('not-found', 'There is no such job. An id is the hexadecimal text from a 202.');
}

export function jobRoutes(app: FastifyInstance, { requests, runtime, jobs, settings }: Service): void {
  const onRequest = tokenGuard(settings.API_TOKEN);
  const guarded = { tags: ['jobs'], security: [{}, { token: [] }] as Record<string, string[]>[] };
  const afterWait = async (request: FastifyRequest, client: Client, record: JobRecord): Promise<JobRecord> =>
    preferredWait(request) ? requests.waiting(client, (until) => jobs.wait(record.id, until)) : record;

  const start = {
    ...guarded,
    operationId: 'startJob',
    summary: 'Start a job',
    description:
      'It runs unwatched. The same question gives the same job, and restarts it if it failed or was cancelled.',
    headers: preferHeader,
    body: jobBody,
    response: {
      202: json(job),
      ...DRY_RUN_RESPONSE,
      ...failures('invalid-request', 'unauthorized', 'too-large', 'rate-limited', 'busy'),
    },
  };
  app.post('/jobs', { schema: start, onRequest }, async (request, reply) => {
    const client = clientOf(request, reply);
    const question = await requests.read('job', messageOf(request), client);
    const planning = runtime.answerOrPlan(question, client.hangUp, true);
    if (isDryRun(request)) return sendDryRun(reply, planning);
    const { plan } = await planning;
    const record = await jobs.open(question, plan, client.address, false);
    return sendAccepted(reply, await jobs.print(await afterWait(request, client, record)));
  });

  const list = {
    ...guarded,
    operationId: 'listJobs',
    summary: 'List jobs',
    description: 'The newest first.',
    querystring: PARAMETERS.jobs,
    response: { 200: json(jobsReply), ...failures('invalid-request', 'unauthorized', 'busy') },
  };
  app.get('/jobs', { schema: list, onRequest }, async (request, reply) => {
    const { limit = 20, cursor } = readParameters(PARAMETERS.jobs, parametersOf(messageOf(request)));
    return sendUncached(reply, await jobs.list(limit, cursor));
  });

  const read = {
    tags: ['jobs'],
    operationId: 'getJob',
    summary: 'Read a job',
    description: 'Its progress, and then its result or error. With `Prefer: wait=N` this waits for the end.',
    params,
    headers: preferHeader,
    response: { 200: json(job), ...failures('not-found', 'busy') },
  };
  app.get('/jobs/:id', { schema: read }, async (request, reply) => {
    readParameters(PARAMETERS.none, queryOf(request));
    const record = await afterWait(request, clientOf(request, reply), await jobs.read(idOf(request)));
    return sendUncached(reply, (await jobs.print(record)).body);
  });

  const cancel = {
    ...guarded,
    operationId: 'cancelJob',
    summary: 'Cancel a job',
    description:
      'Its finished units are kept, so asking again goes on from there. An ended job stays as it is.',
    params,
    querystring: PARAMETERS.cancel,
    response: { 200: json(job), ...failures('invalid-request', 'unauthorized', 'not-found', 'busy') },
  };
  app.delete('/jobs/:id', { schema: cancel, onRequest }, async (request, reply) => {
    const { abandoned } = readParameters(PARAMETERS.cancel, queryOf(request));
    const record = await (abandoned ? jobs.cancelIfAbandoned(idOf(request)) : jobs.cancel(idOf(request)));
    return sendUncached(reply, (await jobs.print(record)).body);
  });
}
