// What only an operator's own plugins need, so that a start without any does not pay for it.
export { PluginLoader } from './loader.ts';
export { requireParts } from './shape.ts';
