#!/bin/sh
# A step of the Dockerfile: install the compilers of the languages that are named.
set -eu
debian="make"
for language in "$@"; do
    case $language in
        go)
            cp -a /images/go /usr/local/go
            ln -s /usr/local/go/bin/go /usr/local/bin/ ;;
        rust)
            cp -a /images/rust/* /usr/local/rust
            ln -s /usr/local/rust/bin/cargo /usr/local/rust/bin/rustc /usr/local/bin/
            debian="$debian gcc libc6-dev" ;;
        java)
            debian="$debian openjdk-17-jdk-headless maven" ;;
        javascript)
            debian="$debian nodejs npm" ;;
        cpp)
            debian="$debian g++ cmake ninja-build pkg-config libgrpc++-dev libprotobuf-dev"
            debian="$debian protobuf-compiler protobuf-compiler-grpc" ;;
        *)
            echo "TOOLCHAINS takes javascript, go, rust, java and cpp, with spaces between, not $language." >&2
            exit 2 ;;
    esac
done
apt-get update
# shellcheck disable=SC2086
apt-get install -y --no-install-recommends $debian
rm -rf /var/lib/apt/lists/*
