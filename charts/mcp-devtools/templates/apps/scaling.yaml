{{- range $component := include "mcp-devtools.apps" . | fromJsonArray }}
{{- $this := dict "root" $ "component" $component }}
{{- $app := include "mcp-devtools.appValues" $this | fromJson }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
{{ include "mcp-devtools.metadata" $this }}
spec:
  maxUnavailable: {{ $app.maxUnavailable }}
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{ include "mcp-devtools.selector" $this | nindent 6 }}
{{- if $app.autoscaling.enabled }}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
{{ include "mcp-devtools.metadata" $this }}
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: {{ include "mcp-devtools.name" $this }} }
  minReplicas: {{ $app.autoscaling.minReplicas }}
  maxReplicas: {{ $app.autoscaling.maxReplicas }}
  metrics:
    - type: ContainerResource
      containerResource:
        name: cpu
        container: {{ $component }}
        target: { type: AverageValue, averageValue: {{ quote $app.autoscaling.targetCpu }} }
{{- end }}
{{- end }}
