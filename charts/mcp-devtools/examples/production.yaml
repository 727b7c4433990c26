# An organisation's endpoint: OIDC, external databases, autoscaling and monitoring.
# The Secrets named here must exist first.
httpRoute:
  enabled: true
  host: mcp.example.com
  parentRefs: [{ name: public, namespace: gateway-system }]

auth:
  sharedToken: { enabled: false }
  oidc:
    issuer: https://login.example.com
    requiredGroup: engineering

config:
  auth:
    admin_groups: [platform]
    api_keys:
      # From `mcp-devtools key create ci`. No key has this digest.
      - { name: ci, sha256: '0000000000000000000000000000000000000000000000000000000000000000', expires: '2028-01-01' }
  policy:
    - { groups: [contractors], deny: [fetch_url, 'memory:delete_*'] }
  rate_limit: { per_minute: 600 }

postgresql: { existingSecret: devtools-postgresql }
redis: { existingSecret: devtools-redis }

appDefaults:
  autoscaling: { enabled: true }
  resources:
    requests: { cpu: 250m, memory: 256Mi }

registry:
  resources:
    requests: { memory: 512Mi }
  env:
    GITHUB_TOKEN: { secretKeyRef: { name: devtools-upstreams, key: github-token } }
search:
  env:
    BRAVE_API_KEY: { secretKeyRef: { name: devtools-upstreams, key: brave-api-key } }
documents:
  resources:
    requests: { cpu: '1', memory: 2Gi }

networkPolicy:
  monitoringFrom:
    - namespaceSelector: { matchLabels: { kubernetes.io/metadata.name: monitoring } }

tracing:
  endpoint: http://otel-collector.monitoring.svc:4318
  sampleRatio: 0.1

monitoring:
  serviceMonitor: { enabled: true, labels: { release: kube-prometheus-stack } }
  alerts: { enabled: true, labels: { release: kube-prometheus-stack }, alertLabels: { team: platform } }
  dashboards: { enabled: true }
