import type { Plugin } from '@devtools/plugin-sdk';
import { maxkb } from './maxkb/index.ts';
import { weather } from './weather/index.ts';
import { workflow } from './workflow/index.ts';

export const BUILTIN_PLUGINS: readonly Plugin[] = [workflow, maxkb, weather];
