{{/*
What every pod has. Takes `root`, `component`, the workload's `values`, and the `user` of its image.
Optional: `labels`, `annotations`, `volumes`, `placement` (replaces the selector, tolerations and affinity), `serviceAccount`.
*/}}
{{- define "mcp-devtools.pod" -}}
{{- $pod := mergeOverwrite (deepCopy .root.Values.podDefaults) (deepCopy .values) -}}
metadata:
  labels:
    {{- merge (include "mcp-devtools.selector" . | fromYaml) (.labels | default dict) $pod.podLabels | toYaml | nindent 4 }}
  {{- with merge dict (.annotations | default dict) $pod.podAnnotations }}
  annotations: {{ toYaml . | nindent 4 }}
  {{- end }}
spec:
  {{- include "mcp-devtools.podSpec" . | nindent 2 }}
{{- end }}

{{/* The same without its metadata, for a bare Pod. */}}
{{- define "mcp-devtools.podSpec" -}}
{{- $pod := mergeOverwrite (deepCopy .root.Values.podDefaults) (deepCopy .values) -}}
{{- $placement := .placement | default $pod -}}
{{- $security := dict "runAsNonRoot" true "runAsUser" .user "runAsGroup" .user "fsGroup" .user -}}
{{- $_ := merge $security (dict "fsGroupChangePolicy" "OnRootMismatch" "seccompProfile" (dict "type" "RuntimeDefault")) -}}
securityContext: {{ mergeOverwrite $security $pod.podSecurityContext | toYaml | nindent 2 }}
automountServiceAccountToken: {{ not (empty .serviceAccount) }}
enableServiceLinks: false
{{- $optional := dict "serviceAccountName" .serviceAccount "imagePullSecrets" .root.Values.imagePullSecrets "priorityClassName" $pod.priorityClassName }}
{{- range $field, $value := merge $optional (pick $placement "nodeSelector" "tolerations" "affinity" "runtimeClassName") }}
{{- if $value }}
{{ $field }}: {{ toJson $value }}
{{- end }}
{{- end }}
volumes:
  - { name: tmp, emptyDir: { sizeLimit: {{ $pod.scratchSize | default "1Gi" }} } }
  {{- with .root.Values.caBundle.configMap }}
  - { name: ca-bundle, configMap: { name: {{ quote . }} } }
  {{- end }}
  {{- range .volumes }}
  - {{ toJson . }}
  {{- end }}
{{- end }}

{{/*
What every container has. Takes `root`, `name` and `image`.
Optional: `resources`, `env` (by name), `mounts`, and `writable` for an image that needs its root to be.
*/}}
{{- define "mcp-devtools.container" -}}
{{- $registry := .root.Values.global.imageRegistry | default .image.registry | trimSuffix "/" -}}
{{- $version := .image.digest | empty | ternary (printf ":%s" (.image.tag | default .root.Chart.AppVersion)) (printf "@%s" .image.digest) -}}
name: {{ .name }}
image: {{ list $registry .image.repository | compact | join "/" }}{{ $version }}
imagePullPolicy: {{ .image.pullPolicy | default "IfNotPresent" }}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: {{ not .writable }}
  capabilities: { drop: [ALL] }
resources: {{ .resources | default (dict "requests" (dict "cpu" "10m" "memory" "64Mi") "limits" (dict "memory" "256Mi")) | toJson }}
volumeMounts:
  - { name: tmp, mountPath: /tmp }
  {{- if .root.Values.caBundle.configMap }}
  - { name: ca-bundle, mountPath: /etc/ca-bundle, readOnly: true }
  {{- end }}
  {{- range .mounts }}
  - {{ toJson . }}
  {{- end }}
{{- with mergeOverwrite (include "mcp-devtools.networkEnv" .root | fromYaml) (.env | default dict) }}
env: {{ include "mcp-devtools.envList" . | trim | nindent 2 }}
{{- end }}
{{- end }}

{{/* References come first, since `$(NAME)` sees only the variables above it. */}}
{{- define "mcp-devtools.envList" -}}
{{- range $name, $value := . }}
{{- if kindIs "map" $value }}
- { name: {{ quote $name }}, valueFrom: {{ toJson $value }} }
{{- end }}
{{- end }}
{{- range $name, $value := . }}
{{- if and (not (kindIs "map" $value)) (not (kindIs "invalid" $value)) (ne (toString $value) "") }}
- { name: {{ quote $name }}, value: {{ kindIs "string" $value | ternary $value (toJson $value) | quote }} }
{{- end }}
{{- end }}
{{- end }}

{{- define "mcp-devtools.networkEnv" -}}
{{- with .Values.proxy }}
{{- if or .url .existingSecret }}
{{- range $name := list "HTTP_PROXY" "HTTPS_PROXY" }}
{{- with $.Values.proxy.existingSecret }}
{{ $name }}: { secretKeyRef: { name: {{ quote . }}, key: url } }
{{- else }}
{{ $name }}: {{ quote $.Values.proxy.url }}
{{- end }}
{{- end }}
NO_PROXY: {{ concat (list "localhost" "127.0.0.1" ".svc" ".cluster.local") .noProxy | join "," | quote }}
{{- end }}
{{- end }}
{{- if .Values.caBundle.configMap }}
{{- range list "NODE_EXTRA_CA_CERTS" "SSL_CERT_FILE" "REQUESTS_CA_BUNDLE" }}
{{ . }}: /etc/ca-bundle/{{ $.Values.caBundle.key }}
{{- end }}
{{- end }}
{{- end }}

{{/* The source of a variable that holds a generated secret. Takes `root` and `key`. */}}
{{- define "mcp-devtools.secret" -}}
{{ dict "secretKeyRef" (dict "name" (include "mcp-devtools.secretName" .root) "key" .key) | toJson }}
{{- end }}

{{/* Takes `root`, `component`, `portName` and `port`. */}}
{{- define "mcp-devtools.service" -}}
apiVersion: v1
kind: Service
{{ include "mcp-devtools.metadata" . }}
spec:
  selector: {{ include "mcp-devtools.selector" . | nindent 4 }}
  ports:
    - { name: {{ .portName }}, port: {{ .port }} }
{{- end }}
