{{- if and .Values.docling.enabled .Values.docling.keda.enabled }}
{{- $this := dict "root" . "component" "docling-worker" }}
{{- $name := include "mcp-devtools.name" $this }}
{{- $keda := .Values.docling.keda }}
apiVersion: keda.sh/v1alpha1
kind: TriggerAuthentication
{{ include "mcp-devtools.metadata" $this }}
spec:
  secretTargetRef:
    - { parameter: password, name: {{ include "mcp-devtools.secretName" . }}, key: redis-password }
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
{{ include "mcp-devtools.metadata" $this }}
spec:
  scaleTargetRef: { name: {{ $name }} }
  minReplicaCount: {{ $keda.minReplicas }}
  maxReplicaCount: {{ $keda.maxReplicas }}
  pollingInterval: 5
  cooldownPeriod: {{ $keda.cooldownSeconds }}
  triggers:
    - type: redis
      authenticationRef: { name: {{ $name }} }
      metadata:
        address: {{ include "mcp-devtools.host" (dict "root" . "component" "docling-queue") }}:6379
        listName: rq:queue:convert
        listLength: {{ quote $keda.queueLength }}
{{- end }}
