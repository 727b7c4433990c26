apiVersion: 1
providers:
  - name: mcp-devtools
    options: { path: /dashboards }
