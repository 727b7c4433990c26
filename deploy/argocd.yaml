# Argo CD runs the chart's secret-creating Job before each sync. The Secret belongs to no application, so it is never pruned.
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: mcp-devtools
  namespace: argocd
spec:
  project: default
  source:
    repoURL: ghcr.io/example/charts
    chart: mcp-devtools
    targetRevision: 0.1.0
    helm:
      valuesObject:
        ingress: { enabled: true, host: mcp.example.com, tlsSecret: mcp-tls }
        monitoring:
          dashboards: { enabled: true }
  destination:
    server: https://kubernetes.default.svc
    namespace: mcp-devtools
  syncPolicy:
    automated: { prune: true, selfHeal: true }
    syncOptions: [CreateNamespace=true, ServerSideApply=true]
    managedNamespaceMetadata:
      labels: { pod-security.kubernetes.io/enforce: restricted }
