import type { Plugin } from '@devtools/plugin-sdk';

export const BUILTIN_PLUGINS: readonly Plugin[] = [];
