{{- $this := dict "root" . "component" "metrics" }}
# Apart from the gateway's Service, which may be public.
apiVersion: v1
kind: Service
{{ include "mcp-devtools.metadata" $this }}
spec:
  clusterIP: None
  selector:
    {{- include "mcp-devtools.releaseLabels" . | nindent 4 }}
    mcp-devtools/metrics: 'true'
  ports:
    - { name: metrics, port: 9464 }
{{- if .Values.monitoring.serviceMonitor.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
{{ include "mcp-devtools.metadata" (dict "root" . "component" "metrics" "labels" .Values.monitoring.serviceMonitor.labels) }}
spec:
  selector:
    matchLabels: {{ include "mcp-devtools.selector" $this | nindent 6 }}
  endpoints:
    - port: metrics
      interval: {{ .Values.monitoring.serviceMonitor.interval }}
      # The gRPC metrics have a `service` label of their own, which the operator's would otherwise replace.
      honorLabels: true
      relabelings:
        - { action: replace, targetLabel: job, replacement: mcp-devtools }
        - { action: replace, targetLabel: component, sourceLabels: [__meta_kubernetes_pod_label_app_kubernetes_io_component] }
{{- end }}
