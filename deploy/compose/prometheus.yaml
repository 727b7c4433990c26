global:
  scrape_interval: 15s
scrape_configs:
  # With the labels that the chart's ServiceMonitor gives, so that the same dashboards work.
  - job_name: mcp-devtools
    static_configs:
      - targets: ['gateway:9464', 'registry:9464', 'search:9464', 'fetch:9464', 'memory:9464', 'documents:9464']
        labels: { namespace: compose }
    relabel_configs:
      - { source_labels: [__address__], regex: '(.+):.+', target_label: component }
      - { source_labels: [component], target_label: pod }
