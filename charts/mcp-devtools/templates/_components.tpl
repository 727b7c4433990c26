{{/* What runs, as JSON lists. */}}

{{- define "mcp-devtools.services" -}}
{{- $enabled := list -}}
{{- range list "registry" "search" "fetch" "memory" "documents" -}}
{{- if (get $.Values .).enabled }}{{ $enabled = append $enabled . }}{{ end -}}
{{- end -}}
{{ toJson $enabled }}
{{- end }}

{{- define "mcp-devtools.apps" -}}
{{ prepend (include "mcp-devtools.services" . | fromJsonArray) "gateway" | toJson }}
{{- end }}

{{- define "mcp-devtools.databaseClients" -}}
{{ without (include "mcp-devtools.services" . | fromJsonArray) "registry" "search" "fetch" | toJson }}
{{- end }}

{{/* Not empty when the chart runs its own PostgreSQL. */}}
{{- define "mcp-devtools.bundlesPostgresql" -}}
{{- if and (not .Values.postgresql.existingSecret) (include "mcp-devtools.databaseClients" . | fromJsonArray) }}true{{ end -}}
{{- end }}

{{/* An app's values over `appDefaults`, as JSON. */}}
{{- define "mcp-devtools.appValues" -}}
{{ mergeOverwrite (deepCopy .root.Values.appDefaults) (get .root.Values .component) | toJson }}
{{- end }}
