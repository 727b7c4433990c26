import type { IncomingMessage } from 'node:http';
import type { Settings } from '@devtools/platform/config';
import { DevtoolsError, type ErrorCode } from '@devtools/platform/errors';
import { LOG, SETTINGS } from '@devtools/platform/runtime';
import type { Logger } from '@devtools/platform/telemetry';
import { ProtocolError } from '@modelcontextprotocol/server';
import { type ArgumentsHost, Catch, type ExceptionFilter, HttpException, Inject, Injectable } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { advertisedScopes, InsufficientScopeError } from '../access/index.ts';
import { Addresses } from '../core/index.ts';
import { wordFailure } from '../pipeline/index.ts';
import { errorReply } from '../protocol/index.ts';
import { tokenOf } from './reception.ts';

const STATUSES: Record<ErrorCode, number> = {
  invalid_argument: 400,
  unauthenticated: 401,
  permission_denied: 403,
  not_found: 404,
  failed_precondition: 409,
  resource_exhausted: 413,
  cancelled: 499,
  internal: 500,
  unavailable: 503,
  deadline_exceeded: 504,
};

export interface HttpFailure {
  status: number;
  headers: Record<string, string>;
  body: object;
}

/** Words every failure of a route as `{error, error_description}`, the form that OAuth clients read. */
@Catch()
@Injectable()
export class FailureFilter implements ExceptionFilter {
  constructor(
    private readonly addresses: Addresses,
    @Inject(SETTINGS) private readonly settings: Settings,
    @Inject(LOG) private readonly log: Logger,
  ) {}

  catch(error: unknown, host: ArgumentsHost): void {
    const http = host.switchToHttp();
    this.send(error, http.getRequest<FastifyRequest>(), http.getResponse<FastifyReply>());
  }

  send(error: unknown, request: FastifyRequest, reply: FastifyReply): void {
    const { status, headers, body } = this.describe(error, request.raw);
    // A cut connection is the only way left to say that a body is not whole.
    if (reply.raw.headersSent) reply.raw.destroy();
    else void reply.status(status).headers(headers).type('application/json').send(body);
  }

  describe(error: unknown, request: IncomingMessage): HttpFailure {
    if (error instanceof ProtocolError)
      return { status: 400, headers: {}, body: errorReply(null, error.code, error.message) };
    if (error instanceof HttpException) {
      return {
        status: error.getStatus(),
        headers: {},
        body: { error: 'invalid_request', error_description: error.message },
      };
    }
    if (!(error instanceof DevtoolsError)) {
      this.log.error({ err: error }, 'A request failed unexpectedly');
      return this.describe(
        new DevtoolsError('internal', "The request failed unexpectedly; the server's log has the cause."),
        request,
      );
    }

    const failure: HttpFailure = {
      status: STATUSES[error.code],
      headers: {},
      body: { error: error.code, error_description: wordFailure(error) },
    };
    if (error.retryAfterMs !== undefined) {
      if (error.code === 'resource_exhausted') failure.status = 429;
      failure.headers['retry-after'] = String(Math.ceil(error.retryAfterMs / 1000));
    }
    if (error.code === 'unauthenticated' || error instanceof InsufficientScopeError) {
      failure.headers['www-authenticate'] = this.challenge(error, request);
    }
    return failure;
  }

  private challenge(error: DevtoolsError, request: IncomingMessage): string {
    const parameters: Record<string, string> = { realm: 'mcp-devtools' };
    if (tokenOf(request)) {
      parameters.error = error instanceof InsufficientScopeError ? 'insufficient_scope' : 'invalid_token';
      parameters.error_description = error.message;
    }
    if (this.settings.OAUTH_ISSUER) {
      const [asked = ''] = (request.url ?? '').split('?');
      const path = this.addresses.resourcePaths.includes(asked) ? asked : this.addresses.endpointPaths[0];
      parameters.resource_metadata = `${this.addresses.baseUrlFor(request.headers.host)}/.well-known/oauth-protected-resource${path}`;
      parameters.scope = advertisedScopes(this.settings).join(' ');
    }
    const written = Object.entries(parameters).flatMap(([name, value]) =>
      value ? `${name}="${value.replace(/[^ !#-[\]-~]/g, "'")}"` : [],
    );
    return `Bearer ${written.join(', ')}`;
  }
}
