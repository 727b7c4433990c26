export { distPath, VERSION } from './installation.ts';
export { lazy } from './lazy.ts';
export { DRAIN_MS, exitOnSignal, runMain } from './process.ts';
export { LOG, nestOptions, type Runtime, RuntimeModule, SETTINGS, startRuntime } from './runtime.module.ts';
