export { type ImportReport, type MemoryTarget, MemoryTransfers, type NamespaceFacts } from './memory-transfers.ts';
