{{- if .Values.searxng.enabled }}
{{- $this := dict "root" . "component" "searxng" }}
{{- $values := .Values.searxng }}
{{- /* Its limiter would take the search service for a bot. */}}
{{- $defaults := dict "use_default_settings" true "search" (dict "formats" (list "html" "json")) "server" (dict "limiter" false) }}
{{- $settings := mergeOverwrite $defaults $values.settings | toYaml }}
{{- $env := dict "SEARXNG_SECRET" (include "mcp-devtools.secret" (dict "root" . "key" "searxng-secret") | fromJson) }}
{{- $volumes := list (dict "name" "settings" "configMap" (dict "name" (include "mcp-devtools.name" $this))) (dict "name" "cache" "emptyDir" dict) }}
{{- $mounts := list (dict "name" "settings" "mountPath" "/etc/searxng") (dict "name" "cache" "mountPath" "/var/cache/searxng") }}
{{ include "mcp-devtools.service" (dict "root" . "component" "searxng" "portName" "http" "port" 8080) }}
---
apiVersion: v1
kind: ConfigMap
{{ include "mcp-devtools.metadata" $this }}
data:
  settings.yml: | {{- $settings | nindent 4 }}
---
apiVersion: apps/v1
kind: Deployment
{{ include "mcp-devtools.metadata" $this }}
spec:
  replicas: {{ $values.replicas }}
  selector:
    matchLabels: {{ include "mcp-devtools.selector" $this | nindent 6 }}
  template:
    {{- include "mcp-devtools.pod" (dict "root" . "component" "searxng" "values" $values "user" 977 "volumes" $volumes "annotations" (dict "checksum/settings" (sha256sum $settings))) | nindent 4 }}
      containers:
        - {{ include "mcp-devtools.container" (dict "root" . "name" "searxng" "image" $values.image "resources" $values.resources "env" $env "mounts" $mounts) | indent 10 | trim }}
          ports:
            - { name: http, containerPort: 8080 }
          startupProbe: { httpGet: { path: /healthz, port: http }, periodSeconds: 2, failureThreshold: 60 }
          readinessProbe: { httpGet: { path: /healthz, port: http }, timeoutSeconds: 5 }
          livenessProbe: { httpGet: { path: /healthz, port: http }, periodSeconds: 30, timeoutSeconds: 10 }
{{- end }}
