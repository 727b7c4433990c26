{{- with .Values.monitoring.dashboards }}
{{- if .enabled }}
{{- $values := . }}
{{- range $path, $_ := $.Files.Glob "dashboards/*.json" }}
{{- $name := base $path | trimSuffix ".json" }}
---
apiVersion: v1
kind: ConfigMap
{{ include "mcp-devtools.metadata" (dict "root" $ "component" (printf "dashboard-%s" $name) "labels" $values.labels "annotations" $values.annotations) }}
data:
  mcp-devtools-{{ $name }}.json: {{ $.Files.Get $path | fromJson | toJson | quote }}
{{- end }}
{{- end }}
{{- end }}
