{{/* The variables of an app, by name. An empty one is left out. Takes `root` and `component`. */}}
{{- define "mcp-devtools.appEnv" -}}
{{- $root := .root -}}
{{- $values := .root.Values -}}
HOME: /tmp
DEVTOOLS_DATA_DIR: /tmp/data
DEVTOOLS_CONFIG: /etc/mcp-devtools/{{ .component }}.yaml
DEVTOOLS_INTERNAL_TOKEN: {{ include "mcp-devtools.secret" (dict "root" $root "key" "internal-token") }}
METRICS_PORT: 9464

{{- with $values.redis.existingSecret }}
REDIS_URL: { secretKeyRef: { name: {{ quote . }}, key: {{ quote $values.redis.existingSecretKey }} } }
{{- else }}
REDIS_PASSWORD: {{ include "mcp-devtools.secret" (dict "root" $root "key" "redis-password") }}
REDIS_URL: redis://:$(REDIS_PASSWORD)@{{ include "mcp-devtools.fullname" $root }}-redis:6379
{{- end }}

{{- if has .component (include "mcp-devtools.databaseClients" $root | fromJsonArray) }}
{{- with $values.postgresql.existingSecret }}
DATABASE_URL: { secretKeyRef: { name: {{ quote . }}, key: {{ quote $values.postgresql.existingSecretKey }} } }
{{- else }}
POSTGRES_PASSWORD: {{ include "mcp-devtools.secret" (dict "root" $root "key" "postgresql-password") }}
DATABASE_URL: postgres://devtools:$(POSTGRES_PASSWORD)@{{ include "mcp-devtools.fullname" $root }}-postgresql:5432/devtools
{{- end }}
{{- end }}

{{- with $values.tracing.endpoint }}
OTEL_EXPORTER_OTLP_ENDPOINT: {{ quote . }}
OTEL_TRACES_SAMPLER: parentbased_traceidratio
OTEL_TRACES_SAMPLER_ARG: {{ $values.tracing.sampleRatio }}
POD_NAME: { fieldRef: { fieldPath: metadata.name } }
OTEL_RESOURCE_ATTRIBUTES: k8s.namespace.name={{ $root.Release.Namespace }},k8s.pod.name=$(POD_NAME)
{{- end }}

{{- if eq .component "gateway" }}
{{ include "mcp-devtools.gatewayEnv" $root }}
{{- else }}
GRPC_ADDR: 0.0.0.0:50051
{{- end }}

{{- if and (eq .component "search") $values.searxng.enabled }}
SEARXNG_BASE_URL: http://{{ include "mcp-devtools.host" (dict "root" $root "component" "searxng") }}:8080
{{- end }}

{{- if and (eq .component "documents") $values.docling.enabled }}
DOCLING_SERVE_URL: http://{{ include "mcp-devtools.host" (dict "root" $root "component" "docling-api") }}:5001
DOCLING_SERVE_API_KEY: {{ include "mcp-devtools.secret" (dict "root" $root "key" "docling-api-key") }}
{{- if $values.docling.keda.enabled }}
{{- /* The first document waits for a GPU node, its image and its models. */}}
DOCLING_TIMEOUT: 20m
{{- end }}
{{- end }}
{{- end }}

{{- define "mcp-devtools.gatewayEnv" -}}
{{- $name := printf "%s-gateway" (include "mcp-devtools.fullname" .) -}}
{{- $inNamespace := printf "%s.%s" $name .Release.Namespace -}}
{{- $hosts := list $name $inNamespace (printf "%s.svc" $inNamespace) (printf "%s.svc.cluster.local" $inNamespace) -}}
{{- range list .Values.ingress .Values.httpRoute }}{{ if .enabled }}{{ $hosts = append $hosts .host }}{{ end }}{{ end -}}
MCP_TRANSPORT: http
MCP_SERVER_HOST: 0.0.0.0
MCP_BASE_URL: {{ include "mcp-devtools.baseUrl" . | quote }}
MCP_ALLOWED_HOSTS: {{ concat $hosts .Values.gateway.allowedHosts | join "," | quote }}
MCP_ENDPOINT_PATH: {{ quote .Values.gateway.endpointPath }}
MCP_TOOLSETS: {{ join "," .Values.gateway.toolsets | quote }}
MCP_PLUGINS: {{ empty .Values.plugins | ternary "" "/etc/mcp-devtools-plugins" | quote }}
DISABLED_TOOLS: {{ join "," .Values.gateway.disabledTools | quote }}
MAX_CALLS_IN_FLIGHT: {{ toJson .Values.limits.maxCallsInFlight }}
TOOL_TIMEOUT: {{ quote .Values.limits.toolTimeout }}
MCP_SESSION_TIMEOUT: {{ quote .Values.limits.sessionTimeout }}
AUDIT_LOG: {{ .Values.audit.enabled }}
AUDIT_ARGUMENTS: {{ .Values.audit.arguments }}

{{- range include "mcp-devtools.services" . | fromJsonArray }}
DEVTOOLS_{{ upper . }}_ADDR: {{ include "mcp-devtools.fullname" $ }}-{{ . }}:50051
{{- end }}

{{- if .Values.auth.sharedToken.enabled }}
DEVTOOLS_AUTH_TOKEN: { secretKeyRef: { name: {{ include "mcp-devtools.tokenSecretName" . }}, key: token } }
{{- end }}

{{- if .Values.auth.oidc.issuer }}
{{- with .Values.auth.oidc }}
OAUTH_ISSUER: {{ quote .issuer }}
OAUTH_AUDIENCE: {{ join "," .audiences | quote }}
OAUTH_JWKS_URL: {{ quote .jwksUrl }}
OAUTH_SUBJECT_CLAIM: {{ quote .subjectClaim }}
OAUTH_GROUPS_CLAIM: {{ quote .groupsClaim }}
OAUTH_REQUIRED_GROUP: {{ quote .requiredGroup }}
OAUTH_SCOPES: {{ join "," .scopes | quote }}
OAUTH_CLIENT_ID: {{ quote .clientId }}
{{- end }}
{{- end }}
{{- end }}

{{- define "mcp-devtools.tokenSecretName" -}}
{{ .Values.auth.sharedToken.existingSecret | default (include "mcp-devtools.secretName" .) }}
{{- end }}
