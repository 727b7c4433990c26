{{- if .Values.docling.enabled }}
{{- $this := dict "root" . "component" "docling-api" }}
{{- $values := .Values.docling.api }}
{{- $key := include "mcp-devtools.secret" (dict "root" . "key" "docling-api-key") | fromJson }}
{{- $own := dict "DOCLING_SERVE_API_KEY" $key "DOCLING_SERVE_LOAD_MODELS_AT_BOOT" false }}
{{- $env := mergeOverwrite (include "mcp-devtools.doclingEnv" . | fromYaml) $own .Values.docling.env }}
{{ include "mcp-devtools.redis" (dict "root" . "component" "docling-queue" "values" .Values.docling.queue "policy" "noeviction") }}
---
{{ include "mcp-devtools.service" (dict "root" . "component" "docling-api" "portName" "http" "port" 5001) }}
---
apiVersion: apps/v1
kind: Deployment
{{ include "mcp-devtools.metadata" $this }}
spec:
  replicas: {{ $values.replicas }}
  selector:
    matchLabels: {{ include "mcp-devtools.selector" $this | nindent 6 }}
  template:
    {{- include "mcp-devtools.pod" (dict "root" . "component" "docling-api" "values" $values "user" 1001) | nindent 4 }}
      containers:
        - {{ include "mcp-devtools.container" (dict "root" . "name" "api" "image" .Values.docling.image "resources" $values.resources "env" $env "writable" true) | indent 10 | trim }}
          args: [docling-serve, run]
          ports:
            - { name: http, containerPort: 5001 }
          startupProbe: { httpGet: { path: /health, port: http }, periodSeconds: 3, failureThreshold: 100 }
          readinessProbe: { httpGet: { path: /ready, port: http }, timeoutSeconds: 5 }
          livenessProbe: { httpGet: { path: /health, port: http }, periodSeconds: 30, timeoutSeconds: 10 }
{{- end }}
