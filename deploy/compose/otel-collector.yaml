receivers:
  otlp:
    protocols:
      http: { endpoint: '0.0.0.0:4318' }
processors:
  batch: {}
exporters:
  otlp:
    endpoint: tempo:4317
    tls: { insecure: true }
service:
  pipelines:
    traces: { receivers: [otlp], processors: [batch], exporters: [otlp] }
