{{- if and .Values.networkPolicy.enabled .Values.networkPolicy.egress.restricted }}
{{- $ports := list }}
{{- if .Values.postgresql.existingSecret }}{{ $ports = append $ports (int .Values.postgresql.externalPort) }}{{ end }}
{{- if .Values.redis.existingSecret }}{{ $ports = append $ports (int .Values.redis.externalPort) }}{{ end }}
{{- if and .Values.proxy.existingSecret (not .Values.proxy.url) }}
{{- fail "With restricted egress, also set proxy.url, without its password, so that the proxy's port is known." }}
{{- end }}
{{- $namespaces := list }}
{{- range compact (list .Values.proxy.url .Values.tracing.endpoint .Values.auth.oidc.issuer .Values.auth.oidc.jwksUrl) }}
{{- $url := urlParse . }}
{{- $port := regexFind ":[0-9]+$" $url.host | trimPrefix ":" }}
{{- /* Ports 80 and 443 would open every private web server, the API server and the cloud's metadata. */}}
{{- if not (has $port (list "" "80" "443")) }}
{{- $ports = append $ports (int $port) }}
{{- else if regexMatch `^[^.]+\.[^.]+\.svc(\.|$)` $url.hostname }}
{{- /* On any port, since a policy sees the pod's and not the Service's. */}}
{{- $namespaces = append $namespaces (index (splitList "." $url.hostname) 1) }}
{{- else if and (eq . $.Values.proxy.url) (not $.Values.networkPolicy.egress.extra) }}
{{- fail "With restricted egress, a proxy on port 80 or 443 needs a rule in networkPolicy.egress.extra." }}
{{- end }}
{{- end }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
{{ include "mcp-devtools.metadata" (dict "root" . "component" "egress") }}
spec:
  podSelector:
    matchLabels: {{ include "mcp-devtools.releaseLabels" . | nindent 6 }}
    matchExpressions:
      # It has a policy of its own.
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
        {{- range uniq $namespaces }}
        - namespaceSelector:
            matchLabels: { kubernetes.io/metadata.name: {{ quote . }} }
        {{- end }}
    {{- range uniq $ports }}
    - ports: [{ port: {{ . }} }]
    {{- end }}
    {{- range .Values.networkPolicy.egress.extra }}
    - {{ toJson . }}
    {{- end }}
{{- end }}
