export * from './generated/devtools/text/v1/text_pb.ts';
