{{/* Settings that would leak a secret, stop a pod, or miss the pod that reads them. */}}
{{- $settings := .Values.config.settings | default dict }}

{{- /* Probes, Services, policies and `helm test` must agree with these. */}}
{{- $owned := dict "MCP_BASE_URL" "baseUrl" "MCP_ENDPOINT_PATH" "gateway.endpointPath" "MCP_ALLOWED_HOSTS" "gateway.allowedHosts" }}
{{- $_ := merge $owned (dict "HTTP_PROXY" "proxy" "HTTPS_PROXY" "proxy" "NO_PROXY" "proxy.noProxy") }}
{{- $_ = merge $owned (dict "DATABASE_URL" "postgresql.existingSecret" "REDIS_URL" "redis.existingSecret") }}
{{- $_ = merge $owned (dict "DEVTOOLS_AUTH_TOKEN" "auth.sharedToken.existingSecret" "DEVTOOLS_INTERNAL_TOKEN" "secrets.existingSecret") }}
{{- $_ = merge $owned (dict "MCP_SERVER_PORT" "gateway.service.port") }}
{{- $fixed := list "DEVTOOLS_CONFIG" "DEVTOOLS_DATA_DIR" "MCP_TRANSPORT" "METRICS_PORT" }}

{{- $reference := `^\$\{\w+(:-)?\}$` }}
{{- $passwordInUrl := `://[^/@:]*:[^/@$][^/@]*@` }}
{{- range $name, $value := $settings }}
{{- if hasKey $owned $name }}{{ fail (printf "config.settings.%s: set %s instead." $name (get $owned $name)) }}{{ end }}
{{- if has $name $fixed }}{{ fail (printf "config.settings.%s: the chart depends on its own value." $name) }}{{ end }}
{{- $isSecret := and $value (regexMatch "_(TOKEN|KEY|PASSWORD)$" $name) (not (regexMatch $reference (toString $value))) }}
{{- if or $isSecret (regexMatch $passwordInUrl (toString $value)) }}
{{- fail (printf "config.settings.%s holds a secret, and config is a ConfigMap. Set it in the env of the app that uses it, from a secretKeyRef." $name) }}
{{- end }}
{{- end }}

{{- range $index, $registry := .Values.config.registries }}
{{- $literal := regexMatch $passwordInUrl $registry.url }}
{{- range compact (list $registry.token $registry.password) }}{{ $literal = or $literal (not (regexMatch $reference .)) }}{{ end }}
{{- if $literal }}
{{- fail (printf "config.registries[%d] holds a secret, and config is a ConfigMap. Write ${NAME} as its token or password, and set NAME in registry.env from a secretKeyRef." $index) }}
{{- end }}
{{- end }}

{{- /* Those that are read elsewhere than their names suggest. */}}
{{- $readers := dict "FETCH_DENY_DOMAINS" (list "fetch" "documents") "DOCUMENT_UPLOAD_TTL" (list "gateway" "documents") }}
{{- range list "MEMORY_NAMESPACE" "MEMORY_ENABLE_FUZZY_SEARCH" "DOCUMENT_WAIT" "DOCUMENT_ROOTS" }}{{ $_ := set $readers . (list "gateway") }}{{ end }}

{{- $apps := dict }}
{{- range include "mcp-devtools.apps" . | fromJsonArray }}
{{- $_ := set $apps . (include "mcp-devtools.appValues" (dict "root" $ "component" .) | fromJson) }}
{{- end }}
{{- range $component, $app := $apps }}
{{- /* What `envFrom` brings cannot be known here. */}}
{{- if not $app.envFrom }}
{{- $this := dict "root" $ "component" $component }}
{{- $env := merge dict $app.env (include "mcp-devtools.appEnv" $this | fromYaml) (include "mcp-devtools.networkEnv" $ | fromYaml) }}

{{- range regexFindAll `\$\{\w+\}` (include "mcp-devtools.config" $this) -1 }}
{{- $name := trimAll "${}" . }}
{{- if not (hasKey $env $name) }}
{{- fail (printf "config names ${%s}, without which %s would not start. Set it in %s.env, or write ${%s:-}." $name $component $component $name) }}
{{- end }}
{{- end }}

{{- range $name, $needers := $readers }}
{{- if and (has $component $needers) (not (hasKey $env $name)) (not (hasKey $settings $name)) }}
{{- range $other, $values := $apps }}
{{- if hasKey ($values.env | default dict) $name }}
{{- fail (printf "%s.env.%s does not reach %s, which reads it. Set it in config.settings." $other $name $component) }}
{{- end }}
{{- end }}
{{- end }}
{{- end }}
{{- end }}
{{- end }}
