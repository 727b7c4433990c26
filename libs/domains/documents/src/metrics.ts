import { counter, durationHistogram, gauge } from '@devtools/platform/telemetry';

export const recordConversion = durationHistogram(
  'devtools.documents.conversion.duration',
  'Conversions, with their wait for a worker',
);
export const countPages = counter('devtools.documents.pages', 'Pages converted');
export const countResult = counter('devtools.documents.results', 'Results served, from the cache or from a conversion');
export const countFallback = counter('devtools.documents.fallbacks', 'Conversions that fell back from Docling');
export const countWorkerExit = counter('devtools.documents.worker.exits', 'Child processes that ended during a task');
export const recordJobs = gauge('devtools.documents.jobs', 'Conversions and downloads that are running or waiting');
export const recordStored = gauge('devtools.documents.stored', 'Bytes of files and results in storage');
