# The format is described in docs/workflows.md.
workflows:
  Development Environment Setup:
    description: Get a machine or a project ready to work in.
    common_tasks: [install dependencies, switch runtime versions, create an environment, start local services]
    toolchains: [Node.js Tools, Python Tools, Local Services]
  Testing and Validation:
    description: Check that code works and meets the standards.
    common_tasks: [run tests, measure coverage, lint and format, check types, scan for vulnerabilities]
    toolchains: [Unit Testing, System Testing, Code Quality, Security Scanning, Compilers]
  Deployment and Release:
    description: Package software and ship it.
    common_tasks: [build and push an image, deploy, scale, roll back, publish a release, provision infrastructure]
    toolchains: [Containers, Kubernetes, Infrastructure, Release Tools]
  Debugging and Troubleshooting:
    description: Find out why something fails or is slow.
    common_tasks: [read logs, investigate a crash or an error, trace a network problem, profile, inspect a database]
    toolchains: [Runtime Inspection, Network Diagnostics, Database Clients]
  General Development:
    description: Everyday work on a codebase.
    common_tasks: [branch and commit, undo changes, review a pull request, search code, compile, handle files]
    toolchains: [Version Control, Compilers, Files and Search, Remote Access]

toolchains:
  Node.js Tools: { description: JavaScript runtimes and dependencies., tools: [npm, nvm] }
  Python Tools: { description: Python interpreters and virtual environments., tools: [uv] }
  Local Services: { description: Databases and clusters on your own machine., tools: [docker compose, kind] }
  Unit Testing: { description: Test runners and coverage., tools: [vitest, pytest] }
  System Testing: { description: Browser and load tests of a running system., tools: [playwright, k6] }
  Code Quality: { description: 'Linters, formatters and type checkers.', tools: [eslint, prettier, ruff, tsc] }
  Security Scanning: { description: Known vulnerabilities and exposed secrets., tools: [trivy] }
  Compilers: { description: Build and test compiled languages., tools: [cargo, go] }
  Containers: { description: Build and run container images., tools: [docker] }
  Kubernetes: { description: Deploy and scale workloads on a cluster., tools: [kubectl, helm] }
  Infrastructure: { description: Cloud resources as code., tools: [terraform] }
  Release Tools: { description: 'Publish packages, tags and releases.', tools: [npm, gh, git] }
  Runtime Inspection:
    description: Logs and state of running processes, containers and pods.
    tools: [kubectl, docker, journalctl, lsof, py-spy, node --inspect]
  Network Diagnostics: { description: 'HTTP, DNS and TLS.', tools: [curl, dig, openssl] }
  Database Clients: { description: Query and inspect data stores., tools: [psql, redis-cli] }
  Version Control: { description: 'Branches, commits, history and review.', tools: [git, gh] }
  Files and Search: { description: 'Search, reshape and archive files.', tools: [rg, jq, tar] }
  Remote Access: { description: Reach other machines., tools: [ssh] }

synonyms:
  javascript: [js]
  typescript: [ts]
  python: [py]
  kubernetes: [k8s, kube]
  postgresql: [postgres, pg]
  database: [db]
  dependency: [deps, dep]
  repository: [repo]
  remove: [delete, drop, uninstall, erase, wipe, rid]
  show: [display, view, see, print, tell]
  run: [execute, launch]
  search: [find, locate, look]
  update: [upgrade, bump]
  folder: [directory, dir]
  laptop: [workstation]
  optimise: [optimize, optimization, optimisation]
  certificate: [cert]
  vulnerability: [cve, cves, vuln]
  environment: [env]
  # The many words for one symptom.
  crash: [die, died, dying, dies, dead, killed]
  slow: [laggy, lag, crawl, forever]
  stuck: [hang, hung, freeze, frozen, unresponsive, wedged]
  memory: [ram, oom]
  broke: [break, broken]
  biggest: [huge, bloated, heaviest]
  disk: [storage]

values:
  archive: { kind: path, description: the archive file, cues: [archive, into, as] }
  branch: { description: the name of the branch, cues: [branch, merge, onto, checkout] }
  chart: { kind: path, description: a chart's folder or reference }
  commit: { description: a commit's hash or name, cues: [commit, revert, cherry-pick] }
  count: { kind: number, description: how many, cues: [commits, last] }
  crate: { cues: [crate, add] }
  database: { description: a database's name or URL, cues: [database, db] }
  destination: { kind: text, description: 'where to copy it, as host:path', cues: [to] }
  file: { kind: path, description: the path of the file }
  filter: { kind: text, description: 'a jq filter, such as .items[0].name', cues: [filter, field] }
  good: { description: a commit or tag that worked, cues: [since, good] }
  host: { kind: host, description: a host name, cues: [host, hostname, domain, server] }
  image: { kind: image, description: 'an image, as name:tag', cues: [image, tag, tagged] }
  json: { kind: text, description: the JSON to send, cues: [body, json, payload] }
  local_port: { kind: number, description: the port on this machine, cues: [local, localhost] }
  message: { kind: text, description: the commit message, cues: [message, saying] }
  module: { description: a module's path, cues: [module, add, get] }
  namespace: { cues: [namespace, ns, -n] }
  number: { kind: number, description: the pull request's number, cues: [pr, request] }
  package: { description: the name of the package, cues: [package, library, add, install, remove, uninstall] }
  path: { kind: path, description: a file or folder, cues: [folder, directory] }
  pattern: { description: the text to look for, cues: [for, function, class, string, word, matching, every] }
  pid: { kind: number, description: the process id, cues: [pid, process] }
  port: { kind: number, description: the port number }
  query: { kind: text, description: the SQL, cues: [query, sql] }
  release: { description: the name of the release }
  replicas: { kind: number, description: how many replicas, cues: [replicas, pods, instances] }
  revision: { kind: number }
  tag: { description: 'the tag, such as v1.2.0', cues: [tag, release, version] }
  unit: { description: the systemd unit, cues: [unit, service, systemd] }
  url: { kind: url, description: the whole URL }
  users: { kind: number, description: how many virtual users, cues: [users, vus] }
  version: { kind: version, description: the version, cues: [version, node, python] }
