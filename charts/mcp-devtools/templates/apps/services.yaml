{{- $gateway := dict "root" . "component" "gateway" "annotations" .Values.gateway.service.annotations }}
apiVersion: v1
kind: Service
{{ include "mcp-devtools.metadata" $gateway }}
spec:
  type: {{ .Values.gateway.service.type }}
  selector: {{ include "mcp-devtools.selector" $gateway | nindent 4 }}
  ports:
    - name: http
      port: {{ .Values.gateway.service.port }}
      targetPort: http
      {{- with .Values.gateway.service.nodePort }}
      nodePort: {{ . }}
      {{- end }}
{{- range include "mcp-devtools.services" . | fromJsonArray }}
---
{{ include "mcp-devtools.service" (dict "root" $ "component" . "portName" "grpc" "port" 50051) }}
  # Headless, so that the gateway balances calls over the pods, where a cluster IP would pin it to one.
  clusterIP: None
{{- end }}
