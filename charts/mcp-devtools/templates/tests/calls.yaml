{{- $annotations := merge (dict "helm.sh/hook" "test" "helm.sh/hook-delete-policy" "before-hook-creation") .Values.podDefaults.podAnnotations }}
{{- $labels := merge (include "mcp-devtools.selector" (dict "root" . "component" "test") | fromYaml) .Values.podDefaults.podLabels }}
{{- $host := include "mcp-devtools.host" (dict "root" . "component" "gateway") }}
{{- $env := dict "HOME" "/tmp" "DEVTOOLS_DATA_DIR" "/tmp/data" "SERVICES" (include "mcp-devtools.services" . | fromJsonArray | join " ") }}
{{- $_ := set $env "URL" (printf "http://%s:%v%s" $host .Values.gateway.service.port (include "mcp-devtools.endpointPath" .)) }}
{{- with .Values.tests.existingSecret | default (.Values.auth.sharedToken.enabled | ternary (include "mcp-devtools.tokenSecretName" .) "") }}
{{- $_ = set $env "DEVTOOLS_AUTH_TOKEN" (dict "secretKeyRef" (dict "name" . "key" "token")) }}
{{- end }}
apiVersion: v1
kind: Pod
{{ include "mcp-devtools.metadata" (dict "root" . "component" "test" "labels" $labels "annotations" $annotations) }}
spec:
  {{- include "mcp-devtools.podSpec" (dict "root" . "values" dict "user" 1000) | nindent 2 }}
  restartPolicy: Never
  containers:
    - {{ include "mcp-devtools.container" (dict "root" . "name" "test" "image" .Values.image "env" $env) | indent 6 | trim }}
      command: [sh, -c, {{ .Files.Get "files/test-calls.sh" | quote }}]
