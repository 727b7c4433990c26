export * from './generated/devtools/common/v1/common_pb.ts';
