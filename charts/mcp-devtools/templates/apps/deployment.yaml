{{- range $component := include "mcp-devtools.apps" . | fromJsonArray }}
{{- $this := dict "root" $ "component" $component }}
{{- $app := include "mcp-devtools.appValues" $this | fromJson }}
{{- $fullname := include "mcp-devtools.fullname" $ }}
{{- $isGateway := eq $component "gateway" }}

{{- /* A whole folder, since a `subPath` mount would never see a change. */}}
{{- $volumes := append $app.volumes (dict "name" "config" "configMap" (dict "name" (printf "%s-config" $fullname))) }}
{{- $mounts := append $app.volumeMounts (dict "name" "config" "mountPath" "/etc/mcp-devtools" "readOnly" true) }}
{{- if and $isGateway $.Values.plugins }}
{{- $volumes = append $volumes (dict "name" "plugins" "configMap" (dict "name" (printf "%s-plugins" $fullname))) }}
{{- $mounts = append $mounts (dict "name" "plugins" "mountPath" "/etc/mcp-devtools-plugins" "readOnly" true) }}
{{- end }}
{{- /* A variable beats the file, so the chart's own give way to what `config.settings` sets. */}}
{{- $env := include "mcp-devtools.appEnv" $this | fromYaml }}
{{- range $name, $_ := $.Values.config.settings }}{{ $_ := unset $env $name }}{{ end }}
{{- $env = mergeOverwrite $env $app.env }}
{{- $labels := dict "mcp-devtools/metrics" "true" }}
{{- $annotations := dict "checksum/config" (include "mcp-devtools.configChecksum" $this) }}
---
apiVersion: apps/v1
kind: Deployment
{{ include "mcp-devtools.metadata" $this }}
spec:
  {{- if not $app.autoscaling.enabled }}
  replicas: {{ $app.replicas }}
  {{- end }}
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 25% }
  selector:
    matchLabels: {{ include "mcp-devtools.selector" $this | nindent 6 }}
  template:
    {{- include "mcp-devtools.pod" (dict "root" $ "component" $component "values" $app "user" 1000 "volumes" $volumes "labels" $labels "annotations" $annotations) | nindent 4 }}
      {{- /* Calls in flight get 55 s to finish. */}}
      terminationGracePeriodSeconds: {{ add $app.shutdownDelaySeconds 60 }}
      topologySpreadConstraints:
        {{- range list "kubernetes.io/hostname" "topology.kubernetes.io/zone" }}
        - topologyKey: {{ . }}
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          matchLabelKeys: [pod-template-hash]
          labelSelector:
            matchLabels: {{ include "mcp-devtools.selector" $this | nindent 14 }}
        {{- end }}
      containers:
        - {{ include "mcp-devtools.container" (dict "root" $ "name" $component "image" $.Values.image "resources" $app.resources "env" $env "mounts" $mounts) | indent 10 | trim }}
          command: [node, /app/dist/{{ $component }}/main.js]
          {{- with $app.envFrom }}
          envFrom: {{ toJson . }}
          {{- end }}
          ports:
            - {{ $isGateway | ternary "{ name: http, containerPort: 18080 }" "{ name: grpc, containerPort: 50051 }" }}
            - { name: metrics, containerPort: 9464 }
          {{- $alive := $isGateway | ternary "httpGet: { path: /healthz, port: http }" "grpc: { port: 50051 }" }}
          {{- $ready := $alive | replace "healthz" "readyz" }}
          startupProbe: { {{ $alive }}, periodSeconds: 1, timeoutSeconds: 5, failureThreshold: 300 }
          readinessProbe: { {{ $ready }}, periodSeconds: 5, timeoutSeconds: 5 }
          livenessProbe: { {{ $alive }}, periodSeconds: 15, timeoutSeconds: 10, failureThreshold: 4 }
          {{- with $app.shutdownDelaySeconds }}
          lifecycle:
            preStop: { sleep: { seconds: {{ . }} } }
          {{- end }}
{{- end }}
