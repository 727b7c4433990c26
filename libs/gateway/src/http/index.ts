export { HttpRoutesModule } from './http-routes.module.ts';
export { listen } from './listen.ts';
