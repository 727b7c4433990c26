export { Addresses } from './addresses.ts';
export { GatewayModule } from './gateway.module.ts';
