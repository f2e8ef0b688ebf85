#!/bin/sh
# Install the programs that CI needs if it is to skip nothing; with --full, those of
# `make test-full` too. They come from Debian or Ubuntu, or else from conda-forge into
# .venv/services. It installs only what is missing, and may ask for sudo.
set -eu
cd "$(dirname "$0")/.."
services=$PWD/.venv/services
PATH=$PATH:/usr/sbin:$services/bin
debian=""
conda=""

has() { command -v "$1" >/dev/null; }
from_debian() { has "$1" || { shift; debian="$debian $*"; }; }
from_conda() { has "$1" || conda="$conda $2"; }

from_debian bwrap bubblewrap libseccomp2
from_debian setpriv util-linux
from_debian git git
from_debian redis-server redis-server
from_debian nginx nginx-light
from_debian openssl openssl
has chromium-browser || has google-chrome || from_debian chromium chromium
ls /usr/lib/postgresql/*/bin/initdb >/dev/null 2>&1 || from_debian initdb postgresql
from_conda go go-nocgo
from_conda weed seaweedfs
docker compose version >/dev/null 2>&1 || from_conda docker-compose docker-compose

if [ "${1:-}" = --full ]; then
    from_debian npm nodejs npm
    from_debian javac default-jdk-headless
    from_debian mvn maven
    from_debian c++ g++
    from_debian cmake cmake
    from_debian pkg-config pkg-config
    from_debian grpc_cpp_plugin libgrpc++-dev libprotobuf-dev protobuf-compiler protobuf-compiler-grpc
    from_debian systemd-analyze systemd
    from_debian pipx pipx python3-venv
    from_conda cargo rust
    # Ubuntu has Firefox only as a snap.
    if grep -qs '^ID=debian' /etc/os-release; then
        has firefox || from_debian firefox-esr firefox-esr
    else
        has firefox-esr || from_conda firefox firefox
    fi
fi

# shellcheck disable=SC2086
if [ -n "$debian" ]; then
    has apt-get || { echo "Install these with this system's package manager:$debian" >&2; exit 1; }
    sudo=$([ "$(id -u)" = 0 ] || echo sudo)
    $sudo apt-get update -qq
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends $debian
fi

# shellcheck disable=SC2086
if [ -n "$conda" ]; then
    has micromamba || { echo "Install micromamba, or put these on PATH:$conda" >&2; exit 1; }
    action=$([ -d "$services/conda-meta" ] && echo install || echo create)
    micromamba "$action" --quiet --yes --prefix "$services" --channel conda-forge $conda
fi
