export * from './generated/devtools/testing/v1/probe_pb.ts';
