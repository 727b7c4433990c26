interface TelemetryOptions {
  name: string;
  metricsHost: string;
  metricsPort?: number;
}

/** Loads only the parts of the OpenTelemetry SDK that are configured, and returns what flushes and stops them. */
export async function startTelemetry({
  name,
  metricsHost,
  metricsPort,
}: TelemetryOptions): Promise<() => Promise<void>> {
  const providers: { shutdown(): Promise<void> }[] = [];
  if (exportsTraces(process.env)) {
    const { startTracing } = await import('./tracing-sdk.ts');
    providers.push(startTracing(name));
  }
  if (metricsPort !== undefined) {
    const { startMetrics } = await import('./metrics-sdk.ts');
    providers.push(await startMetrics(name, metricsHost, metricsPort));
  }
  return async () => {
    await Promise.allSettled(providers.map((provider) => provider.shutdown()));
  };
}

function exportsTraces(env: NodeJS.ProcessEnv): boolean {
  if (env.OTEL_SDK_DISABLED?.toLowerCase() === 'true' || env.OTEL_TRACES_EXPORTER === 'none') return false;
  return Boolean(env.OTEL_EXPORTER_OTLP_ENDPOINT || env.OTEL_EXPORTER_OTLP_TRACES_ENDPOINT);
}
