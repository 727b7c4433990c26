# values.schema.json and README.md are generated from this file and its comments by `npm run generate`.

global:
  # A registry, with an optional path, that replaces the registry of every image.
  imageRegistry: ''

# The image of the gateway and all services.
image:
  registry: ''
  repository: mcp-devtools
  # The chart's `appVersion` unless set.
  tag: ''
  # Pins the image, whatever the tag.
  digest: ''
  pullPolicy: IfNotPresent

# For every pod, as `[{name: SECRET}]`.
imagePullSecrets: []

# Replaces the prefix of every resource's name.
fullnameOverride: ''

# The public address. Unset, it follows from `ingress` or `httpRoute`.
baseUrl: ''

auth:
  sharedToken:
    # One token, whose holders are all the same caller. Turn it off once keys or OIDC are set.
    enabled: true
    # A Secret with a `token` key, in place of the generated token.
    existingSecret: ''
  oidc:
    # Turns on OIDC. It must equal the `iss` claim of the tokens.
    issuer: ''
    # Accepted `aud` claims, besides the endpoint's own URL.
    audiences: []
    # Found by discovery unless set.
    jwksUrl: ''
    # The claim that identifies a person for good; `oid` on Entra.
    subjectClaim: sub
    groupsClaim: groups
    # Refuses tokens without this group.
    requiredGroup: ''
    # Scopes that every token must carry.
    scopes: []
    # The public client with which the console signs in.
    clientId: ''

# config.yaml: `auth` (API keys, admin groups, aliases), `policy` and `rate_limit`, which apply without a restart, and
# `settings`, `registries`, `enabled_tools`, `tool_config` and `plugins`, which roll the pods that read them.
# It becomes a ConfigMap, so write a secret as `${NAME}`, and set that variable in the app's `env`.
config: {}

# Plugins, as file name and source, such as `greeter.ts`. Other files, such as a workflow catalogue, may sit beside them.
plugins: {}

limits:
  # Calls that one gateway runs at once.
  maxCallsInFlight: 1024
  # The deadline of a call to a tool that sets none of its own.
  toolTimeout: 55s
  # Closes idle SSE and WebSocket connections.
  sessionTimeout: 30m

audit:
  # One log line per call.
  enabled: true
  # Adds the arguments to that line.
  arguments: false

secrets:
  # A Secret of your own with every key of the generated one. The chart then needs no Job and no Role.
  existingSecret: ''

proxy:
  # The proxy of every pod's outbound HTTP and HTTPS requests.
  url: ''
  # A Secret with a `url` key, for an address that holds a password.
  existingSecret: ''
  # Hosts that are reached directly, besides loopback and the cluster's Services.
  noProxy: []

caBundle:
  # An existing ConfigMap with certificate authorities that every pod trusts.
  configMap: ''
  key: ca.crt

# For every pod. Each workload below can set the same keys: maps merge, lists replace.
podDefaults:
  podLabels: {}
  podAnnotations: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}
  priorityClassName: ''
  # Merged over the chart's own, which meets Pod Security `restricted`.
  podSecurityContext: {}

# For the gateway and the five services. Each of them can set the same keys: maps merge, lists replace.
appDefaults:
  replicas: 1
  resources:
    requests: { cpu: 50m, memory: 128Mi }
    limits: { memory: 512Mi }
  # Variables by name. A value is text, or a source such as `{secretKeyRef: {name: brave, key: key}}`.
  env: {}
  envFrom: []
  volumes: []
  volumeMounts: []
  # The size of /tmp, the one writable folder.
  scratchSize: 1Gi
  # How long a stopping pod keeps taking calls. A gateway needs 15 s, plus the cluster's DNS cache time, to find its successor.
  shutdownDelaySeconds: 50
  # The disruption budget.
  maxUnavailable: 1
  autoscaling:
    # A HorizontalPodAutoscaler, in place of `replicas`.
    enabled: false
    minReplicas: 2
    maxReplicas: 6
    # CPU per pod at which to add one. Each app does its main work on one thread.
    targetCpu: 600m

gateway:
  replicas: 2
  # Long enough for load balancers to drop the pod.
  shutdownDelaySeconds: 10
  # The toolsets to list, or `all`.
  toolsets: [core]
  # Tools, or actions as `tool:action`, that are neither listed nor callable.
  disabledTools: []
  # Serves Streamable HTTP here in place of `/mcp` and `/http`.
  endpointPath: ''
  # Host names that clients may use, besides the base URL's and the Service's.
  allowedHosts: []
  service:
    type: ClusterIP
    port: 80
    # Chosen by the cluster unless set.
    nodePort: 0
    annotations: {}

registry:
  # `search_packages`, `check_dependencies` and `shadcn`.
  enabled: true
  resources:
    requests: { memory: 256Mi }
    limits: { memory: 3584Mi }

search:
  # `internet_search`.
  enabled: true

fetch:
  # `fetch_url`.
  enabled: true
  resources:
    requests: { cpu: 100m, memory: 256Mi }
    limits: { memory: 4Gi }

memory:
  # `memory`.
  enabled: true
  resources:
    requests: { memory: 256Mi }
    limits: { memory: 768Mi }

documents:
  # `process_document`, `create_upload` and the `files` toolset.
  enabled: true
  resources:
    requests: { cpu: 100m, memory: 512Mi }
    limits: { memory: 6Gi }
  scratchSize: 4Gi

ingress:
  enabled: false
  className: ''
  host: ''
  # Whether clients use HTTPS, wherever it ends.
  tls: true
  # The certificate, unless the controller or a load balancer has its own.
  tlsSecret: ''
  # Merged over the chart's own, which suit NGINX controllers to streams and uploads.
  annotations: {}

