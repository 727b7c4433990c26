export * from './generated/devtools/memory/v1/graph_pb.ts';
export * from './generated/devtools/memory/v1/memory_pb.ts';
