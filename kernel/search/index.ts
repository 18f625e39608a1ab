/** The inner loops of the bit-set search. src/engines/search/kernel.ts lays out their data. */

export { allocate, reset } from '../stack';
export { countCovers, setCovers } from './covers';
export { listRows } from './listing';
export { countRows, frameRows } from './rows';
export { allocateRivals, setAim } from './state';
export { countAny, countKinds } from './wide';
