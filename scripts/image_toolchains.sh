#!/bin/sh
# A step of the Dockerfile: image_toolchains.sh FOLDER "LANGUAGE..." "PYTHON_LIBRARY..."
set -euf
# Its secret key and its database must not stay in the image.
ARENA_DATA=$(mktemp -d)
trap 'rm -rf "$ARENA_DATA"' EXIT
export ARENA_DATA ARENA_TOOLCHAINS="$1"

# No sandbox can be made while an image is built.
for language in $2; do
    arena admin toolchain add "$language" --no-trial
done
# shellcheck disable=SC2086
[ -z "$3" ] || arena admin toolchain add python --with $3
