export const FONT = ' font-family="Helvetica, Arial, sans-serif"';

interface Page {
  readonly width: number;
  readonly height: number;
  /** Pixels, unless it is given. */
  readonly unit?: string;
  readonly attributes?: string;
}

/** A whole picture. The title is for those who cannot see it. */
export function svgOf(
  { width, height, unit = '', attributes = '' }: Page,
  title: string,
  parts: readonly string[],
): string {
  const size = `width="${width}${unit}" height="${height}${unit}" viewBox="0 0 ${width} ${height}"`;
  return `<svg xmlns="http://www.w3.org/2000/svg" ${size} role="img"${attributes}><title>${title}</title>${parts.join('')}</svg>`;
}
