{{- if .Values.docling.enabled }}
{{- $this := dict "root" . "component" "docling-worker" }}
{{- $docling := .Values.docling }}
{{- $gpu := $docling.gpu }}
{{- $models := $docling.models }}
{{- $image := $gpu.enabled | ternary $gpu.image $docling.image }}

{{- $resources := deepCopy $docling.worker.resources }}
{{- $own := dict "DOCLING_DEVICE" "cpu" "DOCLING_SERVE_ARTIFACTS_PATH" "/models" }}
{{- if $gpu.enabled }}
{{- $_ := mergeOverwrite $resources (dict "limits" (dict $gpu.resourceName 1)) }}
{{- $_ = mergeOverwrite $own (dict "DOCLING_DEVICE" "cuda" "DOCLING_SERVE_LAYOUT_BATCH_SIZE" $gpu.batchSize "DOCLING_SERVE_OCR_BATCH_SIZE" $gpu.batchSize) }}
{{- end }}
{{- $env := mergeOverwrite (include "mcp-devtools.doclingEnv" . | fromYaml) $own $docling.env }}

{{- $claim := $models.existingClaim | default ($models.persistence.enabled | ternary (printf "%s-docling-models" (include "mcp-devtools.fullname" .)) "") }}
{{- $source := empty $claim | ternary (dict "emptyDir" (dict "sizeLimit" $models.size)) (dict "persistentVolumeClaim" (dict "claimName" $claim)) }}
{{- $volumes := list (set $source "name" "models") (dict "name" "shm" "emptyDir" (dict "medium" "Memory")) }}
{{- $mounts := list (dict "name" "models" "mountPath" "/models") (dict "name" "shm" "mountPath" "/dev/shm") }}
{{- /* With nothing to download and no volume of its own, a worker uses the models in its image. */}}
{{- if not (or $models.download $claim) }}{{ $_ := unset $env "DOCLING_SERVE_ARTIFACTS_PATH" }}{{ end }}
{{- $placement := $gpu.enabled | ternary (merge (pick $docling.worker "affinity") $gpu) dict }}
apiVersion: apps/v1
kind: Deployment
{{ include "mcp-devtools.metadata" $this }}
spec:
  {{- if not $docling.keda.enabled }}
  replicas: {{ $docling.worker.replicas }}
  {{- end }}
  strategy:
    # A new worker may need the old one's GPU. Documents wait in the queue meanwhile.
    rollingUpdate: { maxSurge: 0, maxUnavailable: 1 }
  selector:
    matchLabels: {{ include "mcp-devtools.selector" $this | nindent 6 }}
  template:
    {{- include "mcp-devtools.pod" (dict "root" . "component" "docling-worker" "values" (merge (dict "scratchSize" "10Gi") $docling.worker) "user" 1001 "volumes" $volumes "placement" $placement) | nindent 4 }}
      terminationGracePeriodSeconds: {{ $docling.worker.terminationGracePeriodSeconds }}
      {{- with $models.download }}
      initContainers:
        - {{ include "mcp-devtools.container" (dict "root" $ "name" "models" "image" $image "resources" $docling.worker.resources "env" (omit $docling.env "DOCLING_SERVE_ARTIFACTS_PATH") "mounts" $mounts "writable" true) | indent 10 | trim }}
          command: [sh, -c, {{ $.Files.Get "files/fill-models.sh" | quote }}, fill-models, /models, {{ quote $image.tag }}]
          args: {{ toJson . }}
      {{- end }}
      containers:
        - {{ include "mcp-devtools.container" (dict "root" . "name" "worker" "image" $image "resources" $resources "env" $env "mounts" $mounts "writable" true) | indent 10 | trim }}
          args: [docling-serve, rq-worker]
{{- if and $models.persistence.enabled (not $models.existingClaim) }}
---
apiVersion: v1
kind: PersistentVolumeClaim
{{ include "mcp-devtools.metadata" (dict "root" . "component" "docling-models") }}
spec:
  accessModes: [{{ $models.persistence.accessMode }}]
  resources: { requests: { storage: {{ $models.size }} } }
  {{- with $models.persistence.className }}
  storageClassName: {{ quote . }}
  {{- end }}
{{- end }}
{{- end }}
