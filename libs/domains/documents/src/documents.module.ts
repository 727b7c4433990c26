import { join } from 'node:path';
import type { Settings } from '@devtools/platform/config';
import { HttpModule } from '@devtools/platform/http';
import { LOG, SETTINGS } from '@devtools/platform/runtime';
import { Leases, REDIS, type Redis, StateModule } from '@devtools/platform/state';
import type { Logger } from '@devtools/platform/telemetry';
import { Module } from '@nestjs/common';
import { BuiltinEngine } from './builtin/builtin-engine.ts';
import { Converter } from './converter.ts';
import { Diagnosis } from './diagnosis.ts';
import { DoclingClient } from './docling/docling-client.ts';
import { DoclingEngine } from './docling/docling-engine.ts';
import { DocumentsProvider } from './documents.provider.ts';
import { Jobs } from './jobs/jobs.ts';
import { OPERATOR_HTTP, operatorHttp } from './operator-http.ts';
import { Results } from './results.ts';
import { Sources } from './sources.ts';
import { FileStore } from './storage/file-store.ts';
import { PostgresStore } from './storage/postgres-store.ts';
import { Storage } from './storage/storage.ts';
import { DiagramDescriber } from './vision/diagram-describer.ts';
import { VisionClient } from './vision/vision-client.ts';

async function openStorage(settings: Settings, log: Logger): Promise<Storage> {
  const { DATABASE_URL, DEVTOOLS_DATA_DIR, DOCLING_CACHE_DIR = join(DEVTOOLS_DATA_DIR, 'documents') } = settings;
  const store = DATABASE_URL ? await new PostgresStore(DATABASE_URL).prepare() : new FileStore(DOCLING_CACHE_DIR);
  return new Storage(store, settings, log);
}

@Module({
  imports: [HttpModule, StateModule],
  providers: [
    { provide: Storage, inject: [SETTINGS, LOG], useFactory: openStorage },
    { provide: Jobs, inject: [SETTINGS], useFactory: (settings: Settings) => new Jobs(settings.DOCUMENT_QUEUE_SIZE) },
    { provide: Leases, inject: [REDIS], useFactory: (redis?: Redis) => new Leases(redis) },
    { provide: OPERATOR_HTTP, inject: [SETTINGS], useFactory: operatorHttp },
    BuiltinEngine,
    Converter,
    Diagnosis,
    DiagramDescriber,
    DoclingClient,
    DoclingEngine,
    DocumentsProvider,
    Results,
    Sources,
    VisionClient,
  ],
  exports: [DocumentsProvider],
})
export class DocumentsModule {}
