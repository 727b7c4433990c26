# Docling's workers on the GPU pool, scaled from zero by KEDA, with one model volume between them.
docling:
  enabled: true
  gpu:
    nodeSelector: { nvidia.com/gpu.present: 'true' }
    runtimeClassName: nvidia
  models:
    persistence: { enabled: true, className: shared-files }
  keda: { enabled: true }
