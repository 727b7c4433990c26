export { PluginHost } from './plugin-host.ts';
