{{- if .Values.networkPolicy.enabled }}
{{- $apps := include "mcp-devtools.apps" . | fromJsonArray }}

{{- /* For each component that runs: its port, and the components that call it. */}}
{{- $doors := dict "gateway" (dict "port" 18080 "callers" (list "test")) }}
{{- range rest $apps }}{{ $_ := set $doors . (dict "port" 50051 "callers" (list "gateway")) }}{{ end }}
{{- if include "mcp-devtools.bundlesPostgresql" . }}
{{- $_ := set $doors "postgresql" (dict "port" 5432 "callers" (include "mcp-devtools.databaseClients" . | fromJsonArray)) }}
{{- end }}
{{- if not .Values.redis.existingSecret }}{{ $_ := set $doors "redis" (dict "port" 6379 "callers" $apps) }}{{ end }}
{{- if .Values.searxng.enabled }}{{ $_ := set $doors "searxng" (dict "port" 8080 "callers" (list "search")) }}{{ end }}
{{- if .Values.docling.enabled }}
{{- $_ := set $doors "docling-api" (dict "port" 5001 "callers" (list "documents")) }}
{{- $_ = set $doors "docling-queue" (dict "port" 6379 "callers" (list "docling-api" "docling-worker")) }}
{{- $_ = set $doors "docling-worker" dict }}
{{- end }}

{{- range $component, $door := $doors }}
{{- $this := dict "root" $ "component" $component }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
{{ include "mcp-devtools.metadata" $this }}
spec:
  podSelector:
    matchLabels: {{ include "mcp-devtools.selector" $this | nindent 6 }}
  policyTypes: [Ingress]
  {{- if $door }}
  ingress:
    - ports: [{ port: {{ $door.port }} }]
      from:
        - podSelector:
            matchLabels: {{ include "mcp-devtools.releaseLabels" $ | nindent 14 }}
            matchExpressions:
              - { key: app.kubernetes.io/component, operator: In, values: {{ toJson $door.callers }} }
        {{- if and (eq $component "docling-queue") $.Values.docling.keda.enabled }}
        - namespaceSelector:
            matchLabels: { kubernetes.io/metadata.name: {{ quote $.Values.docling.keda.namespace }} }
        {{- end }}
    {{- if eq $component "gateway" }}
    - ports: [{ port: 18080 }]
      {{- with $.Values.networkPolicy.gatewayFrom }}
      from: {{ toJson . }}
      {{- end }}
    {{- end }}
    {{- if has $component $apps }}
    - ports: [{ port: 9464 }]
      {{- with $.Values.networkPolicy.monitoringFrom }}
      from: {{ toJson . }}
      {{- end }}
    {{- end }}
  {{- end }}
{{- end }}
{{- end }}
