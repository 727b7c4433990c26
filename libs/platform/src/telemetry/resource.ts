import { detectResources, envDetector, type Resource, resourceFromAttributes } from '@opentelemetry/resources';

/** `OTEL_SERVICE_NAME` and `OTEL_RESOURCE_ATTRIBUTES` win over the process's own name. */
export function resourceFor(name: string): Resource {
  const own = resourceFromAttributes({ 'service.name': `mcp-devtools-${name}` });
  return own.merge(detectResources({ detectors: [envDetector] }));
}
