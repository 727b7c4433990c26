{{/* A Redis with no volume. Takes `root`, `component`, the workload's `values` and an eviction `policy`. */}}
{{- define "mcp-devtools.redis" -}}
{{- $env := dict "REDISCLI_AUTH" (include "mcp-devtools.secret" (dict "root" .root "key" "redis-password") | fromJson) -}}
{{ include "mcp-devtools.service" (dict "root" .root "component" .component "portName" "redis" "port" 6379) }}
---
apiVersion: apps/v1
kind: Deployment
{{ include "mcp-devtools.metadata" . }}
spec:
  replicas: 1
  # Two at once would each hold half of the keys.
  strategy: { type: Recreate }
  selector:
    matchLabels: {{ include "mcp-devtools.selector" . | nindent 6 }}
  template:
    {{- include "mcp-devtools.pod" (dict "root" .root "component" .component "values" .values "user" 999) | nindent 4 }}
      containers:
        - {{ include "mcp-devtools.container" (dict "root" .root "name" "redis" "image" .root.Values.redis.image "resources" .values.resources "env" $env) | indent 10 | trim }}
          command: [redis-server, --dir, /tmp, --save, '', --requirepass, $(REDISCLI_AUTH)]
          args: [--maxmemory, {{ quote .values.maxMemory }}, --maxmemory-policy, {{ .policy }}]
          ports:
            - { name: redis, containerPort: 6379 }
          readinessProbe: { tcpSocket: { port: redis }, periodSeconds: 2 }
          livenessProbe: { exec: { command: [redis-cli, ping] }, periodSeconds: 30, timeoutSeconds: 10 }
{{- end }}
