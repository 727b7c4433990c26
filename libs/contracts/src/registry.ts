export * from './generated/devtools/registry/v1/registry_pb.ts';
