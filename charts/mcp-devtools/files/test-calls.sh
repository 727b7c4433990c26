#!/bin/sh
# `helm test`: real MCP calls through the gateway's Service.
set -eu

echo '# A caller with no token is refused'
# A new pod can start before the network has learnt which policies admit it.
tries=0
until answer=$(DEVTOOLS_AUTH_TOKEN='' mcp-devtools tools --url "$URL" 2>&1) || echo "$answer" | grep 'Sign in'; do
  echo "$answer"
  tries=$((tries + 1))
  [ "$tries" -lt 10 ] || exit 1
  sleep 2
done
echo "$answer" | grep -q 'Sign in'

if [ -z "${DEVTOOLS_AUTH_TOKEN:-}" ]; then
  echo 'The shared token is off, so no tool was called. Put an API key in tests.existingSecret to test more.'
  exit 0
fi

# call_if_offered WORD TOOL ARGUMENT: settings and policy can withhold a tool, or the action that WORD names.
call_if_offered() {
  if mcp-devtools tools "$2" --url "$URL" 2>/dev/null | grep -q "$1"; then
    mcp-devtools call "$2" "$3" --url "$URL"
  else
    echo "Not offered to this caller, so not called: $2 $3"
  fi
}

echo '# Tools'
mcp-devtools tools --url "$URL"
call_if_offered thought think thought='helm test'
call_if_offered '[(|]list_namespaces[|,)]' memory operation=list_namespaces

echo '# Services. An upstream that cannot be reached is shown, but is no fault of the release.'
report=$(mcp-devtools doctor --url "$URL") || true
echo "$report"
for service in $SERVICES; do
  echo "$report" | grep -qx "ok  *$service"
done
if echo "$report" | grep -qE '^FAIL +(redis|config.yaml|sign-in|plugin|documents: (storage|built-in))'; then exit 1; fi
