# The gateway and the five services, with their databases, traces, metrics and dashboards. See docs/kubernetes.md.
# MCP: http://127.0.0.1:18080/mcp    Grafana: http://127.0.0.1:3000
name: mcp-devtools

x-environment: &environment
  DEVTOOLS_INTERNAL_TOKEN: ${DEVTOOLS_INTERNAL_TOKEN:?run deploy/compose/up.sh, which makes the secrets}
  GRPC_ADDR: 0.0.0.0:50051
  METRICS_PORT: 9464
  OTEL_EXPORTER_OTLP_ENDPOINT: http://otel-collector:4318
  REDIS_URL: redis://redis:6379

x-app: &app
  image: mcp-devtools:local
  pull_policy: never
  init: true
  restart: unless-stopped
  stop_grace_period: 60s
  cap_drop: [ALL]
  env_file: [{ path: settings.env, required: false }]
  environment: *environment
  depends_on: [redis]

x-app-with-database: &app-with-database
  <<: *app
  environment:
    <<: *environment
    DATABASE_URL: postgres://devtools:${POSTGRES_PASSWORD:?}@postgresql/devtools
  depends_on:
    redis: { condition: service_started }
    postgresql: { condition: service_healthy }

services:
  gateway:
    <<: *app
    ports: ['127.0.0.1:18080:18080']
    healthcheck:
      test: [CMD, node, --eval, "fetch('http://127.0.0.1:18080/readyz').then(({ ok }) => process.exit(ok ? 0 : 1))"]
      interval: 10s
      start_period: 60s
    environment:
      <<: *environment
      MCP_BASE_URL: http://127.0.0.1:18080
      DEVTOOLS_AUTH_TOKEN: ${DEVTOOLS_AUTH_TOKEN:?}
      DEVTOOLS_REGISTRY_ADDR: registry:50051
      DEVTOOLS_SEARCH_ADDR: search:50051
      DEVTOOLS_FETCH_ADDR: fetch:50051
      DEVTOOLS_MEMORY_ADDR: memory:50051
      DEVTOOLS_DOCUMENTS_ADDR: documents:50051
  registry: { <<: *app, command: [node, dist/registry/main.js] }
  search: { <<: *app, command: [node, dist/search/main.js] }
  fetch: { <<: *app, command: [node, dist/fetch/main.js] }
  memory: { <<: *app-with-database, command: [node, dist/memory/main.js] }
  documents: { <<: *app-with-database, command: [node, dist/documents/main.js] }

  postgresql:
    image: docker.io/library/postgres:18-trixie
    restart: unless-stopped
    environment: { POSTGRES_USER: devtools, POSTGRES_PASSWORD: '${POSTGRES_PASSWORD:?}' }
    volumes: ['postgresql:/var/lib/postgresql']
    healthcheck: { test: [CMD, pg_isready, --host=127.0.0.1, --username=devtools], interval: 2s, retries: 30 }
  redis:
    image: docker.io/library/redis:8-alpine
    restart: unless-stopped
    command: [redis-server, --maxmemory, 256mb, --maxmemory-policy, volatile-lru]

  otel-collector:
    image: docker.io/otel/opentelemetry-collector:0.140.0
    restart: unless-stopped
    volumes: ['./otel-collector.yaml:/etc/otelcol/config.yaml:ro']
  tempo:
    image: docker.io/grafana/tempo:2.9.0
    restart: unless-stopped
    command: [-config.file=/etc/tempo.yaml]
    volumes: ['./tempo.yaml:/etc/tempo.yaml:ro']
  prometheus:
    image: docker.io/prom/prometheus:v3.5.0
    restart: unless-stopped
    volumes: ['./prometheus.yaml:/etc/prometheus/prometheus.yml:ro']
  grafana:
    image: docker.io/grafana/grafana:12.3.0
    restart: unless-stopped
    ports: ['127.0.0.1:3000:3000']
    environment:
      GF_AUTH_ANONYMOUS_ENABLED: 'true'
      GF_AUTH_ANONYMOUS_ORG_ROLE: Editor
      GF_AUTH_DISABLE_LOGIN_FORM: 'true'
      GF_AUTH_BASIC_ENABLED: 'false'
    volumes:
      - ./grafana-datasources.yaml:/etc/grafana/provisioning/datasources/mcp-devtools.yaml:ro
      - ./grafana-dashboards.yaml:/etc/grafana/provisioning/dashboards/mcp-devtools.yaml:ro
      - ../../charts/mcp-devtools/dashboards:/dashboards:ro

volumes:
  postgresql:
