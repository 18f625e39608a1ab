const MEMOS = Symbol('memos');

/**
 * Computes once for each object, such as a problem or a model, about which several solvers ask the same while it is
 * planned. Only the first argument tells calls apart. The values are kept in a hidden property of that object, which no
 * copy or JSON sees. Dozens of weak maps would keep the garbage collector busy.
 */
export function memoise<Subject extends object, Rest extends unknown[], Value>(
  compute: (subject: Subject, ...rest: Rest) => Value,
): (subject: Subject, ...rest: Rest) => Value {
  return (subject, ...rest) => {
    if (!Object.hasOwn(subject, MEMOS)) Object.defineProperty(subject, MEMOS, { value: new Map() });
    const memos = (subject as { [MEMOS]: Map<unknown, Value> })[MEMOS];
    if (!memos.has(compute)) memos.set(compute, compute(subject, ...rest));
    return memos.get(compute) as Value;
  };
}

/** The same, where the other arguments tell calls apart too. They are compared as text. */
export function memoiseAll<
  Subject extends object,
  Rest extends (string | number | readonly string[])[],
  Value,
>(compute: (subject: Subject, ...rest: Rest) => Value): (subject: Subject, ...rest: Rest) => Value {
  const valuesOf = memoise((_subject: Subject) => new Map<string, Value>());
  return (subject, ...rest) => {
    const [values, key] = [valuesOf(subject), rest.join()];
    if (!values.has(key)) values.set(key, compute(subject, ...rest));
    return values.get(key) as Value;
  };
}

/** Computes once, with the arguments of the first call that does not throw. */
export function lazily<Rest extends unknown[], Value>(
  make: (...rest: Rest) => Value,
): (...rest: Rest) => Value {
  let made: { value: Value } | undefined;
  return (...rest) => {
    made ??= { value: make(...rest) };
    return made.value;
  };
}

/** Computes once for each number or text. Once it holds `most` values, it forgets them all. */
export function cached<Key extends number | string, Value extends object>(
  compute: (key: Key) => Value,
  most = Infinity,
): (key: Key) => Value {
  const values = new Map<Key, Value>();
  return (key) => {
    let value = values.get(key);
    if (value) return value;
    if (values.size >= most) values.clear();
    value = compute(key);
    values.set(key, value);
    return value;
  };
}
