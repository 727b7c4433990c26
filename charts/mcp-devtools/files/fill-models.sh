#!/bin/sh
# fill-models VOLUME VERSION MODEL...: adds the image's own models and the named ones, once for each version of the image.
set -eu
volume=$1 version=$2
shift 2

# Workers that share the volume take turns.
exec 9>"$volume/.lock"
flock 9

if [ ! -e "$volume/.built-in-$version" ]; then
  cp -R "$DOCLING_SERVE_ARTIFACTS_PATH/." "$volume"
  touch "$volume/.built-in-$version"
fi

for model in "$@"; do
  [ ! -e "$volume/.$model-$version" ] || continue
  HF_HOME=/tmp/huggingface docling-tools models download --output-dir "$volume" "$model"
  touch "$volume/.$model-$version"
done
