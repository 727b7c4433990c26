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

/** Entity ids in the order of their blocks, and the weight of each. */
export interface Postings {
  ids: Int32Array;
  weights: Int32Array;
}

export function decodePostings(blocks: readonly PostingBlock[]): Postings {
  const room = blocks.reduce((bytes, { entries }) => bytes + entries.length, 0) >> 1;
  const [ids, weights] = [new Int32Array(room), new Int32Array(room)];
  let count = 0;
  for (const { block, entries } of blocks) {
    let entityId = block * IDS_PER_BLOCK;
    for (let offset = 0; offset < entries.length; count++) {
      let gap = entries[offset++] ?? 0;
      // A gap is at most 4,096, so it takes one byte or two.
      if (gap > 0x7f) gap = (gap & 0x7f) | ((entries[offset++] ?? 0) << 7);
      let byte = entries[offset++] ?? 0;
      let weight = byte & 0x7f;
      for (let shift = 7; byte > 0x7f; shift += 7) {
        byte = entries[offset++] ?? 0;
        weight |= (byte & 0x7f) << shift;
      }
      ids[count] = entityId += gap;
      weights[count] = weight;
    }
  }
  return count === room ? { ids, weights } : { ids: ids.subarray(0, count), weights: weights.subarray(0, count) };
}

/** Adds each change to its entity's weight. An entity whose weight falls to zero leaves the block. */
export function applyChanges(current: PostingBlock, changes: ReadonlyMap<number, number>): Buffer {
  const { ids, weights } = decodePostings([current]);
  const output = Buffer.allocUnsafe(current.entries.length + changes.size * MAX_PAIR_BYTES);
  let length = 0;
  let previousId = current.block * IDS_PER_BLOCK;
  let next = 0;

  function put(entityId: number, weight: number): void {
    if (weight <= 0) return;
    length = writeVarint(output, writeVarint(output, length, entityId - previousId), weight);
    previousId = entityId;
  }

  function keepAllBefore(entityId: number): void {
    for (; next < ids.length && (ids[next] ?? 0) < entityId; next++) put(ids[next] ?? 0, weights[next] ?? 0);
  }

  for (const [entityId, change] of [...changes].sort(([a], [b]) => a - b)) {
    keepAllBefore(entityId);
    put(entityId, change + (ids[next] === entityId ? (weights[next++] ?? 0) : 0));
  }
  keepAllBefore(Infinity);
  return output.subarray(0, length);
}

function writeVarint(output: Buffer, start: number, value: number): number {
  let offset = start;
  let rest = value;
  for (; rest > 0x7f; rest >>>= 7) output[offset++] = (rest & 0x7f) | 0x80;
  output[offset++] = rest;
  return offset;
}
