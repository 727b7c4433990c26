{{/* The part of `config` that an app reads, so that it needs only the variables which that part names. */}}
{{- define "mcp-devtools.config" -}}
{{- $config := .root.Values.config -}}
{{- if eq .component "gateway" -}}
{{- $config = omit $config "registries" -}}
{{- else if eq .component "registry" -}}
{{- $config = pick $config "settings" "registries" -}}
{{- else -}}
{{- $config = pick $config "settings" -}}
{{- end -}}
{{ toYaml $config }}
{{- end }}

{{/* Of what an app reads only at start-up. Keys, policy and the rate limit are followed while it runs. */}}
{{- define "mcp-devtools.configChecksum" -}}
{{- $config := omit (include "mcp-devtools.config" . | fromYaml) "auth" "policy" "rate_limit" -}}
{{- list $config (eq .component "gateway" | ternary .root.Values.plugins dict) | toJson | sha256sum -}}
{{- end }}
