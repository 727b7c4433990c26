{{/* The variables that Docling's API and workers share, by name. */}}
{{- define "mcp-devtools.doclingEnv" -}}
REDIS_PASSWORD: {{ include "mcp-devtools.secret" (dict "root" . "key" "redis-password") }}
DOCLING_SERVE_ENG_KIND: rq
DOCLING_SERVE_ENG_RQ_REDIS_URL: redis://:$(REDIS_PASSWORD)@{{ include "mcp-devtools.fullname" . }}-docling-queue:6379/
DOCLING_SERVE_SCRATCH_PATH: /tmp/docling
{{- end }}
