export interface Frame {
  /** Undefined for a message past the size limit, which is skipped unread. */
  text?: string;
  /** True if it came with a `Content-Length` header, false if as one line. */
  withHeader: boolean;
}

const NEWLINE = 0x0a;
const HEADER = /^content-(length|type)\s*:\s*(.*)$/i;

export function frame(text: string, withHeader: boolean): string {
  return withHeader ? `Content-Length: ${Buffer.byteLength(text)}\r\n\r\n${text}` : `${text}\n`;
}

/** Cuts a byte stream into messages, each either one line or a body after a `Content-Length` header. */
export class FrameReader {
  private parts: Buffer[] = [];
  private size = 0;
  /** Set by the header. */
  private announcedLength?: number;
  /** Set by the blank line after the headers. */
  private bodyLength?: number;

  constructor(private readonly maxBytes: number) {}

  *read(chunk: Buffer): Generator<Frame> {
    let rest = chunk;
    while (rest.length > 0 || this.bodyLength === 0) {
      const end = this.bodyLength === undefined ? rest.indexOf(NEWLINE) + 1 || Infinity : this.bodyLength - this.size;
      this.collect(rest.subarray(0, end));
      if (end > rest.length) return;
      rest = rest.subarray(end);
      yield* this.finishPiece();
    }
  }

  /** The last line may have no line break. */
  *end(): Generator<Frame> {
    if (this.bodyLength === undefined) yield* this.finishPiece();
  }

  private collect(bytes: Buffer): void {
    this.size += bytes.length;
    if (this.size <= this.maxBytes) this.parts.push(bytes);
  }

  private *finishPiece(): Generator<Frame> {
    const text = this.size <= this.maxBytes ? Buffer.concat(this.parts).toString().trim() : undefined;
    const wasBody = this.bodyLength !== undefined;
    this.parts = [];
    this.size = 0;
    this.bodyLength = undefined;

    const header = wasBody || !text ? null : HEADER.exec(text);
    if (header) {
      if (header[1]?.toLowerCase() === 'length' && /^\d+$/.test(header[2] ?? ''))
        this.announcedLength = Number(header[2]);
    } else if (wasBody || text !== '') {
      this.announcedLength = undefined;
      yield { text, withHeader: wasBody };
    } else {
      this.bodyLength = this.announcedLength;
    }
  }
}
