apiVersion: v1
kind: ConfigMap
{{ include "mcp-devtools.metadata" (dict "root" . "component" "config") }}
data:
  {{- range include "mcp-devtools.apps" . | fromJsonArray }}
  {{ . }}.yaml: |
    {{- include "mcp-devtools.config" (dict "root" $ "component" .) | nindent 4 }}
  {{- end }}
{{- with .Values.plugins }}
---
apiVersion: v1
kind: ConfigMap
{{ include "mcp-devtools.metadata" (dict "root" $ "component" "plugins") }}
data: {{ toYaml . | nindent 2 }}
{{- end }}
