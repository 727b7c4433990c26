import { once } from 'node:events';
import { createServer } from 'node:http';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { type Meter, metrics } from '@opentelemetry/api';
import { PrometheusExporter } from '@opentelemetry/exporter-prometheus';
import { MeterProvider } from '@opentelemetry/sdk-metrics';
import { resourceFor } from './resource.ts';

const DELAY_SAMPLING_MS = 50;

export async function startMetrics(name: string, host: string, port: number): Promise<Pick<MeterProvider, 'shutdown'>> {
  const exporter = new PrometheusExporter({ preventServerStart: true, withoutScopeInfo: true });
  const provider = new MeterProvider({ resource: resourceFor(name), readers: [exporter] });
  metrics.setGlobalMeterProvider(provider);
  observeProcess(provider.getMeter('mcp-devtools'));
  // The exporter's own server cannot parse requests when its host is an IPv6 address.
  const server = createServer((request, response) => exporter.getMetricsRequestHandler(request, response));
  await once(server.unref().listen(port, host), 'listening');
  return {
    shutdown() {
      server.close().closeAllConnections();
      return provider.shutdown();
    },
  };
}

function observeProcess(meter: Meter): void {
  meter
    .createObservableGauge('process.memory.usage', { description: 'Resident memory.', unit: 'By' })
    .addCallback((result) => result.observe(process.memoryUsage.rss()));

  meter
    .createObservableCounter('process.cpu.time', { description: 'CPU time used.', unit: 's' })
    .addCallback((result) => {
      const { user, system } = process.cpuUsage();
      result.observe((user + system) / 1e6);
    });

  const delay = monitorEventLoopDelay({ resolution: DELAY_SAMPLING_MS });
  delay.enable();
  meter
    .createObservableGauge('nodejs.eventloop.delay.p99', {
      description: 'Event loop delay since the last scrape.',
      unit: 's',
    })
    .addCallback((result) => {
      result.observe(Math.max(0, delay.percentile(99) / 1e6 - DELAY_SAMPLING_MS) / 1000);
      delay.reset();
    });
}
