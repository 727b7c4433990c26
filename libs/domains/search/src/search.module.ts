import { HttpModule } from '@devtools/platform/http';
import { StateModule } from '@devtools/platform/state';
import { Module } from '@nestjs/common';
import { Backoffs } from './backoffs.ts';
import { Channels } from './channel.ts';
import { Roster } from './roster.ts';
import { SearchProvider } from './search.provider.ts';

@Module({
  imports: [HttpModule, StateModule],
  providers: [SearchProvider, Roster, Channels, Backoffs],
  exports: [SearchProvider],
})
export class SearchModule {}
