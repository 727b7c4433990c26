{{- with .Values.monitoring.alerts }}
{{- if .enabled }}
{{- $values := . }}
{{- $expected := list }}
{{- range include "mcp-devtools.apps" $ | fromJsonArray }}
{{- $expected = append $expected (printf "label_replace(vector(1), 'component', '%s', '', '')" .) }}
{{- end }}
{{- $scope := printf "job=\"mcp-devtools\", namespace=%q" $.Release.Namespace }}
{{- $rules := $.Files.Get "files/alerts.yaml" | replace "EVERY_APP" (join " or " $expected) | replace "SCOPE" $scope | fromYamlArray }}
{{- $unknown := .disabled }}
{{- range $rules }}{{ $unknown = without $unknown .alert }}{{ end }}
{{- with $unknown }}{{ fail (printf "monitoring.alerts.disabled: there is no alert %s." (first .)) }}{{ end }}
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
{{ include "mcp-devtools.metadata" (dict "root" $ "component" "alerts" "labels" .labels) }}
spec:
  groups:
    - name: mcp-devtools
      rules:
        {{- range $rules }}
        {{- if not (has .alert $values.disabled) }}
        {{- $_ := mergeOverwrite .labels (dict "namespace" $.Release.Namespace) $values.alertLabels }}
        {{- $_ = set .annotations "runbook_url" (printf "%s#%s" $values.runbookUrl (lower .alert)) }}
        - {{ toYaml . | indent 10 | trim }}
        {{- end }}
        {{- end }}
{{- end }}
{{- end }}
