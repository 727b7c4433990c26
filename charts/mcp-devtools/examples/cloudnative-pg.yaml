# A replicated PostgreSQL from the CloudNativePG operator, which writes the Secret CLUSTER-app.
postgresql:
  existingSecret: devtools-db-app

extraObjects:
  - apiVersion: postgresql.cnpg.io/v1
    kind: Cluster
    metadata:
      name: devtools-db
      annotations:
        # Deleting a Cluster deletes its volumes.
        helm.sh/resource-policy: keep
        argocd.argoproj.io/sync-options: Prune=false,Delete=false
    spec:
      instances: 3
      # A commit is acknowledged only once a standby has it, so that a failover loses nothing.
      postgresql:
        synchronous: { method: any, number: 1 }
      storage: { size: 50Gi }
