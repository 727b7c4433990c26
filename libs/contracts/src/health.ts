export * from './generated/grpc/health/v1/health_pb.ts';
