#!/usr/bin/env bash
# Builds the image and starts compose.yaml. Its secrets are made once, in .env beside it.
set -euo pipefail
cd "$(dirname "$0")"

if [[ ! -e .env ]]; then
  secrets=$(for name in DEVTOOLS_AUTH_TOKEN DEVTOOLS_INTERNAL_TOKEN POSTGRES_PASSWORD; do
    echo "$name=$(od -An -N32 -tx1 /dev/urandom | tr -d ' \n')"
  done)
  (umask 077 && echo "$secrets" >.env)
fi

docker build --file ../Dockerfile --tag mcp-devtools:local ../..
docker compose up --detach --wait

cat <<END

Grafana is at http://127.0.0.1:3000. Connect a client:

  TOKEN=\$(sed -n 's/^DEVTOOLS_AUTH_TOKEN=//p' "$PWD/.env")
  claude mcp add --transport http devtools http://127.0.0.1:18080/mcp --header "Authorization: Bearer \$TOKEN"
END
