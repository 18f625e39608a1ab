/** What a client sent, still unread. It is plain data, so that a thread can do the reading. */

import { badInput, decodeText, parseJson } from '../../notation/text.js';
import { nameOfText, withLineBreaks } from '../../schemas/body.js';
import { assertListsFit } from '../../schemas/long-lists.js';
import { givenTwice, parameterName, type RawParameters } from '../../schemas/read-parameters.js';

export interface Body {
  /** `form` is what a bare `curl -d` calls whatever it sends. */
  readonly format: 'json' | 'grid' | 'form';
  readonly bytes: Uint8Array;
  /** Where the request states one. */
  readonly charset?: string;
}

export interface Message {
  readonly query: RawParameters;
  readonly body?: Body;
  /** From the path, as in `/examples/{index}`. */
  readonly path?: RawParameters;
}

/** The query and the body together. A name may stand in only one of them, and once. */
export function parametersOf({ query, body, path }: Message): RawParameters {
  const parameters = new Map<string, unknown>();
  const add = (name: string, value: unknown, isRepeated: boolean): void => {
    const parameter = parameterName(name);
    if (isRepeated || parameters.has(parameter)) throw givenTwice(parameter);
    parameters.set(parameter, value);
  };
  for (const [name, value] of Object.entries(query)) add(name, value, Array.isArray(value));
  for (const [name, value] of Object.entries(path ?? {})) add(name, value, false);
  if (parameters.has('board')) badInput('board', 'A board goes in a POST body.');
  for (const [name, value] of body ? parseBody(body, Object.fromEntries(parameters)) : [])
    add(name, value, false);
  return Object.fromEntries(parameters);
}

function parseBody({ format, bytes, charset }: Body, query: RawParameters): Iterable<[string, unknown]> {
  const text = decodeText(bytes, charset);
  const areRows = /^\s*\[\s*[["']/.test(text);
  if (!areRows && (format === 'json' || /^\s*(\{\s*["'}\w]|\[\s*\{)/.test(text))) {
    assertListsFit(text, (rest) => ({ ...query, ...objectIn(rest) }));
    return Object.entries(objectIn(text));
  }
  if (format === 'form' && /^(?!sep=)\w+=[^\r\n]*\s{0,2}$/i.test(text))
    return new URLSearchParams(text.trim());
  const lines = format === 'form' ? withLineBreaks(text, query) : text;
  return [[nameOfText(query, lines), lines]];
}

function objectIn(text: string): RawParameters {
  const parsed = parseJson('body', text);
  if (typeof parsed === 'object' && parsed !== null && !Array.isArray(parsed)) return parsed as RawParameters;
  badInput('body', 'Must be a JSON object, as in {"n": 8}.');
}
