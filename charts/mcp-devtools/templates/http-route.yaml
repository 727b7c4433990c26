{{- if .Values.httpRoute.enabled }}
{{- $this := dict "root" . "component" "gateway" "annotations" .Values.httpRoute.annotations }}
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
{{ include "mcp-devtools.metadata" $this }}
spec:
  parentRefs:
    {{- /* With the API server's defaults, which GitOps tools would otherwise show as drift. */}}
    {{- range .Values.httpRoute.parentRefs }}
    - {{ mergeOverwrite (dict "group" "gateway.networking.k8s.io" "kind" "Gateway") . | toJson }}
    {{- end }}
  hostnames: [{{ quote .Values.httpRoute.host }}]
  rules:
    - matches:
        - path: { type: PathPrefix, value: / }
      timeouts: { request: {{ toJson .Values.streamTimeoutSeconds }}s }
      backendRefs:
        - group: ''
          kind: Service
          name: {{ include "mcp-devtools.name" $this }}
          port: {{ .Values.gateway.service.port }}
          weight: 1
{{- end }}
