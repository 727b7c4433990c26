name: Release

on:
  push:
    tags: ['v*']

permissions:
  contents: read

jobs:
  ci:
    uses: ./.github/workflows/ci.yaml

  publish:
    needs: ci
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    permissions:
      contents: write
      packages: write
    env:
      GH_TOKEN: ${{ github.token }}
      CHART: charts/mcp-devtools
    steps:
      - uses: actions/checkout@v6
        with: { persist-credentials: false }
      - uses: actions/setup-node@v6
        with: { node-version: 24 }
      - uses: azure/setup-helm@v5
        with: { version: v4.2.0 }
      - uses: docker/setup-qemu-action@v4
      - uses: docker/setup-buildx-action@v4
      - uses: docker/login-action@v4
        with:
          registry: ghcr.io
          username: ${{ github.actor }}
          password: ${{ github.token }}

      - name: Check the version
        run: |
          version=$(node --print 'require("./package.json").version')
          [[ $GITHUB_REF_NAME == "v$version" ]] || { echo "package.json has version $version." && exit 1; }
          printf '%s\n' "VERSION=$version" "OWNER=${GITHUB_REPOSITORY_OWNER,,}" >>"$GITHUB_ENV"

      - name: Pack the tarball
        run: npm pack

      - name: Publish the image
        uses: docker/build-push-action@v7
        with:
          context: .
          file: deploy/Dockerfile
          platforms: linux/amd64,linux/arm64
          tags: ghcr.io/${{ env.OWNER }}/mcp-devtools:${{ env.VERSION }}
          labels: |
            org.opencontainers.image.source=${{ github.server_url }}/${{ github.repository }}
            org.opencontainers.image.revision=${{ github.sha }}
            org.opencontainers.image.version=${{ env.VERSION }}
          sbom: true
          push: true

      - name: Publish the chart, pointed at that image and this version's runbook
        run: |
          export RUNBOOK=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/blob/$GITHUB_REF_NAME/docs/runbook.md
          yq --inplace '
            .image.registry = "ghcr.io" |
            .image.repository = strenv(OWNER) + "/mcp-devtools" |
            .monitoring.alerts.runbookUrl = strenv(RUNBOOK)
          ' "$CHART/values.yaml"
          helm package "$CHART"
          helm registry login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$GH_TOKEN"
          helm push "mcp-devtools-$VERSION.tgz" "oci://ghcr.io/$OWNER/charts"

      - name: Create the release
        run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes ./*.tgz
