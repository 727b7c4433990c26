export * from './generated/devtools/fetch/v1/fetch_pb.ts';
