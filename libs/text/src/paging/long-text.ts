/** A place that a `#fragment` can name. Without an end, it runs to the end of its section. */
export interface Anchor {
  id: string;
  start: number;
  end?: number;
}

/** What can be paged. It is plain data, so it can be cached and passed between threads. */
export interface LongText {
  text: string;
  /** Set for JSON, source code and the like, where a leading `#` does not make a heading. */
  plain?: boolean;
  /** Names beyond those of the headings, such as the ids of the HTML that the text came from. */
  anchors?: Anchor[];
}

export interface Span {
  start: number;
  end: number;
}
