import { Module } from '@nestjs/common';
import type { Settings } from '../config/index.ts';
import { SETTINGS } from '../runtime/index.ts';
import { HttpClient } from './http-client.ts';

@Module({
  providers: [
    { provide: HttpClient, inject: [SETTINGS], useFactory: (settings: Settings) => HttpClient.create(settings) },
  ],
  exports: [HttpClient],
})
export class HttpModule {}
