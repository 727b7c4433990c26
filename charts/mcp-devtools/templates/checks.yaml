{{/* What the schema cannot say. */}}
{{- with .Values }}
{{- if not (or .auth.sharedToken.enabled .auth.oidc.issuer (dig "auth" "api_keys" list .config)) }}
{{- fail "Nobody could sign in. Set auth.oidc.issuer or config.auth.api_keys before turning auth.sharedToken off." }}
{{- end }}
{{- if not (include "mcp-devtools.services" $ | fromJsonArray) }}
{{- fail "Enable at least one service: a gateway with none would run them all itself, on storage that a restart loses." }}
{{- end }}
{{- if and .auth.oidc.issuer (not (include "mcp-devtools.baseUrl" $)) }}
{{- fail "OIDC needs the public address. Enable ingress or httpRoute, or set baseUrl." }}
{{- end }}
{{- if contains "@" .proxy.url }}{{ fail "proxy.url would show its password in every pod's manifest. Use proxy.existingSecret." }}{{ end }}
{{- if and .networkPolicy.egress.restricted (not .networkPolicy.enabled) }}
{{- fail "networkPolicy.egress.restricted needs networkPolicy.enabled." }}
{{- end }}
{{- if and .ingress.enabled (not .ingress.host) }}{{ fail "ingress.host is required." }}{{ end }}
{{- if and .httpRoute.enabled (not (and .httpRoute.host .httpRoute.parentRefs)) }}
{{- fail "httpRoute.host and httpRoute.parentRefs are required." }}
{{- end }}
{{- if and .docling.enabled (not .documents.enabled) }}{{ fail "docling.enabled needs documents.enabled." }}{{ end }}
{{- if and .searxng.enabled (not .search.enabled) }}{{ fail "searxng.enabled needs search.enabled." }}{{ end }}
{{- end }}
