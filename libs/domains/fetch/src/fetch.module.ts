import { HttpModule } from '@devtools/platform/http';
import { StateModule } from '@devtools/platform/state';
import { Module } from '@nestjs/common';
import { FetchProvider } from './fetch.provider.ts';
import { PageLoader } from './page-loader.ts';
import { SitePolicy } from './site-policy.ts';
import { TextWorkers } from './text-workers.ts';

@Module({
  imports: [HttpModule, StateModule],
  providers: [FetchProvider, PageLoader, SitePolicy, TextWorkers],
  exports: [FetchProvider],
})
export class FetchModule {}
