/**
 * A term's postings are stored in blocks, each covering a range of entity ids, as pairs of varints: the gap from the
 * previous id, and the weight. A write rewrites one small block per term, and a search can afford to read every
 * posting of even the commonest word, so ranking is exact.
 */

const IDS_PER_BLOCK = 4096;
const MAX_PAIR_BYTES = 7;

export interface PostingBlock {
  block: number;
  entries: Uint8Array;
}

/** Ids start at 1. */
export function blockOf(entityId: number): number {
  return Math.floor((entityId - 1) / IDS_PER_BLOCK);
}

export function forEachPosting(
  { block, entries }: PostingBlock,
  visit: (entityId: number, weight: number) => void,
): void {
  let entityId = block * IDS_PER_BLOCK;
  let isGap = true;
  let value = 0;
  let shift = 0;
  for (let index = 0; index < entries.length; index++) {
    const byte = entries[index] ?? 0;
    value |= (byte & 0x7f) << shift;
    shift += 7;
    if (byte > 0x7f) continue;
    if (isGap) entityId += value;
    else visit(entityId, value);
    isGap = !isGap;
    value = shift = 0;
  }
}

/** Adds each change to its entity's weight. An entity whose weight falls to zero leaves the block. */
export function applyChanges(current: PostingBlock, changes: ReadonlyMap<number, number>): Buffer {
  const output = Buffer.allocUnsafe(current.entries.length + changes.size * MAX_PAIR_BYTES);
  const pending = [...changes].sort(([a], [b]) => b - a);
  let length = 0;
  let previousId = current.block * IDS_PER_BLOCK;

  function put(entityId: number, weight: number): void {
    if (weight <= 0) return;
    length = writeVarint(output, writeVarint(output, length, entityId - previousId), weight);
    previousId = entityId;
  }

  function putChangesBefore(entityId: number): void {
    for (let next = pending.at(-1); next && next[0] < entityId; next = pending.at(-1)) {
      put(next[0], next[1]);
      pending.pop();
    }
  }

  forEachPosting(current, (entityId, weight) => {
    putChangesBefore(entityId);
    const change = pending.at(-1)?.[0] === entityId ? pending.pop()?.[1] : 0;
    put(entityId, weight + (change ?? 0));
  });
  putChangesBefore(Infinity);
  return output.subarray(0, length);
}

function writeVarint(output: Buffer, start: number, value: number): number {
  let offset = start;
  let rest = value;
  for (; rest > 0x7f; rest >>>= 7) output[offset++] = (rest & 0x7f) | 0x80;
  output[offset++] = rest;
  return offset;
}
