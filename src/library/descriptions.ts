import type { ROUTES } from '../questions/index.js';

/**
 * A type cannot take doc comments from the text in a schema. So tools/build-package.ts declares this one anew in the
 * package, with a commented field of any value for each parameter of each route.
 */
export type Descriptions = Record<keyof typeof ROUTES, unknown>;
