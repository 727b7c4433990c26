apiVersion: v2
name: mcp-devtools
description: One MCP endpoint for an organisation's coding agents.
type: application
version: 0.1.0
appVersion: 0.1.0
# The first version in which a `preStop` sleep is on by default.
kubeVersion: '>=1.30.0-0'
keywords: [mcp, developer-tools, coding-agents]
