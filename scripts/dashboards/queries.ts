// PromQL over the pods of the chosen namespaces. `by` is a list of labels, and `where` further matchers.

export const JOB = 'job="mcp-devtools"';

export function series(metric: string, where?: string): string {
  return `${metric}{${[JOB, 'namespace=~"$namespace"', where].filter(Boolean).join(', ')}}`;
}

export function perSecond(metric: string, by: string, where?: string): string {
  return `sum by (${by}) (rate(${series(metric, where)}[$__rate_interval]))`;
}

/** Zero, and not absent, while nothing matches. */
export function share(metric: string, by: string, where: string): string {
  const all = perSecond(metric, by);
  return `(${perSecond(metric, by, where)} or 0 * ${all}) / (${all} > 0)`;
}

export function percentile(rank: number, histogram: string, by: string, where?: string): string {
  const buckets = perSecond(`${histogram}_bucket`, by ? `le, ${by}` : 'le', where);
  return `histogram_quantile(${rank / 100}, ${buckets})`;
}

/** For a counter that does not exist until its first event. */
export function orZero(query: string): string {
  return `${query} or on () vector(0)`;
}
