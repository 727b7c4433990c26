name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

concurrency:
  group: ci-${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v6
        with: { persist-credentials: false, fetch-depth: 0 }
      - uses: actions/setup-node@v6
        with: { node-version: 24, cache: npm }
      - run: npm run build
      - run: npm run lint
      - run: npm run format -- --check
      - run: npm run typecheck
      - name: Generated files are current
        run: npm run generate && git add --all && git diff --cached --exit-code
      - name: Contracts keep the promises of the last release
        run: |
          if release=$(git describe --tags --abbrev=0 --match 'v*' HEAD~1); then
            npx buf breaking --against ".git#tag=$release"
          fi

  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15]
        node: [20, 24]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with: { persist-credentials: false }
      - uses: actions/setup-node@v6
        with: { node-version: '${{ matrix.node }}', cache: npm }
      - run: npm test

  services:
    runs-on: ubuntu-24.04
    # Debian 12, for its searx.
    container: { image: 'node:24-bookworm', options: --init }
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with: { persist-credentials: false }
      - name: Install the servers
        run: |
          git config --global --add safe.directory '*'
          apt-get update
          sed -n 's/^PACKAGES=(\(.*\))$/\1/p' .ci/run | xargs apt-get install --yes --no-install-recommends
      - run: npm run test:services

  cluster:
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    env:
      CLUSTER_IMAGE: mcp-devtools:ci
    steps:
      - uses: actions/checkout@v6
        with: { persist-credentials: false }
      - uses: actions/setup-node@v6
        with: { node-version: 24, cache: npm }
      - uses: azure/setup-helm@v5
        with: { version: v4.2.0 }
      - uses: helm/kind-action@v1
        with: { cluster_name: test }
      - run: sudo apt-get update && sudo apt-get install --yes --no-install-recommends prometheus
      - run: docker build --file deploy/Dockerfile --tag "$CLUSTER_IMAGE" .
      - run: kind load docker-image --name test "$CLUSTER_IMAGE"
      - run: npm run test:cluster
