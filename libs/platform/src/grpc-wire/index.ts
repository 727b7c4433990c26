export { contextHeaders, readContextHeaders, requireInternalToken } from './call-metadata.ts';
export { CHANNEL_LIMITS, methodDefinition, serviceDefinition } from './definitions.ts';
export { fromStatus, toStatus } from './statuses.ts';
export { untilEndMarker, withEndMarker } from './end-marker.ts';
