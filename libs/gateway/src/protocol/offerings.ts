import { DevtoolsError } from '@devtools/platform/errors';
import { parseInput, type Prompt, type Resource } from '@devtools/plugin-sdk';
import {
  type CompleteRequestParams,
  type CompleteResult,
  type GetPromptRequestParams,
  type GetPromptResult,
  type InputRequiredResult,
  type ReadResourceResult,
  ResourceNotFoundError,
  type Server,
  type ServerContext,
  UriTemplate,
} from '@modelcontextprotocol/server';
import { Injectable } from '@nestjs/common';
import { Catalog, listedSchema, type Peer, Permissions } from '../catalog/index.ts';
import { type Arrival, Pipeline } from '../pipeline/index.ts';
import { arrivalOf, asProtocolError } from './arrival.ts';
import { RequestStateSigner } from './request-state.ts';

const MOST_COMPLETIONS = 100;

/** Serves the plugins' resources and prompts, under the policy and limits that tools have. */
@Injectable()
export class Offerings {
  constructor(
    private readonly catalog: Catalog,
    private readonly permissions: Permissions,
    private readonly pipeline: Pipeline,
    private readonly signer: RequestStateSigner,
  ) {}

  serve(server: Server, peerOf: (context: ServerContext) => Peer): void {
    const { resources, prompts, completions } = server.getCapabilities();
    function arrival(context: ServerContext): Arrival {
      return arrivalOf(peerOf(context), context);
    }
    if (resources) {
      server.setRequestHandler('resources/list', (_request, context) => ({
        resources: this.listResources(peerOf(context)).filter(({ uri }) => !UriTemplate.isTemplate(uri)),
      }));
      server.setRequestHandler('resources/templates/list', (_request, context) => ({
        resourceTemplates: this.listResources(peerOf(context)).flatMap(({ uri, ...rest }) =>
          UriTemplate.isTemplate(uri) ? { uriTemplate: uri, ...rest } : [],
        ),
      }));
      server.setRequestHandler('resources/read', ({ params }, context) =>
        this.read(params.uri, arrival(context)).catch(asProtocolError),
      );
    }
    if (prompts) {
      server.setRequestHandler('prompts/list', (_request, context) => ({
        prompts: this.allowed(this.catalog.prompts, peerOf(context)).map(describePrompt),
      }));
      server.setRequestHandler('prompts/get', ({ params }, context) =>
        this.render(params, arrival(context)).catch(asProtocolError),
      );
    }
    if (completions) {
      server.setRequestHandler('completion/complete', ({ params }, context) =>
        this.complete(params, arrival(context)).catch(asProtocolError),
      );
    }
  }

  private listResources(peer: Peer): Pick<Resource, 'name' | 'uri' | 'description' | 'mimeType'>[] {
    return this.allowed(this.catalog.resources, peer).map(({ name, uri, description, mimeType }) => ({
      name,
      uri,
      description,
      mimeType,
    }));
  }

  private async read(uri: string, arrival: Arrival): Promise<ReadResourceResult> {
    const found = this.catalog.resourceAt(uri);
    if (!found) throw new ResourceNotFoundError(uri);
    const { resource, variables } = found;
    const operation = { ...arrival, method: 'resources/read', names: [resource.name] };
    const content = await this.pipeline.run(operation, (context) => resource.read(variables, context));
    const body = typeof content === 'string' ? { text: content } : { blob: Buffer.from(content).toString('base64') };
    return { contents: [{ uri, mimeType: resource.mimeType, ...body }] };
  }

  private async render(
    params: GetPromptRequestParams,
    arrival: Arrival,
  ): Promise<GetPromptResult | InputRequiredResult> {
    const prompt = this.catalog.prompts.find(({ name }) => name === params.name);
    if (!prompt) throw new DevtoolsError('not_found', `Unknown prompt: ${params.name}.`);
    const output = await this.pipeline.run({ ...arrival, method: 'prompts/get', names: [prompt.name] }, (context) =>
      prompt.render(parseInput(prompt.input, params.arguments ?? {}), context),
    );
    if (typeof output === 'string') return { messages: [{ role: 'user', content: { type: 'text', text: output } }] };
    return Array.isArray(output) ? { messages: output } : this.signer.seal(output, arrival.peer.caller);
  }

  private async complete({ ref, argument }: CompleteRequestParams, arrival: Arrival): Promise<CompleteResult> {
    const { prompts, resources } = this.catalog;
    const owner =
      ref.type === 'ref/prompt'
        ? prompts.find(({ name }) => name === ref.name)
        : resources.find(({ uri }) => uri === ref.uri);
    if (!owner) throw new DevtoolsError('not_found', 'There is no such prompt or resource to complete.');
    const operation = { ...arrival, method: 'completion/complete', names: [owner.name] };
    const values = await this.pipeline.run(operation, () => owner.complete?.(argument.name, argument.value) ?? []);
    return {
      completion: {
        values: values.slice(0, MOST_COMPLETIONS),
        total: values.length,
        hasMore: values.length > MOST_COMPLETIONS,
      },
    };
  }

  private allowed<Offering extends { name: string }>(offerings: readonly Offering[], { caller }: Peer): Offering[] {
    return offerings.filter(({ name }) => this.permissions.allows(caller, { names: [name] }));
  }
}

function describePrompt(prompt: Prompt): { name: string; description: string; arguments: { name: string }[] } {
  const { properties, required = [] } = listedSchema(prompt);
  return {
    name: prompt.name,
    description: prompt.description,
    arguments: Object.entries(properties).map(([name, { description }]) => ({
      name,
      description,
      required: required.includes(name),
    })),
  };
}
