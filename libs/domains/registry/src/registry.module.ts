import { HttpModule } from '@devtools/platform/http';
import { StateModule } from '@devtools/platform/state';
import { Module } from '@nestjs/common';
import { ManifestParser } from './manifests/manifest-parser.ts';
import { RegistryProvider } from './registry.provider.ts';
import { DocumentParser } from './upstream/document-parser.ts';
import { Upstreams } from './upstream/upstreams.ts';

@Module({
  imports: [HttpModule, StateModule],
  providers: [RegistryProvider, Upstreams, DocumentParser, ManifestParser],
  exports: [RegistryProvider],
})
export class RegistryModule {}
