{{- if not .Values.redis.existingSecret }}
{{- /* Cache entries have a lifetime and may be evicted; what plugins store has none, and stays. */}}
{{ include "mcp-devtools.redis" (dict "root" . "component" "redis" "values" .Values.redis "policy" "volatile-lru") }}
{{- end }}
