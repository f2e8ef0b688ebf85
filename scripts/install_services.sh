#!/bin/sh
# Install the servers that the tests start for themselves: PostgreSQL, Redis and nginx from Debian
# or Ubuntu, and SeaweedFS (for S3) and Compose from conda-forge, into .venv/services.
# It installs only what is missing, and may ask for sudo.
set -eu
cd "$(dirname "$0")/.."
services=$PWD/.venv/services
PATH=$PATH:/usr/sbin:$services/bin

has() { command -v "$1" >/dev/null; }

debian=""
has initdb || ls /usr/lib/postgresql/*/bin/initdb >/dev/null 2>&1 || debian="$debian postgresql"
has redis-server || debian="$debian redis-server"
has nginx || debian="$debian nginx-light"
has openssl || debian="$debian openssl"
if [ -n "$debian" ]; then
    has apt-get || { echo "Install these with this system's package manager:$debian" >&2; exit 1; }
    sudo=$([ "$(id -u)" = 0 ] || echo sudo)
    $sudo apt-get update -qq
    # shellcheck disable=SC2086
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends $debian
fi

conda=""
has weed || conda="$conda seaweedfs"
[ -x "$services/bin/docker-compose" ] || docker compose version >/dev/null 2>&1 ||
    conda="$conda docker-compose"
if [ -n "$conda" ]; then
    has micromamba || { echo "Install micromamba, or put these on PATH:$conda" >&2; exit 1; }
    action=$([ -d "$services/conda-meta" ] && echo install || echo create)
    # shellcheck disable=SC2086
    micromamba "$action" --quiet --yes --prefix "$services" --channel conda-forge $conda
fi
