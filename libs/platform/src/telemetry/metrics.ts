import { type Attributes, type Meter, metrics } from '@opentelemetry/api';

// Instruments can be declared at the top of a module: each is made on first use, after telemetry has started.
// Every attribute must come from a small, fixed set; never a caller, a URL or a package name.

type Recorder = (value: number, attributes?: Attributes) => void;

/** Finer at the low end than the MCP conventions ask, since cached calls take under a millisecond. */
const SECONDS = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300];

export function counter(name: string, description: string): Recorder {
  return onFirstUse((meter) => {
    const instrument = meter.createCounter(name, { description });
    return instrument.add.bind(instrument);
  });
}

export function gauge(name: string, description: string): Recorder {
  return onFirstUse((meter) => {
    const instrument = meter.createGauge(name, { description });
    return instrument.record.bind(instrument);
  });
}

/** Read at each scrape. Unlike the others, declare it once telemetry has started, as in a constructor. */
export function observedGauge(name: string, description: string, read: () => number): void {
  metrics
    .getMeter('mcp-devtools')
    .createObservableGauge(name, { description })
    .addCallback((result) => result.observe(read()));
}

export function durationHistogram(name: string, description: string): Recorder {
  return onFirstUse((meter) => {
    const advice = { explicitBucketBoundaries: SECONDS };
    const instrument = meter.createHistogram(name, { description, unit: 's', advice });
    return instrument.record.bind(instrument);
  });
}

/** `start` is a reading of `performance.now()`. */
export function secondsSince(start: number): number {
  return (performance.now() - start) / 1000;
}

function onFirstUse(create: (meter: Meter) => Recorder): Recorder {
  let record: Recorder | undefined;
  return (value, attributes) => (record ??= create(metrics.getMeter('mcp-devtools')))(value, attributes);
}
