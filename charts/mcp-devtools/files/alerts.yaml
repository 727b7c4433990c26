# templates/monitoring/alerts.yaml fills in the words in capitals and links each alert to its entry in docs/runbook.md.

- alert: McpDevtoolsAppDown
  expr: (EVERY_APP) unless on (component) up{SCOPE} == 1
  for: 5m
  labels: { severity: critical }
  annotations:
    summary: No {{ $labels.component }} pod is answering.

- alert: McpDevtoolsToolFailing
  expr: >-
    sum by (gen_ai_tool_name) (rate(mcp_server_operation_duration_count{SCOPE, code=~"internal|unavailable|deadline_exceeded"}[10m]))
    / (sum by (gen_ai_tool_name) (rate(mcp_server_operation_duration_count{SCOPE}[10m])) > 0.02)
    > 0.2
  for: 10m
  labels: { severity: warning }
  annotations:
    summary: '{{ $value | humanizePercentage }} of calls to {{ $labels.gen_ai_tool_name }} fail through no fault of the caller.'

- alert: McpDevtoolsToolSlow
  expr: >-
    histogram_quantile(0.9, sum by (gen_ai_tool_name, le) (
    rate(mcp_server_operation_duration_bucket{SCOPE, gen_ai_tool_name=~"search_packages|internet_search|fetch_url|memory|shadcn"}[10m])))
    > 10
  for: 15m
  labels: { severity: warning }
  annotations:
    summary: One call in ten to {{ $labels.gen_ai_tool_name }} takes over 10 seconds.

- alert: McpDevtoolsOverloaded
  expr: sum(rate(devtools_refusals_total{SCOPE, reason="overloaded"}[5m])) > 0.1
  for: 5m
  labels: { severity: warning }
  annotations:
    summary: Gateways are refusing calls for lack of room.

- alert: McpDevtoolsEventLoopBlocked
  expr: max by (pod) (avg_over_time(nodejs_eventloop_delay_p99{SCOPE}[5m])) > 0.5
  for: 10m
  labels: { severity: warning }
  annotations:
    summary: '{{ $labels.pod }} is short of CPU.'

- alert: McpDevtoolsRedisUnreachable
  expr: min(devtools_redis_connected{SCOPE}) == 0
  for: 5m
  labels: { severity: warning }
  annotations:
    summary: Redis is unreachable, so caches and rate limits are per pod.

# Sites that callers choose are left out: their failures are not the operator's.
- alert: McpDevtoolsUpstreamFailing
  expr: >-
    sum by (upstream) (rate(devtools_upstream_duration_count{SCOPE, upstream!~"web|robots|document", outcome=~"failed|5xx|429"}[10m]))
    / (sum by (upstream) (rate(devtools_upstream_duration_count{SCOPE, upstream!~"web|robots|document"}[10m])) > 0.02)
    > 0.5
  for: 10m
  labels: { severity: warning }
  annotations:
    summary: '{{ $value | humanizePercentage }} of requests to {{ $labels.upstream }} fail.'

# A pod reports what it last saw, so only pods that have just asked count.
- alert: McpDevtoolsQuotaLow
  expr: >-
    max by (upstream) (devtools_upstream_quota_remaining{SCOPE}
    and on (pod, upstream) rate(devtools_upstream_duration_count{SCOPE}[10m]) > 0)
    < 10
  for: 5m
  labels: { severity: warning }
  annotations:
    summary: '{{ $labels.upstream }} allows only {{ $value }} more requests.'

- alert: McpDevtoolsDoclingFailing
  expr: sum(increase(devtools_documents_fallbacks_total{SCOPE}[30m])) > 3
  for: 5m
  labels: { severity: warning }
  annotations:
    summary: Docling is failing, so hard documents get the built-in engine.
