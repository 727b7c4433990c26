{{- /*
The Secret is made in the cluster and belongs to no release. So every rendering is the same, and neither an uninstall
nor a prune can take away the password of the data that stays behind.
*/}}
{{- if not .Values.secrets.existingSecret }}
{{- $hook := dict "helm.sh/hook" "pre-install,pre-upgrade" "helm.sh/hook-delete-policy" "before-hook-creation,hook-succeeded" }}
{{- $access := dict "root" . "component" "create-secrets" "annotations" (merge (dict "helm.sh/hook-weight" "-1") $hook) }}
{{- $name := include "mcp-devtools.name" $access }}
{{- $secret := include "mcp-devtools.secretName" . }}
apiVersion: v1
kind: ServiceAccount
{{ include "mcp-devtools.metadata" $access }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
{{ include "mcp-devtools.metadata" $access }}
rules:
  - apiGroups: ['']
    resources: [secrets]
    resourceNames: [{{ $secret }}]
    verbs: [get, create, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
{{ include "mcp-devtools.metadata" $access }}
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: {{ $name }} }
subjects:
  - { kind: ServiceAccount, name: {{ $name }}, namespace: {{ quote .Release.Namespace }} }
{{- if .Values.networkPolicy.enabled }}
---
# For a namespace that denies by default. The API server's address and port differ from cluster to cluster.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
{{ include "mcp-devtools.metadata" $access }}
spec:
  podSelector:
    matchLabels: {{ include "mcp-devtools.selector" $access | nindent 6 }}
  policyTypes: [Ingress, Egress]
  egress: [{}]
{{- end }}
---
apiVersion: batch/v1
kind: Job
{{ include "mcp-devtools.metadata" (dict "root" . "component" "create-secrets" "annotations" $hook) }}
spec:
  backoffLimit: 3
  # A pod that cannot pull its image never fails, and Argo CD would wait for it instead of syncing the correction.
  activeDeadlineSeconds: 600
  ttlSecondsAfterFinished: 600
  template:
    {{- /* A mesh's sidecar would keep the Job from ending. */}}
    {{- $noSidecar := dict "podLabels" (dict "sidecar.istio.io/inject" "false") "podAnnotations" (dict "linkerd.io/inject" "disabled") }}
    {{- include "mcp-devtools.pod" (dict "root" . "component" "create-secrets" "values" $noSidecar "user" 1000 "serviceAccount" $name) | nindent 4 }}
      restartPolicy: Never
      containers:
        - {{ include "mcp-devtools.container" (dict "root" . "name" "create-secrets" "image" .Values.image) | indent 10 | trim }}
          command: [node, --input-type=module, --eval, {{ .Files.Get "files/create-secrets.mjs" | quote }}]
          args: [{{ $secret }}, token, internal-token, postgresql-password, redis-password, searxng-secret, docling-api-key]
{{- end }}
