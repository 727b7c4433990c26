# Docling on a cluster with no GPU and no way out: the models come from a volume that was filled beforehand.
docling:
  enabled: true
  gpu: { enabled: false }
  worker:
    replicas: 2
    resources:
      requests: { cpu: '4' }
  models:
    existingClaim: docling-models
    download: []
