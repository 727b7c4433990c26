import { defineTask } from '@devtools/platform/worker-task';
import { readManifest } from './read-manifest.ts';

export default defineTask(readManifest);
