{{- if .Values.searxng.enabled }}
{{- $this := dict "root" . "component" "searxng" }}
{{- $values := .Values.searxng }}
{{- /* Its limiter would take the search service for a bot. */}}
{{- $defaults := dict "use_default_settings" true "search" (dict "formats" (list "html" "json")) "server" (dict "limiter" false) }}
{{- /* JSON is YAML too, and the init container can read it. */}}
{{- $settings := mergeOverwrite $defaults $values.settings | toPrettyJson }}
{{- $proxied := or .Values.proxy.url .Values.proxy.existingSecret }}
{{- $env := dict "SEARXNG_SECRET" (include "mcp-devtools.secret" (dict "root" . "key" "searxng-secret") | fromJson) }}
{{- $volumes := list (dict "name" "settings" "configMap" (dict "name" (include "mcp-devtools.name" $this))) (dict "name" "cache" "emptyDir" dict) }}
{{- if $proxied }}{{ $volumes = append $volumes (dict "name" "proxied" "emptyDir" (dict "medium" "Memory")) }}{{ end }}
{{- $mounts := list (dict "name" (empty $proxied | ternary "settings" "proxied") "mountPath" "/etc/searxng") (dict "name" "cache" "mountPath" "/var/cache/searxng") }}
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
      {{- if $proxied }}
      initContainers:
        - {{ include "mcp-devtools.container" (dict "root" . "name" "proxy" "image" .Values.image "mounts" (append $mounts (dict "name" "settings" "mountPath" "/settings"))) | indent 10 | trim }}
          command: [node, --input-type=module, --eval, {{ .Files.Get "files/proxy-searxng.mjs" | quote }}]
          args: [/settings/settings.yml, /etc/searxng/settings.yml]
      {{- end }}
      containers:
        - {{ include "mcp-devtools.container" (dict "root" . "name" "searxng" "image" $values.image "resources" $values.resources "env" $env "mounts" $mounts) | indent 10 | trim }}
          ports:
            - { name: http, containerPort: 8080 }
          startupProbe: { httpGet: { path: /healthz, port: http }, periodSeconds: 2, failureThreshold: 60 }
          readinessProbe: { httpGet: { path: /healthz, port: http }, timeoutSeconds: 5 }
          livenessProbe: { httpGet: { path: /healthz, port: http }, periodSeconds: 30, timeoutSeconds: 10 }
{{- end }}
