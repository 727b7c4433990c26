#!/bin/sh
# `helm test`: real MCP calls through the gateway's Service.
set -eu

echo '# A caller with no token is refused'
DEVTOOLS_AUTH_TOKEN='' mcp-devtools tools --url "$URL" 2>&1 | grep 'Sign in'

if [ -z "${DEVTOOLS_AUTH_TOKEN:-}" ]; then
  echo 'The shared token is off, so no tool was called. Put an API key in tests.existingSecret to test more.'
  exit 0
fi

echo '# Tools'
mcp-devtools tools --url "$URL"
mcp-devtools call think thought='helm test' --url "$URL"

echo '# Services. An upstream that cannot be reached is shown, but is no fault of the release.'
mcp-devtools doctor --url "$URL" | tee /tmp/report
for service in $SERVICES; do
  grep -qx "ok  *$service" /tmp/report
  [ "$service" != memory ] || mcp-devtools call memory operation=list_namespaces --url "$URL"
done
if grep -qE '^FAIL +(redis|config.yaml|sign-in|plugin)' /tmp/report; then exit 1; fi
