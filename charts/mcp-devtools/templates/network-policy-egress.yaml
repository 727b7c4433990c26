{{- if and .Values.networkPolicy.enabled .Values.networkPolicy.egress.restricted }}
{{- $ports := list }}
{{- if .Values.postgresql.existingSecret }}{{ $ports = append $ports (int .Values.postgresql.externalPort) }}{{ end }}
{{- if .Values.redis.existingSecret }}{{ $ports = append $ports (int .Values.redis.externalPort) }}{{ end }}
{{- if and .Values.proxy.existingSecret (not .Values.proxy.url) }}
{{- fail "With restricted egress, also set proxy.url, without its password, so that the proxy's port is known." }}
{{- end }}
{{- range compact (list .Values.proxy.url .Values.tracing.endpoint) }}
{{- $url := urlParse . }}
{{- $ports = append $ports (regexFind ":[0-9]+$" $url.host | trimPrefix ":" | default (eq $url.scheme "https" | ternary 443 80) | int) }}
{{- end }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
{{ include "mcp-devtools.metadata" (dict "root" . "component" "egress") }}
spec:
  podSelector:
    matchLabels: {{ include "mcp-devtools.releaseLabels" . | nindent 6 }}
    matchExpressions:
      # It calls the API server, whose address differs from cluster to cluster.
      - { key: app.kubernetes.io/component, operator: NotIn, values: [create-secrets] }
  policyTypes: [Egress]
  egress:
    - ports: [{ port: 53, protocol: UDP }, { port: 53, protocol: TCP }]
    - to:
        - podSelector:
            matchLabels: {{ include "mcp-devtools.releaseLabels" . | nindent 14 }}
        - ipBlock:
            cidr: 0.0.0.0/0
            except: [10.0.0.0/8, 100.64.0.0/10, 169.254.0.0/16, 172.16.0.0/12, 192.168.0.0/16]
        - ipBlock: { cidr: '2000::/3' }
    {{- range uniq $ports }}
    - ports: [{ port: {{ . }} }]
    {{- end }}
    {{- range .Values.networkPolicy.egress.extra }}
    - {{ toJson . }}
    {{- end }}
{{- end }}
