#!/bin/sh
# Creates the database on first use, and serves it. Only the unprivileged role `devtools` can connect over the network.
set -eu

if [ ! -d "$PGDATA" ]; then
  # Prepared aside and then renamed, so that an interrupted first start leaves nothing half made.
  draft=$PGDATA.draft
  rm -rf "$draft"
  initdb --pgdata="$draft" --username=postgres --encoding=UTF8 --locale=C.UTF-8 --auth-local=trust --auth-host=reject
  echo 'host devtools devtools all scram-sha-256' >"$draft/pg_hba.conf"
  echo 'local all all trust' >>"$draft/pg_hba.conf"
  postgres --single -D "$draft" -c exit_on_error=on -c log_min_error_statement=panic postgres <<SQL
CREATE ROLE devtools LOGIN PASSWORD '$PASSWORD'
CREATE DATABASE devtools OWNER devtools
SQL
  mv "$draft" "$PGDATA"
  sync /data
fi

# Mounting with an fsGroup can open the folder to the group, which PostgreSQL refuses.
chmod 700 "$PGDATA"
exec postgres -c listen_addresses='*' -c unix_socket_directories=/tmp -c max_connections=200
