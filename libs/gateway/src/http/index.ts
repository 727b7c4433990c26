export { HttpRoutesModule } from './http-routes.module.ts';
export { type Listener, listen } from './listen.ts';
