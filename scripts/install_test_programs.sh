#!/bin/sh
# Install the programs that `make test` needs if it is to skip nothing, on Debian or Ubuntu.
# It installs only what is missing, and may ask for sudo.
set -eu
cd "$(dirname "$0")/.."

has() { command -v "$1" >/dev/null; }

missing=""
has bwrap || missing="$missing bubblewrap libseccomp2"
has chromium || has chromium-browser || has google-chrome || missing="$missing chromium"
has git || missing="$missing git"
if [ -n "$missing" ]; then
    sudo=$([ "$(id -u)" = 0 ] || echo sudo)
    $sudo apt-get update -qq
    # shellcheck disable=SC2086
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends $missing
fi

scripts/install_services.sh
