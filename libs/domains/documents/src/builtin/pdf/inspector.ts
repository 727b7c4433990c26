/** A second PDF library, for what the first lacks. It has no build for Intel Macs, and a failure costs only its part. */
function inspector(): Promise<typeof import('@firecrawl/pdf-inspector')> {
  return import('@firecrawl/pdf-inspector');
}

export async function titleAndAuthor(pdf: Buffer): Promise<{ title?: string; author?: string }> {
  try {
    const { title, author } = (await inspector()).detectPdf(pdf);
    return { title: title?.trim(), author: author?.trim() };
  } catch {
    return {};
  }
}

/** The Markdown of pages, by number, with right-to-left words in reading order; the main parser reverses them. */
export async function rightToLeftPages(pdf: Buffer, pages: number[]): Promise<Map<number, string>> {
  if (pages.length === 0) return new Map();
  try {
    const result = (await inspector()).extractPagesMarkdown(
      pdf,
      pages.map((page) => page - 1),
    );
    return new Map(result.pages.map(({ page, markdown }) => [page + 1, markdown.trim()]));
  } catch {
    return new Map();
  }
}
