/** Polynomials with whole coefficients. As a generating function, the coefficient of x^k counts the ways with k pieces. */

/** The coefficients, from the constant term up. The empty list is 0. */
export type Polynomial = readonly bigint[];

/** One coefficient of a product. */
export function productTerm(a: Polynomial, b: Polynomial, degree: number): bigint {
  let sum = 0n;
  const last = Math.min(degree, a.length - 1);
  for (let i = Math.max(0, degree - b.length + 1); i <= last; i++) sum += a[i] * b[degree - i];
  return sum;
}

/** The product, up to the degree `most`. */
export function multiply(a: Polynomial, b: Polynomial, checkpoint: () => void, most = Infinity): bigint[] {
  if (a.length === 0 || b.length === 0) return [];
  return Array.from({ length: Math.min(a.length + b.length - 1, most + 1) }, (_, degree) => {
    checkpoint();
    return productTerm(a, b, degree);
  });
}

/** The product of them all, up to the degree `most`. Zeros at the start of a factor cost nothing. */
export function productOf(factors: readonly Polynomial[], checkpoint: () => void, most = Infinity): bigint[] {
  let [lowest, product] = [0, [1n]];
  for (const factor of factors) {
    const zeros = Math.max(
      factor.findIndex((term) => term !== 0n),
      0,
    );
    lowest += zeros;
    if (factor.length === 0 || lowest > most) return [];
    product = multiply(product, factor.slice(zeros), checkpoint, most - lowest);
  }
  return [...new Array<bigint>(lowest).fill(0n), ...product];
}

/** Adds `terms`, times `factor` and raised by `shift` degrees, to `sum`. */
export function addTo(sum: bigint[], terms: Polynomial, factor: bigint, shift = 0): void {
  while (sum.length < terms.length + shift) sum.push(0n);
  for (let degree = 0; degree < terms.length; degree++) sum[degree + shift] += factor * terms[degree];
}

/** Without the zeros at its end. */
export function trimmed(terms: Polynomial): bigint[] {
  return terms.slice(0, terms.findLastIndex((term) => term !== 0n) + 1);
}
