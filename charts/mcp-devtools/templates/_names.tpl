{{/* Helpers take the root context, or a dict of `root` and `component`. */}}

{{/* Short enough for the longest suffix, and for the hash that a StatefulSet adds. A Service's name takes no dot. */}}
{{- define "mcp-devtools.fullname" -}}
{{- $name := contains .Chart.Name .Release.Name | ternary .Release.Name (printf "%s-%s" .Release.Name .Chart.Name) -}}
{{- $name = .Values.fullnameOverride | default $name | replace "." "-" -}}
{{- le (len $name) 40 | ternary $name (printf "%s%s" (trunc 34 $name) (sha256sum $name | trunc 6)) -}}
{{- end }}

{{- define "mcp-devtools.name" -}}
{{ include "mcp-devtools.fullname" .root }}-{{ .component }}
{{- end }}

{{/* A Service's name that holds in any namespace, and that NO_PROXY matches. */}}
{{- define "mcp-devtools.host" -}}
{{ include "mcp-devtools.name" . }}.{{ .root.Release.Namespace }}.svc
{{- end }}

{{- define "mcp-devtools.releaseLabels" -}}
app.kubernetes.io/name: {{ .Chart.Name }}
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "mcp-devtools.selector" -}}
{{ include "mcp-devtools.releaseLabels" .root }}
app.kubernetes.io/component: {{ .component }}
{{- end }}

{{/* Optional: `name`, `labels`, `annotations`. */}}
{{- define "mcp-devtools.metadata" -}}
metadata:
  name: {{ .name | default (include "mcp-devtools.name" .) }}
  namespace: {{ .root.Release.Namespace | quote }}
  {{- $chart := printf "%s-%s" .root.Chart.Name .root.Chart.Version | replace "+" "_" }}
  {{- $own := dict "app.kubernetes.io/version" .root.Chart.AppVersion "app.kubernetes.io/managed-by" .root.Release.Service "helm.sh/chart" $chart }}
  labels:
    {{- mergeOverwrite $own (include "mcp-devtools.selector" . | fromYaml) (.labels | default dict) | toYaml | nindent 4 }}
  {{- with .annotations }}
  annotations: {{ toYaml . | nindent 4 }}
  {{- end }}
{{- end }}

{{- define "mcp-devtools.secretName" -}}
{{ .Values.secrets.existingSecret | default (printf "%s-secrets" (include "mcp-devtools.fullname" .)) }}
{{- end }}

{{/* Empty when nothing says by which address clients know the gateway. */}}
{{- define "mcp-devtools.baseUrl" -}}
{{- $route := .Values.ingress.enabled | ternary .Values.ingress .Values.httpRoute -}}
{{- if .Values.baseUrl -}}
{{ trimSuffix "/" .Values.baseUrl }}
{{- else if $route.enabled -}}
{{ $route.tls | ternary "https" "http" }}://{{ $route.host }}
{{- end -}}
{{- end }}

{{- define "mcp-devtools.endpointPath" -}}
/{{ .Values.gateway.endpointPath | default "mcp" | trimAll "/" }}
{{- end }}
