import { BaseSequencer, type TestSpecification } from 'vitest/node';

/** Long files, and those that wait most. The many short ones come last, so that all workers end together. */
const SLOW =
  /conformance|queens-native|recipes|combinations|planner\/limits|flip\/tool|test\/(web|runtime|released)\//;

/** On a fresh checkout Vitest knows no durations, and goes by the size of each file. */
export class SlowFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const isSlow = ({ moduleId }: TestSpecification): number => Number(SLOW.test(moduleId));
    return (await super.sort(files)).toSorted((a, b) => isSlow(b) - isSlow(a));
  }
}
