# One image for the site, the scheduler and the workers. docker-compose.yml gives each its command.

# The languages that the workers build from source, such as "go cpp".
ARG TOOLCHAINS=""

FROM python:3.11-slim-bookworm AS arena

# The sandbox, and the runtimes that bots may name. With RUNTIMES="" only Python is offered.
ARG RUNTIMES="nodejs openjdk-17-jre-headless"
RUN apt-get update \
    && apt-get install -y --no-install-recommends bubblewrap libseccomp2 util-linux $RUNTIMES \
    && rm -rf /var/lib/apt/lists/*

# Python's image leaves out the standard library's bytecode, and a sandbox cannot write any.
RUN python -m compileall -q -x 'site-packages|/tests?/|lib2to3' "$(python -c 'import sysconfig; print(sysconfig.get_path("stdlib"))')"

WORKDIR /source
COPY requirements-cluster.txt ./
RUN pip install --no-cache-dir -r requirements-cluster.txt
COPY . .
RUN pip install --no-cache-dir --no-deps .

# Debian's own Go and Rust are too old. Their images are fetched only if TOOLCHAINS is set.
FROM arena AS arena-with-compilers
ARG TOOLCHAINS
RUN --mount=from=golang:1.26-bookworm,source=/usr/local/go,target=/images/go \
    --mount=from=rust:1.95-slim-bookworm,source=/usr/local/rustup/toolchains,target=/images/rust \
    sh scripts/image_compilers.sh $TOOLCHAINS

FROM arena${TOOLCHAINS:+-with-compilers}
ARG TOOLCHAINS
# The Python libraries that every bot is offered, such as "scikit-learn onnxruntime".
ARG LIBRARIES=""
RUN sh scripts/image_toolchains.sh /toolchains "$TOOLCHAINS" "$LIBRARIES"

# /data is each container's own. /files, with the archives and replays, is shared.
RUN useradd --uid 10001 --create-home arena && install -d -o arena -g arena -m 700 /data /files
USER arena
WORKDIR /data
ENV ARENA_DATA=/data ARENA_FILES=/files ARENA_TOOLCHAINS=/toolchains PYTHONUNBUFFERED=1

EXPOSE 8000
CMD ["arena", "serve", "--host", "0.0.0.0"]
