export * from './generated/devtools/search/v1/search_pb.ts';
