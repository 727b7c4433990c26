declare module 'word-extractor' {
  type Section = (options: { filterUnicode: boolean }) => string;

  export default class WordExtractor {
    extract(source: Buffer): Promise<{ getTextboxes: Section; getHeaders: Section; getAnnotations: Section }>;
  }
}
