#!/usr/bin/env bash
# up.sh kind|minikube [HELM FLAGS]: creates the cluster if it is missing, builds and loads the image, installs the chart
# and prints how to connect. Run it again to upgrade.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
name=mcp-devtools
tool=${1:-}

if [[ $tool != kind && $tool != minikube ]]; then
  echo "Usage: $0 kind|minikube [HELM FLAGS]" >&2
  exit 2
fi
shift
for program in docker helm kubectl "$tool"; do
  command -v "$program" >/dev/null || { echo "Install $program first." >&2 && exit 1; }
done

# A new tag for each build, so that the pods roll.
tag=local-$(date +%s)
docker build --file "$root/deploy/Dockerfile" --tag "$name:$tag" "$root"

if [[ $tool == kind ]]; then
  context=kind-$name
  kind get clusters | grep -x "$name" >/dev/null ||
    kind create cluster --name "$name" --config "$root/deploy/local/kind.yaml"
  kind load docker-image --name "$name" "$name:$tag"
else
  context=$name
  minikube --profile "$name" start --driver docker --ports 127.0.0.1:18080:30080
  minikube --profile "$name" image load "$name:$tag"
fi

helm --kube-context "$context" upgrade --install "$name" "$root/charts/mcp-devtools" \
  --namespace "$name" --create-namespace --wait --timeout 10m \
  --values "$root/deploy/local/values.yaml" --set "image.tag=$tag" "$@"
