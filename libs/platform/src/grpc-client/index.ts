export { GrpcTransport, type GrpcTarget } from './grpc-transport.ts';