httpRoute:
  enabled: false
  # The Gateways to attach to.
  parentRefs: []
  host: ''
  # Whether clients use HTTPS.
  tls: true
  annotations: {}

# How long the Ingress or HTTPRoute lets a stream last.
streamTimeoutSeconds: 3600

networkPolicy:
  # Lets each pod be reached only by those that call it.
  enabled: true
  # Peers that may reach the gateway; anyone if empty.
  gatewayFrom: []
  # Peers that may read metrics; anyone if empty.
  monitoringFrom: []
  egress:
    # Limits outbound traffic to DNS, this release, public addresses, and what the values name: the proxy, the collector, the issuer and external databases.
    restricted: false
    # Further egress rules, as for a private package registry, issuer or collector on port 80 or 443.
    extra: []

postgresql:
  # A Secret with the URL of an external database, in place of the bundled one.
  existingSecret: ''
  # CloudNativePG's name for it.
  existingSecretKey: uri
  # The external database's port, for restricted egress.
  externalPort: 5432
  image:
    registry: docker.io
    repository: library/postgres
    tag: 18-trixie
  storage:
    size: 20Gi
    className: ''
  resources:
    requests: { cpu: 100m, memory: 256Mi }
    limits: { memory: 1Gi }

redis:
  # A Secret with the URL of an external Redis, in place of the bundled one.
  existingSecret: ''
  existingSecretKey: url
  # The external Redis's port, for restricted egress.
  externalPort: 6379
  image:
    registry: docker.io
    repository: library/redis
    tag: 8-alpine
  # Beyond this, cache entries are evicted. Keep it below the memory limit.
  maxMemory: 256mb
  resources:
    requests: { cpu: 25m, memory: 64Mi }
    limits: { memory: 384Mi }

searxng:
  # A SearXNG for the search service, for organisations with no Brave key.
  enabled: false
  image:
    registry: docker.io
    repository: searxng/searxng
    tag: 2026.11.21-c6ee3e9fd
  replicas: 1
  # Merged into its settings.yml.
  settings: {}
  resources:
    requests: { cpu: 50m, memory: 192Mi }
    limits: { memory: 512Mi }

docling:
  # docling-serve for the documents service: its API, its queue and its workers.
  enabled: false
  # Of the API, and of workers without a GPU.
  image:
    registry: quay.io
    repository: docling-project/docling-serve-cpu
    tag: v1.31.0
  # Variables of the API and the workers, as `appDefaults.env`.
  env:
    # One set of loaded models for each profile.
    DOCLING_SERVE_OPTIONS_CACHE_SIZE: 5
    DOCLING_SERVE_MAX_DOCUMENT_TIMEOUT: 3600
  api:
    replicas: 1
    resources:
      requests: { cpu: 100m, memory: 1Gi }
      limits: { memory: 4Gi }
  queue:
    # Queued files are held here, and never evicted.
    maxMemory: 1536mb
    resources:
      requests: { cpu: 25m, memory: 128Mi }
      limits: { memory: 2Gi }
  worker:
    replicas: 1
    resources:
      requests: { cpu: '2', memory: 6Gi }
      limits: { memory: 16Gi }
    # How long a stopping worker may take to finish its document.
    terminationGracePeriodSeconds: 900
  gpu:
    # Runs the workers on GPUs. Off, they use the CPU image on ordinary nodes.
    enabled: true
    image:
      registry: quay.io
      repository: docling-project/docling-serve-cu128
      tag: v1.31.0
    # Each worker gets one of these.
    resourceName: nvidia.com/gpu
    # In place of the worker's own. The GPU request alone already keeps it on nodes that have one.
    nodeSelector: {}
    tolerations:
      - { key: nvidia.com/gpu, operator: Exists, effect: NoSchedule }
    # `nvidia` where that is not the nodes' default runtime.
    runtimeClassName: ''
    # Pages per batch of the layout and OCR models.
    batchSize: 32
  models:
    # Added to the volume, beside the image's own models, when a worker finds them missing. Empty for a volume filled beforehand.
    download: [smoldocling]
    # A volume of your own. With neither this nor `persistence`, each worker fills a temporary one.
    existingClaim: ''
    size: 20Gi
    persistence:
      # One volume for all workers, so that they download once.
      enabled: false
      className: ''
      accessMode: ReadWriteMany
  keda:
    # Scales the workers on the length of the queue, in place of `worker.replicas`. Needs KEDA.
    enabled: false
    minReplicas: 0
    maxReplicas: 4
    # Waiting documents per worker.
    queueLength: 2
    # How long the queue must stay empty before the last worker stops.
    cooldownSeconds: 900
    # Where KEDA runs, so that it may read the queue.
    namespace: keda

tracing:
  # An OTLP/HTTP collector, such as `http://otel-collector.monitoring.svc:4318`.
  endpoint: ''
  # The share of new traces that are kept.
  sampleRatio: 1

monitoring:
  serviceMonitor:
    # Needs the Prometheus Operator.
    enabled: false
    # Those that your Prometheus selects, such as `release: kube-prometheus-stack`.
    labels: {}
    interval: 30s
  alerts:
    # A PrometheusRule.
    enabled: false
    # Those that your Prometheus selects.
    labels: {}
    # Added to each alert, for routing.
    alertLabels: {}
    # Names of alerts to leave out.
    disabled: []
    # Where docs/runbook.md is published. Released charts point at their own version.
    runbookUrl: docs/runbook.md
  dashboards:
    # ConfigMaps for Grafana's sidecar.
    enabled: false
    labels:
      grafana_dashboard: '1'
    annotations: {}

tests:
  # A Secret whose `token` key `helm test` signs in with when the shared token is off.
  existingSecret: ''

# Further manifests, rendered as templates.
extraObjects: []
