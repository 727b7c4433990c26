import type {
  CheckDependenciesRequest,
  GetComponentRequest,
  ListComponentsRequest,
  ListImageTagsRequest,
  ListModelsRequest,
  RegistryService,
  SearchPackagesRequest,
} from '@devtools/contracts/registry';
import type { CallContext } from '@devtools/platform/call';
import type { Implementation } from '@devtools/platform/rpc';
import { Injectable } from '@nestjs/common';
import { listModels, PUBLIC_CATALOGUE } from './bedrock/catalogue.ts';
import { diagnose } from './diagnose.ts';
import { listImageTags } from './lookup/image-tags.ts';
import { checkCount, ecosystemNamed, questionsOf } from './lookup/questions.ts';
import { mostUrgentFirst, reportOn } from './lookup/report-on.ts';
import { ManifestParser } from './manifests/manifest-parser.ts';
import { getComponent, listComponents, PUBLIC_SITE } from './shadcn/components.ts';
import type { Endpoint } from './upstream/endpoint.ts';
import { Upstreams } from './upstream/upstreams.ts';

type Service = Implementation<typeof RegistryService>;
type Answer<Method extends keyof Service> = Promise<Awaited<ReturnType<Service[Method]>>>;

@Injectable()
export class RegistryProvider implements Service {
  constructor(
    private readonly upstreams: Upstreams,
    private readonly manifests: ManifestParser,
  ) {}

  async searchPackages(request: SearchPackagesRequest, context: CallContext): Answer<'searchPackages'> {
    return { packages: await reportOn(questionsOf(request), this.upstreams, context) };
  }

  async checkDependencies(
    { fileName, content, npmrc }: CheckDependenciesRequest,
    context: CallContext,
  ): Answer<'checkDependencies'> {
    const dependencies = await this.manifests.parse({ fileName, content, npmrc }, context.signal);
    checkCount(dependencies.length);
    const questions = dependencies.map((dependency) => ({
      dependency,
      ecosystem: ecosystemNamed(dependency.ecosystem),
      includeDetails: false,
    }));
    return { packages: mostUrgentFirst(await reportOn(questions, this.upstreams, context)) };
  }

  listImageTags(request: ListImageTagsRequest, { signal }: CallContext): Answer<'listImageTags'> {
    return listImageTags(request, { upstreams: this.upstreams, signal });
  }

  listModels(request: ListModelsRequest, { signal }: CallContext): Answer<'listModels'> {
    const { MODELS_CATALOG_URL: url = PUBLIC_CATALOGUE } = this.upstreams.config.settings;
    return listModels(this.upstreams.openConfigured('models', url, signal), url, request);
  }

  async listComponents(request: ListComponentsRequest, context: CallContext): Answer<'listComponents'> {
    const site = this.shadcnSite(context);
    return { components: await listComponents(site, request), stale: site.servedStale };
  }

  getComponent(request: GetComponentRequest, context: CallContext): Answer<'getComponent'> {
    return getComponent(this.shadcnSite(context), request);
  }

  async diagnose(): Answer<'diagnose'> {
    return { checks: await diagnose(this.upstreams) };
  }

  private shadcnSite({ signal }: CallContext): Endpoint {
    return this.upstreams.openConfigured(
      'shadcn',
      this.upstreams.config.settings.SHADCN_BASE_URL ?? PUBLIC_SITE,
      signal,
    );
  }
}
