{{- if include "mcp-devtools.bundlesPostgresql" . }}
{{- $this := dict "root" . "component" "postgresql" }}
{{- $values := .Values.postgresql }}
{{- $env := dict "PGDATA" "/data/postgresql" "PGHOST" "/tmp" "PASSWORD" (include "mcp-devtools.secret" (dict "root" . "key" "postgresql-password") | fromJson) }}
{{- $mounts := list (dict "name" "data" "mountPath" "/data") (dict "name" "shm" "mountPath" "/dev/shm") }}
{{- $volumes := list (dict "name" "shm" "emptyDir" (dict "medium" "Memory")) }}
{{ include "mcp-devtools.service" (dict "root" . "component" "postgresql" "portName" "postgresql" "port" 5432) }}
---
apiVersion: apps/v1
kind: StatefulSet
{{ include "mcp-devtools.metadata" $this }}
spec:
  serviceName: {{ include "mcp-devtools.name" $this }}
  replicas: 1
  selector:
    matchLabels: {{ include "mcp-devtools.selector" $this | nindent 6 }}
  template:
    {{- include "mcp-devtools.pod" (dict "root" . "component" "postgresql" "values" $values "user" 999 "volumes" $volumes) | nindent 4 }}
      terminationGracePeriodSeconds: 60
      containers:
        - {{ include "mcp-devtools.container" (dict "root" . "name" "postgresql" "image" $values.image "resources" $values.resources "env" $env "mounts" $mounts) | indent 10 | trim }}
          command: [sh, -c, {{ .Files.Get "files/start-postgresql.sh" | quote }}]
          ports:
            - { name: postgresql, containerPort: 5432 }
          {{- /* No liveness probe: killing a database that is recovering only makes it start again. */}}
          readinessProbe:
            exec: { command: [pg_isready, --username=postgres] }
            periodSeconds: 3
            timeoutSeconds: 5
  persistentVolumeClaimRetentionPolicy: { whenDeleted: Retain, whenScaled: Retain }
  volumeClaimTemplates:
    - apiVersion: v1
      kind: PersistentVolumeClaim
      metadata:
        name: data
        # The claim inherits the release's labels, so an Argo CD that tracks by label takes it for its own.
        annotations:
          argocd.argoproj.io/sync-options: Prune=false,Delete=false
          argocd.argoproj.io/compare-options: IgnoreExtraneous
      spec:
        accessModes: [ReadWriteOnce]
        resources: { requests: { storage: {{ $values.storage.size }} } }
        {{- with $values.storage.className }}
        storageClassName: {{ quote . }}
        {{- end }}
{{- end }}
