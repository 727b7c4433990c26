tools:
  journalctl:
    description: Reads the system logs of a Linux machine.
    usage: journalctl [--unit name] [--follow]
    doc_url: https://www.freedesktop.org/software/systemd/man/latest/journalctl.html
    keywords: [systemd, journal, daemon, syslog, systemctl, dmesg, segfault, panic, cron, linux, ubuntu, debian]
    examples: [journalctl --unit nginx --since today]
    commands:
      unit: { run: 'journalctl --unit {unit} --lines 200', when: Show the latest logs of a service }
      follow: { run: 'journalctl --follow [--unit {unit}]', when: Follow the logs live, keywords: tail }
      boot:
        { run: journalctl --boot --priority err, when: Show the errors since the last boot, keywords: [kernel, reboot] }
  lsof:
    description: Shows which process holds a port or a file.
    usage: lsof [-i :port] [-p pid] [file]
    doc_url: https://github.com/lsof-org/lsof
    keywords: [port, EADDRINUSE, listening, socket, occupied, occupying, listener, descriptor, EMFILE, EBUSY, bind]
    examples: ['lsof -nP -i :3000']
    commands:
      port:
        {
          run: 'lsof -nP -i :{port}',
          when: Find the process that is already bound to a port,
          keywords: [address, busy, taken],
        }
      file: { run: 'lsof {file}', when: Find the process that has a file open, keywords: locked }
  py-spy:
    description: Profiles a running Python process.
    usage: py-spy <top|record|dump> --pid <pid>
    doc_url: https://github.com/benfred/py-spy
    keywords: [python, profile, profiler, gunicorn, celery, uvicorn, GIL, sluggish, hotspot, spinning]
    examples: [py-spy top --pid 4242]
    commands:
      top: { run: 'py-spy top --pid {pid}', when: Show which functions take the CPU time, keywords: [slow, bottleneck] }
      record:
        { run: 'py-spy record --output profile.svg --pid {pid}', when: Record a flame graph, keywords: flamegraph }
      dump:
        { run: 'py-spy dump --pid {pid}', when: Show where a hung process is stuck, keywords: [hang, frozen, deadlock] }
  node --inspect:
    description: Debugs and profiles a JavaScript program.
    usage: node <--inspect-brk|--cpu-prof|--heap-prof> <file>
    doc_url: https://nodejs.org/api/debugger.html
    keywords: [debugger, devtools, breakpoint, inspector, heap, leak, stepping]
    examples: [node --inspect-brk server.js]
    commands:
      debug: { run: 'node --inspect-brk {file}', when: Step through the program with breakpoints }
      cpu: { run: 'node --cpu-prof {file}', when: Record a CPU profile, keywords: slow }
      heap: { run: 'node --heap-prof {file}', when: Record a heap profile to find a memory leak }
  curl:
    description: Sends an HTTP request to a URL.
    usage: curl [options] <url>
    doc_url: https://curl.se/docs/manpage.html
    keywords:
      [
        http,
        https,
        endpoint,
        url,
        REST,
        graphql,
        CORS,
        respond,
        reachable,
        unreachable,
        '401',
        '403',
        '404',
        '500',
        '502',
        '503',
        '504',
      ]
    examples: ['curl --head https://example.com']
    commands:
      get: { run: 'curl --include {url}', when: Call an API and show its response, keywords: [status, fetch] }
      headers: { run: 'curl --head --location {url}', when: Show the headers and redirects }
      post:
        {
          run: "curl --header 'Content-Type: application/json' --data-raw {json} {url}",
          when: Send a JSON body,
          keywords: webhook,
        }
      download: { run: 'curl --fail --location --remote-name {url}', when: Download a file }
  dig:
    description: Looks up DNS records.
    usage: dig <name> [type]
    doc_url: https://bind9.readthedocs.io/en/latest/manpages.html
    keywords:
      [
        dns,
        domain,
        hostname,
        resolve,
        nameserver,
        NXDOMAIN,
        subdomain,
        CNAME,
        TTL,
        propagate,
        propagation,
        ENOTFOUND,
        SERVFAIL,
        getaddrinfo,
        DKIM,
        DMARC,
        nslookup,
      ]
    examples: [dig example.com MX]
    commands:
      address: { run: 'dig {host}', when: Show the IP address or CNAME that a name points to }
      mail: { run: 'dig {host} MX', when: Show the MX records of a domain }
      text: { run: 'dig {host} TXT', when: 'Show the TXT records, such as SPF' }
      trace: { run: 'dig +trace {host}', when: Follow the delegation from the root }
  openssl:
    description: Inspects and creates TLS certificates.
    usage: openssl <s_client|x509|req> [options]
    doc_url: https://docs.openssl.org/
    keywords:
      [tls, ssl, certificate, x509, .pem, .crt, expired, untrusted, insecure, padlock, cipher, issuer, CSR, letsencrypt]
    examples: [openssl x509 -in cert.pem -noout -text]
    commands:
      expiry:
        {
          run: 'openssl s_client -connect {host}:{port=443} </dev/null | openssl x509 -noout -subject -dates',
          when: Show when a server's certificate expires,
          keywords: valid,
        }
      handshake:
        {
          run: 'openssl s_client -connect {host}:{port=443} -showcerts </dev/null',
          when: Show the handshake and the chain,
        }
      read: { run: 'openssl x509 -in {file} -noout -text', when: Decode a certificate file }
      self-signed:
        {
          run: 'openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN={host=localhost}',
          when: Generate a self-signed certificate,
        }
  psql:
    description: Queries a PostgreSQL database.
    usage: psql [database] [--command sql]
    doc_url: https://www.postgresql.org/docs/current/app-psql.html
    keywords: [postgresql, sql, .sql, table, row, column, transaction, vacuum, join]
    examples: [psql shop --command 'select count(*) from orders']
    commands:
      connect: { run: 'psql {database}', when: Connect and open a prompt }
      query: { run: 'psql {database} --command {query}', when: Run one query }
      tables: { run: 'psql {database} --command ''\dt''', when: List the tables, keywords: schema }
      activity:
        {
          run: "psql {database} --command 'select pid, pg_blocking_pids(pid), state, query from pg_stat_activity'",
          when: Show the running queries and which block others,
          keywords: [locks, slow],
        }
      script: { run: 'psql {database} --file {file}', when: Run a file of statements, keywords: migration }
  redis-cli:
    description: Inspects a Redis cache.
    usage: redis-cli [-h host] [command]
    doc_url: https://redis.io/docs/latest/develop/tools/cli/
    keywords: [redis, valkey, cache, eviction, evicted, maxmemory, sidekiq]
    examples: [redis-cli --scan --pattern 'session:*']
    commands:
      ping: { run: 'redis-cli [-h {host}] ping', when: Check that it answers }
      keys: { run: 'redis-cli [-h {host}] --scan [--pattern {pattern}]', when: List the keys }
      memory:
        {
          run: 'redis-cli [-h {host}] --memkeys',
          when: Find the keys that take the most memory,
          keywords: [biggest, largest],
        }
      monitor: { run: 'redis-cli [-h {host}] monitor', when: Watch the commands as they arrive }
