export { refuseDeniedDomain } from './denied-domains.ts';
export type { Resolver } from './egress-guard.ts';
export { HttpClient } from './http-client.ts';
export { HttpModule } from './http.module.ts';
export type { Http, HttpRequest } from './request.ts';
export { HttpResponse, type HttpStream, type ResponseHead, statusError } from './response.ts';
export { retryAfterMs } from './retry.ts';
