export { startGrpcServer } from './grpc-server.ts';
export { runService, serveDomain } from './run-service.ts';
