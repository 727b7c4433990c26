{{- if .Values.ingress.enabled }}
{{- $timeout := toJson .Values.streamTimeoutSeconds }}
{{- /* Nothing is buffered, and the gateway applies its own size limits. */}}
{{- $nginx := dict "proxy-read-timeout" $timeout "proxy-send-timeout" $timeout "proxy-buffering" "off" "proxy-request-buffering" "off" "proxy-body-size" "0" }}
{{- $annotations := dict }}
{{- range $name, $value := $nginx }}{{ $_ := set $annotations (printf "nginx.ingress.kubernetes.io/%s" $name) $value }}{{ end }}
{{- $this := dict "root" . "component" "gateway" "annotations" (mergeOverwrite $annotations .Values.ingress.annotations) }}
{{- with .Values.ingress }}
apiVersion: networking.k8s.io/v1
kind: Ingress
{{ include "mcp-devtools.metadata" $this }}
spec:
  {{- with .className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  {{- if .tls }}
  tls:
    - hosts: [{{ quote .host }}]
      {{- with .tlsSecret }}
      secretName: {{ quote . }}
      {{- end }}
  {{- end }}
  rules:
    - host: {{ quote .host }}
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service: { name: {{ include "mcp-devtools.name" $this }}, port: { name: http } }
{{- end }}
{{- end }}
